package dev.nifimapping.run;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The entries of one instance that hold checkpoints. Those that count as progress go with the open run. */
record CheckpointEntries(InstanceState state, Map<String, String> entries) {
    private static final String CHECKPOINT = "checkpoint of round ";
    private static final String CANDIDATE = InstanceState.PROGRESS + "next checkpoint";
    private static final String RESUMED = InstanceState.PROGRESS + "went on from";
    private static final String BARRED = InstanceState.PROGRESS + "no checkpoint";

    Map<String, Checkpoint> byRound() {
        Map<String, Checkpoint> all = new TreeMap<>();
        state.matching(key -> key.startsWith(CHECKPOINT))
                .keySet()
                .forEach(key -> state.read(key, Checkpoint.class)
                        .ifPresent(checkpoint -> all.put(key.substring(CHECKPOINT.length()), checkpoint)));
        return all;
    }

    void put(String round, Checkpoint checkpoint) {
        if (!entries.containsKey(BARRED)) {
            entries.put(CHECKPOINT + round, Json.write(checkpoint));
        }
    }

    void forget(String round) {
        entries.remove(CHECKPOINT + round);
    }

    /** Has every next run start over, however far the open one gets. */
    void overrule() {
        entries.keySet().removeIf(key -> key.startsWith(CHECKPOINT));
        state.open().ifPresent(open -> entries.put(BARRED, "An operator has changed saved values during this run"));
    }

    Optional<Checkpoint.Candidate> candidate() {
        return state.read(CANDIDATE, Checkpoint.Candidate.class);
    }

    void put(Checkpoint.Candidate candidate) {
        entries.put(CANDIDATE, Json.write(candidate));
    }

    void forgetCandidate() {
        entries.remove(CANDIDATE);
    }

    /** The checkpoint that the open run began at. */
    Optional<Checkpoint> resumedFrom() {
        return state.read(RESUMED, Checkpoint.class);
    }

    void resumeFrom(Checkpoint checkpoint) {
        entries.put(RESUMED, Json.write(checkpoint));
    }

    Map<String, String> carriedVariables() {
        return resumedFrom().map(Checkpoint::variables).orElse(Map.of());
    }
}
