package dev.nifimapping.load;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import dev.nifimapping.load.Plan.Finding;
import dev.nifimapping.run.Count;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Lets a repeatable load skip the chunks that the run before it loaded, as their steps could go otherwise on the table
 * that they have left. A chunk must have the same digest, and the table must hold the last change of each key. A key
 * that it does not hold is in doubt until a later chunk has a change that it does.
 */
final class Resumption {
    /** These are written with every batch, so there are limits to them. */
    private static final int MOST_CHUNKS = 1_000;

    private static final int MOST_DOUBTS = 50_000;

    private final List<Chunk> earlier;
    private final List<Chunk> seen;
    private final Set<Long> doubted;
    private boolean full;

    /** The errors are offsets of rows. */
    record Chunk(int rows, long digest, List<Integer> errors, Set<Action> actions) {}

    /**
     * The stored form.
     *
     * @param earlier the chunks of the run before, until they have all come again or one has differed
     * @param seen the first chunks of this run
     * @param full whether this run has more chunks than those
     * @param doubted keys whose latest skipped change the table does not hold
     */
    record Saved(List<Chunk> earlier, List<Chunk> seen, boolean full, Set<Long> doubted) {
        static final Saved NONE = new Saved(List.of(), List.of(), false, Set.of());

        /** Whether an update, if it came again, could miss a row that a later change has deleted. */
        boolean updatesAndDeletes() {
            return Stream.of(Action.UPDATE, Action.DELETE)
                    .allMatch(action -> earlier.stream().anyMatch(chunk -> chunk.actions.contains(action)));
        }

        /** For a run that leaves out the first chunks, as if they had come again. */
        Saved after(int chunks) {
            return chunks < earlier.size()
                    ? new Saved(earlier, earlier.subList(0, chunks), false, Set.of())
                    : new Saved(List.of(), earlier, chunks > earlier.size(), Set.of());
        }

        /** Where the next run begins. */
        Saved restart() {
            return new Saved(earlier.isEmpty() ? seen : earlier, List.of(), false, Set.of());
        }
    }

    /** Rows were skipped that the table cannot be shown to hold. */
    static final class Unconfirmed extends RuntimeException {}

    Resumption(Saved saved) {
        earlier = new ArrayList<>(saved.earlier);
        seen = new ArrayList<>(saved.seen);
        full = saved.full;
        doubted = new HashSet<>(saved.doubted);
    }

    Saved save() {
        return new Saved(earlier, seen, full, doubted);
    }

    boolean isSkipping() {
        return !earlier.isEmpty();
    }

    /** Whether a chunk of the run before ended after this many rows. */
    boolean endsChunk(int rows) {
        return isSkipping() && earlier.get(seen.size()).rows == rows;
    }

    /** Whether the chunk that has just ended is the one that the run before had in its place. */
    boolean cameBefore(int rows, long digest) {
        return endsChunk(rows) && earlier.get(seen.size()).digest == digest;
    }

    /**
     * Remembers a chunk that has been written or skipped.
     *
     * @param first the position of its first row
     * @param outcome of this chunk alone
     */
    void note(List<Change> changes, long first, int rows, long digest, Outcome.Builder outcome) {
        List<Integer> errors = outcome.errors().stream()
                .map(error -> (int) (error.position() - first))
                .toList();
        int known = seen.stream().mapToInt(chunk -> chunk.errors.size()).sum();
        full |= seen.size() == MOST_CHUNKS || known + errors.size() > Replay.MOST_ERRORS;
        if (!full) {
            Set<Action> actions = EnumSet.noneOf(Action.class);
            changes.forEach(change -> actions.add(change.action()));
            seen.add(new Chunk(rows, digest, errors, actions));
        }
        if (full || seen.size() == earlier.size() || doubted.size() > MOST_DOUBTS) {
            end();
        }
    }

    /** For when no more rows will be skipped. */
    void end() {
        if (!doubted.isEmpty()) {
            throw new Unconfirmed();
        }
        earlier.clear();
    }

    /**
     * Writes what the table lacks of a chunk that came before.
     *
     * @param refused reports a row in error that must not be tried again
     */
    void skip(Plan.Writer writer, List<Change> changes, long first, Predicate<Change> refused, Outcome.Builder outcome)
            throws SQLException {
        Set<Long> inError = earlier.get(seen.size()).errors.stream()
                .map(offset -> first + offset)
                .collect(toImmutableSet());
        List<Finding> findings = writer.find(changes);
        Map<Long, Finding> last = new HashMap<>();
        findings.stream()
                .filter(finding -> !inError.contains(finding.change().position()))
                .forEach(finding -> last.put(finding.key(), finding));
        boolean decides = writer.keepsDatedChanges() || seen.size() == earlier.size() - 1;
        Set<Long> missing = new HashSet<>();
        last.forEach((key, finding) -> {
            if (finding.held()) {
                doubted.remove(key);
            } else if (decides) {
                missing.add(key);
            } else {
                doubted.add(key);
            }
        });

        List<Change> again = new ArrayList<>();
        for (Finding finding : findings) {
            Change change = finding.change();
            if (missing.contains(finding.key())) {
                again.add(change);
            } else if (!inError.contains(change.position())) {
                outcome.count(writer.keepsDatedChanges() ? Count.UNCHANGED : Count.SKIPPED, 1);
            } else if (!refused.test(change)) {
                again.add(change);
            }
        }
        writer.prepare(again).perform(outcome);
    }
}
