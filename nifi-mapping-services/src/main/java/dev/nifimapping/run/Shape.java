package dev.nifimapping.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The ways that a run's batches took. That of the last successful run shows branches which only stock processors tell
 * apart: one that the next run lacks, and one by which a batch comes after all.
 *
 * @param steps a key for the steps passed, in whatever order
 * @param targets what CompleteRun listed
 * @param hidden the first batch that came by another way after the run had succeeded, in words
 */
record Shape(
        String run,
        String steps,
        Set<String> branches,
        List<String> targets,
        @Nullable String hidden) {
    static final String REMEDY = "Set the attribute mapping.target to a name on each branch of stock processors, and"
            + " list those names with all other targets in the Targets property of CompleteRun";

    static Shape of(OpenRun open, List<String> targets) {
        Ledger ledger = open.ledger();
        String steps = Batch.key(
                ledger.totals().map(visit -> visit.step().id()).distinct().sorted());

        return new Shape(open.run().id().uuid(), steps, ledger.branches(), targets, null);
    }

    /** Whether a later run has gone only some of these ways, in a flow that is otherwise as it was. */
    boolean exceeds(Shape later) {
        return steps.equals(later.steps)
                && targets.equals(later.targets)
                && branches.containsAll(later.branches)
                && !branches.equals(later.branches);
    }

    boolean hid(Batch late) {
        return late.run().uuid().equals(run) && !branches.contains(late.branch());
    }

    Shape revealing(Batch late) {
        return hidden == null ? new Shape(run, steps, branches, targets, late.toString()) : this;
    }

    /** Later runs would overlook the branch as well, so none succeeds until the list has changed. */
    Optional<String> failure(List<String> listedTargets) {
        return Optional.ofNullable(hidden)
                .filter(batch -> targets.equals(listedTargets))
                .map(batch -> "An earlier run had succeeded before " + batch + " came, so runs cannot see that branch. "
                        + REMEDY);
    }
}
