package dev.nifimapping.run;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether an open run has succeeded, has failed or must wait, from its ledger and from what this node can see.
 *
 * @param awakeSince when the mapping's service was enabled
 */
record Judge(Roster roster, Limits limits, InstantSource clock, Instant awakeSince) {
    /** NiFi validates stopped processors every 5 seconds, so after a restart the roster takes a while to fill. */
    private static final Duration ROLL_CALL = Duration.ofSeconds(30);

    void settle(InstanceState state, OpenRun open, List<String> listedTargets) {
        Completion completion = new Completion(open.ledger(), roster.steps(), listedTargets, limits.errorThreshold());
        Shape shape = Shape.of(open, listedTargets);
        List<String> missing = completion.awaited();
        List<String> awaited = missing.isEmpty() ? outOfSight(state, open, shape) : missing;
        RunEnding ending = new RunEnding(state, open, clock.instant());
        Optional<String> failure =
                state.shape().flatMap(last -> last.failure(listedTargets)).or(completion::failure);
        if (failure.isPresent()) {
            ending.fail(failure.get());
        } else if (awaited.isEmpty()) {
            state.put(shape);
            ending.succeed();
        } else {
            state.put(open.awaiting(awaited));
        }
    }

    /** Whether every branch that is known of has delivered the batches up to this one. */
    boolean hasDelivered(Ledger ledger, long batch, List<String> listedTargets) {
        return new Completion(ledger.endingAt(batch), roster.steps(), listedTargets, limits.errorThreshold())
                .awaited()
                .isEmpty();
    }

    /** What a run must still wait for when its ledger is complete. */
    private List<String> outOfSight(InstanceState state, OpenRun open, Shape shape) {
        if (!isRosterFull(state, open)) {
            return List.of("NiFi to validate the mapping's stopped processors");
        }
        // A branch may use only steps that others have passed.
        if (!roster.isClearOf(open.run().id())) {
            return List.of("batches that are still queued");
        }
        if (state.shape().filter(last -> last.exceeds(shape)).isPresent()) {
            return List.of("a branch that the last successful run had (if you have removed it, list the targets anew in"
                    + " the Targets property of CompleteRun, such as by their ids)");
        }
        return open.epilogues().isEmpty() ? List.of() : Epilogues.AWAITED;
    }

    boolean isRosterFull(InstanceState state, OpenRun open) {
        return roster.steps().size() >= expectedSteps(state, open);
    }

    /**
     * How many processors the roster is to have. For a while that is as many as before: after a restart, and after one
     * has left during the run, as a terminated processor does until NiFi has replaced it.
     */
    int expectedSteps(InstanceState state, OpenRun open) {
        Optional<Instant> departure = roster.lastDeparture();
        boolean filling = departure.map(open.run().opened()::isBefore).orElse(true)
                && clock.instant().isBefore(departure.orElse(awakeSince).plus(ROLL_CALL));
        return Math.max(roster.steps().size(), filling ? state.stepCount() : 0);
    }
}
