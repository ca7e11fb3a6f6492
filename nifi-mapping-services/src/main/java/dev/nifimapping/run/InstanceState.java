package dev.nifimapping.run;

import com.google.common.collect.MapMaker;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A typed view of one instance's state entries, which it changes in place. */
final class InstanceState {
    private static final String OPEN_RUN = "open run";
    private static final String LAST_RUN = "last run";
    private static final String ENDED_RUNS = "runs ended";
    private static final String HISTORY = "history";
    private static final String SHAPE = "last success";
    private static final String STEP_COUNT = "processors";
    private static final String LOADING = "loading: ";
    static final String PROGRESS = "progress: ";
    private static final String COMMITTED = "committed: ";
    private static final String HELD = "memory of step ";
    private static final String STAGED = "on success: ";
    private static final String RELEASE = PROGRESS + "released";

    /** Holds what an entry's text stands for while the state holds that very text. */
    private static final Map<String, Object> PARSED = new MapMaker().weakKeys().makeMap();

    private final Map<String, String> entries;

    InstanceState(Map<String, String> entries) {
        this.entries = entries;
    }

    Optional<OpenRun> open() {
        return read(OPEN_RUN, OpenRun.class);
    }

    Optional<OpenRun> open(RunId id) {
        return open().filter(open -> open.run().id().equals(id));
    }

    long endedRuns() {
        return read(ENDED_RUNS, Long.class).orElse(0L);
    }

    History history() {
        return read(HISTORY, History.class).orElse(History.NONE);
    }

    Optional<Shape> shape() {
        return read(SHAPE, Shape.class);
    }

    /** How many processors the mapping had when a source last released batches. */
    int stepCount() {
        return read(STEP_COUNT, Integer.class).orElse(0);
    }

    void noteStepCount(int steps) {
        entries.put(STEP_COUNT, Json.write(steps));
    }

    void noteLoading(String table) {
        entries.put(LOADING + table, table);
    }

    /** The tables that the open run may have changed. */
    Set<String> loading() {
        return Set.copyOf(matching(key -> key.startsWith(LOADING)).values());
    }

    Optional<RunSummary> unreported() {
        return history().reported() ? Optional.empty() : read(LAST_RUN, RunSummary.class);
    }

    /** A success's summary would be half of the state, which every write holds whole. A failure's is kept to be read. */
    void noteReported(RunSummary summary) {
        put(new History(history().unfinished(), true));
        if (summary.status() == RunSummary.Status.SUCCEEDED) {
            entries.remove(LAST_RUN);
        }
    }

    /** The next run also waits for the last one's summary to be emitted, so that none is overwritten. */
    boolean isBusy() {
        return entries.containsKey(OPEN_RUN) || unreported().isPresent();
    }

    void put(OpenRun open) {
        entries.put(OPEN_RUN, Json.write(open));
        open.progress(committed()).forEach((subject, text) -> entries.put(PROGRESS + subject, text));
    }

    void put(RunSummary summary) {
        entries.put(LAST_RUN, Json.write(summary));
        entries.put(ENDED_RUNS, Json.write(summary.number()));
    }

    void put(Shape shape) {
        entries.put(SHAPE, Json.write(shape));
    }

    void put(History history) {
        entries.put(HISTORY, Json.write(history));
    }

    /** Forgets the open run and what it staged. */
    void close() {
        saved().runClosed();
        entries.keySet()
                .removeIf(key -> key.equals(OPEN_RUN)
                        || key.startsWith(PROGRESS)
                        || key.startsWith(COMMITTED)
                        || key.startsWith(LOADING)
                        || key.startsWith(STAGED)
                        || key.startsWith(HELD));
    }

    /** Whether this holder is the first to ask for the step in the open run. */
    boolean claim(String stepId, String holder) {
        return entries.computeIfAbsent(HELD + stepId, key -> holder).equals(holder);
    }

    boolean isClaimed(String stepId) {
        return entries.containsKey(HELD + stepId);
    }

    Optional<Release> release() {
        return read(RELEASE, Release.class);
    }

    void put(Release release) {
        entries.put(RELEASE, Json.write(release));
    }

    CheckpointEntries checkpoints() {
        return new CheckpointEntries(this, entries);
    }

    SavedEntries saved() {
        return new SavedEntries(entries);
    }

    RecentRuns recent() {
        return new RecentRuns(entries);
    }

    /** Takes a batch whose last visit is that of a target. */
    void noteCommitted(Batch batch) {
        String key = COMMITTED + batch.branch();
        Committed before = read(key, Committed.class)
                .orElseGet(() -> Committed.none(batch.trail().getLast().step()));
        entries.put(key, Json.write(before.with(batch)));
    }

    List<Committed> committed() {
        return matching(key -> key.startsWith(COMMITTED)).keySet().stream()
                .flatMap(key -> read(key, Committed.class).stream())
                .toList();
    }

    void stage(String key, String text) {
        entries.put(STAGED + key, text);
    }

    Map<String, String> staged() {
        Map<String, String> staged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        matching(key -> key.startsWith(STAGED))
                .forEach((key, text) -> staged.put(key.substring(STAGED.length()), text));
        return staged;
    }

    Map<String, String> matching(Predicate<String> keys) {
        Map<String, String> found = new TreeMap<>(entries);
        found.keySet().removeIf(keys.negate());
        return found;
    }

    <T> Optional<T> read(String key, Class<T> type) {
        try {
            return Optional.ofNullable(entries.get(key))
                    .map(json -> type.cast(PARSED.computeIfAbsent(json, text -> Json.read(text, type))));
        } catch (IllegalArgumentException e) {
            throw new StateException("The entry '" + key + "' of the mapping's state is damaged", e);
        }
    }
}
