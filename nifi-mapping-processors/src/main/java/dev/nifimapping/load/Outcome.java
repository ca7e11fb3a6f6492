package dev.nifimapping.load;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.nifimapping.run.Count;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What became of the rows of one batch.
 *
 * @param errors in the order of their rows
 * @param declined the positions of the rows that asked for an action which is not allowed, as the words of a bit set
 */
public record Outcome(Map<Count, Long> counts, List<RowError> errors, Map<Action, List<Long>> declined) {
    static final Outcome NO_ROWS = new Builder().build();

    public boolean changedTable() {
        return counts.containsKey(Count.INSERTED)
                || counts.containsKey(Count.UPDATED)
                || counts.containsKey(Count.DELETED);
    }

    public Map<Action, BitSet> declinedPositions() {
        return Map.copyOf(Maps.transformValues(declined, words -> BitSet.valueOf(Longs.toArray(words))));
    }

    public static final class Builder {
        /** The errors of a batch are kept in memory and in the recovery table. */
        private static final int MOST_ERRORS = 50_000;

        private final Map<Count, Long> counts = new EnumMap<>(Count.class);
        private final List<RowError> errors = new ArrayList<>();
        private final Map<Action, BitSet> declined = new EnumMap<>(Action.class);

        public void count(Count count, long rows) {
            if (rows > 0) {
                counts.merge(count, rows, Long::sum);
            }
        }

        public void error(RowError error) {
            checkArgument(
                    errors.size() < MOST_ERRORS,
                    "More than %s rows of one batch are in error. Use smaller batches to get them on the rejected"
                            + " relationship",
                    MOST_ERRORS);
            errors.add(error);
        }

        void decline(long position, Action action) {
            declined.computeIfAbsent(action, none -> new BitSet()).set(Math.toIntExact(position));
        }

        List<RowError> errors() {
            return errors;
        }

        /** Takes the counts and errors of a part of the batch. */
        void add(Builder part) {
            part.counts.forEach(this::count);
            part.errors.forEach(this::error);
        }

        public Outcome build() {
            Map<Count, Long> all = new EnumMap<>(counts);
            errors.forEach(error -> all.merge(error.cause(), 1L, Long::sum));
            return new Outcome(
                    all,
                    errors.stream()
                            .sorted(Comparator.comparingLong(RowError::position))
                            .toList(),
                    Map.copyOf(Maps.transformValues(declined, positions -> Longs.asList(positions.toLongArray()))));
        }
    }
}
