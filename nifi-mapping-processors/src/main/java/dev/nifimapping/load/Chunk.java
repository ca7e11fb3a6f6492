package dev.nifimapping.load;

import dev.nifimapping.row.Row;
import java.util.ArrayList;
import java.util.List;

/** Rows that follow one another in a batch and are written together, with their changes and what became of those. */
final class Chunk {
    private static final int MOST_ROWS = 10_000;
    private static final long MOST_BYTES = 8 << 20;

    final List<Change> changes = new ArrayList<>();
    final Outcome.Builder outcome = new Outcome.Builder();
    /** The position of its first row in the batch. */
    final long first;

    private final List<Row> rows = new ArrayList<>();
    private long bytes;
    private long digest;
    private int sent;

    Chunk(long first) {
        this.first = first;
    }

    /** A character takes up to three bytes on its way to the server, which has a limit to one message. */
    boolean hasRoomFor(long weight, long largestMessage) {
        return rows.size() < MOST_ROWS && bytes + weight <= Math.min(MOST_BYTES, largestMessage / 4);
    }

    void add(Row row, long weight) {
        rows.add(row);
        bytes += weight;
    }

    /** The changes since the last call. */
    List<Change> takeUnsent() {
        List<Change> unsent = List.copyOf(changes.subList(sent, changes.size()));
        sent = changes.size();
        return unsent;
    }

    void addToDigest(long fingerprint) {
        digest = digest * 31 + fingerprint;
    }

    long digest() {
        return digest;
    }

    int size() {
        return rows.size();
    }

    Row rowAt(long position) {
        return rows.get((int) (position - first));
    }
}
