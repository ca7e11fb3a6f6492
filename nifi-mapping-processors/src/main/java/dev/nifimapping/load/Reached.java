package dev.nifimapping.load;

/** How far a branch's load had come at a batch, counted from the first row of its round. It is a target's mark. */
record Reached(Replay.Digest rows, int chunks) {
    static final Reached START = new Reached(Replay.Digest.NONE, 0);
}
