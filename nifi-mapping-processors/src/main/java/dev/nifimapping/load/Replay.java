package dev.nifimapping.load;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which rows the failed runs of a round have loaded, by the count and digest of a run's first rows. A load that is
 * not repeatable skips them, and relies on the next run giving the same rows first. A repeatable one digests only keys,
 * and lets inserts replace rows until they have all come again. In both, the rows that were in error are not loaded.
 */
final class Replay {
    /** They are written with every batch, so there is a limit to them. */
    static final int MOST_ERRORS = 10_000;

    private final boolean skips;
    private Digest seen;
    private @Nullable Digest earlier;
    private boolean changedTable;
    private final Multiset<Long> earlierErrors;
    private final List<Long> errors;
    private boolean errorsForgotten;

    record Digest(long rows, long sum) {
        static final Digest NONE = new Digest(0, 0);
        /** Matches no rows at all. */
        static final Digest UNKNOWN = new Digest(-1, 0);
    }

    /**
     * The stored form.
     *
     * @param skips whether the load is not repeatable
     * @param seen the rows of this run so far
     * @param earlier the rows of a failed run, while they have yet to be matched
     * @param earlierErrors fingerprints of a failed run's rows in error that have yet to come again
     */
    record Saved(
            boolean skips,
            Digest seen,
            @Nullable Digest earlier,
            boolean changedTable,
            List<Long> earlierErrors,
            List<Long> errors,
            boolean errorsForgotten) {
        static final Saved NONE = new Saved(false, Digest.NONE, null, false, List.of(), List.of(), false);

        /** For a run that leaves out the first rows, as if they had come again. */
        Saved after(Digest first) {
            return new Saved(
                    skips,
                    first,
                    first.equals(earlier) ? null : earlier,
                    changedTable,
                    earlierErrors,
                    errors,
                    errorsForgotten);
        }

        /** Where the run after this one begins, should this one fail. */
        Saved restart() {
            if (!changedTable) {
                return NONE;
            }
            // A repeatable load that never came to the end of the earlier rows may have written others in their place.
            Digest loaded = earlier == null ? seen : skips ? earlier : Digest.UNKNOWN;
            return new Saved(
                    skips,
                    Digest.NONE,
                    loaded.rows == 0 ? null : loaded,
                    true,
                    Stream.concat(earlierErrors.stream(), errors.stream()).toList(),
                    List.of(),
                    errorsForgotten);
        }
    }

    Replay(Saved saved, boolean skips) {
        this.skips = skips;
        seen = saved.seen;
        earlier = saved.earlier;
        changedTable = saved.changedTable;
        earlierErrors = HashMultiset.create(saved.earlierErrors);
        errors = new ArrayList<>(saved.errors);
        errorsForgotten = saved.errorsForgotten;
    }

    Saved save() {
        return new Saved(skips, seen, earlier, changedTable, List.copyOf(earlierErrors), errors, errorsForgotten);
    }

    /** Whether the next row may be one that a failed run has loaded. */
    boolean isAmongEarlierRows() {
        return earlier != null;
    }

    /** Whether the next row is the first or the last that a failed run had. */
    boolean isAtEdgeOfEarlierRows() {
        return earlier != null && (seen.rows == 0 || seen.rows == earlier.rows - 1);
    }

    /** For when a failed run may have loaded any row of this one. */
    void distrust() {
        earlier = Digest.UNKNOWN;
    }

    /** Returns false once the rows are known not to be those that were loaded. */
    boolean follow(long fingerprint) {
        seen = new Digest(seen.rows + 1, seen.sum + fingerprint);
        if (seen.equals(earlier)) {
            earlier = null;
        }
        return earlier == null || seen.rows < earlier.rows;
    }

    boolean hasEarlierErrors() {
        return !earlierErrors.isEmpty();
    }

    /**
     * Whether a failed run had this row in error. Of equal rows, as many are tried again as were not loaded. In a
     * repeatable load any of them may be the one, so none may overwrite.
     */
    boolean wasInError(long fingerprint) {
        return skips ? earlierErrors.remove(fingerprint) : earlierErrors.contains(fingerprint);
    }

    boolean hasForgottenErrors() {
        return errorsForgotten;
    }

    void noteError(long fingerprint) {
        if (!skips && earlierErrors.contains(fingerprint)) {
            return;
        }
        errorsForgotten |= errors.size() + earlierErrors.size() >= MOST_ERRORS;
        if (errorsForgotten) {
            errors.clear();
        } else {
            errors.add(fingerprint);
        }
    }

    void noteChange() {
        changedTable = true;
    }
}
