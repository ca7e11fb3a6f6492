package dev.nifimapping.run;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes the batches that reach the end of a mapping, ends its runs, and keeps their summaries until they are out. */
public final class Receipts {
    private static final Duration SUSPICIOUS_SILENCE = Duration.ofSeconds(15);

    private final Instances instances;
    private final Roster roster;
    private final Limits limits;
    private final InstantSource clock;
    private final Judge judge;
    private final Epilogues epilogues;
    private final Checkpoints checkpoints;

    Receipts(
            Instances instances,
            Roster roster,
            Limits limits,
            InstantSource clock,
            Judge judge,
            Checkpoints checkpoints) {
        this.checkpoints = checkpoints;
        this.instances = instances;
        this.roster = roster;
        this.limits = limits;
        this.clock = clock;
        this.judge = judge;
        this.epilogues = new Epilogues(instances);
    }

    public Epilogues epilogues() {
        return epilogues;
    }

    /**
     * Counts a batch whose trail is complete, and ends the run if that settles it.
     *
     * @return false if an earlier batch of its branch must come first
     */
    public boolean receive(Batch batch, List<String> listedTargets) {
        return instances.compute(batch.run().instance(), state -> {
            OpenRun open = state.open(batch.run()).orElse(null);
            if (open == null) {
                return true;
            }
            long next = open.ledger().received(batch.trail()) + 1;
            if (batch.number() == next) {
                roster.sightings().note(batch);
                OpenRun moved = open.withLedger(open.ledger().with(batch)).progressed(clock.instant());
                checkpoints.advance(state, moved, batch, listedTargets);
                judge.settle(state, moved, listedTargets);
            }
            return batch.number() <= next;
        });
    }

    /**
     * Takes note of a batch that has come to the end, or to a step after its run ended.
     *
     * @return what to tell the operator, if the run succeeded without it
     */
    public Optional<String> receiveLate(Batch batch) {
        return instances.compute(batch.run().instance(), state -> {
            checkpoints.check(state, batch);
            return state.shape().filter(shape -> shape.hid(batch)).map(shape -> {
                state.put(shape.revealing(batch));
                return batch + " came after its run had succeeded, by a branch that the run could not see."
                        + " Check that the branch's rows were delivered. " + Shape.REMEDY;
            });
        });
    }

    /**
     * Ends the runs that no receipt will end, and keeps those alive that are in a long read or batch.
     *
     * @return a warning for each run in which nothing has moved for a while
     */
    public List<String> review(List<String> listedTargets) {
        List<String> warnings = new ArrayList<>();
        for (OpenRun glimpse : instances.forEachOpen((state, open) -> review(state, open, listedTargets))) {
            RunId id = glimpse.run().id();
            if (roster.activity().hasWorkedFor(id, limits.timeout())) {
                warnings.add(glimpse.run() + " has spent longer than the Run Timeout on one read or batch. If"
                        + " the database shows no work for it, terminate the busy processor");
            } else if (isSilentFor(glimpse, SUSPICIOUS_SILENCE)
                    && !roster.activity().hasWorkedFor(id, Duration.ZERO)
                    && !roster.activity().isInLine(id)) {
                warnings.add(glimpse.run() + " is " + waiting(glimpse));
            }
        }
        return warnings;
    }

    private void review(InstanceState state, OpenRun open, List<String> listedTargets) {
        Optional<String> broken = state.release()
                .filter(release -> release.broken() != null && hasDrained(open, release, listedTargets))
                .map(Release::broken);
        if (broken.isPresent()) {
            new RunEnding(state, open, clock.instant()).fail(broken.get());
        } else if (roster.activity().hasWorkedFor(open.run().id(), limits.heartbeat())) {
            if (isSilentFor(open, limits.heartbeat())) {
                state.put(open.progressed(clock.instant()));
            }
        } else if (roster.activity().isInLine(open.run().id()) && isSilentFor(open, limits.slowHeartbeat())) {
            state.put(open.progressed(clock.instant()));
        } else if (isSilentFor(open, limits.timeout())) {
            new RunEnding(state, open, clock.instant())
                    .fail("Nothing moved within the Run Timeout. The run was " + waiting(open));
        } else if (!open.ledger().entries().isEmpty()) {
            judge.settle(state, open, listedTargets);
        }
    }

    /** A batch that does not come may never have been committed, or be on a node that has died. */
    private boolean hasDrained(OpenRun open, Release release, List<String> listedTargets) {
        return (judge.hasDelivered(open.ledger(), release.batches(), listedTargets)
                        || isSilentFor(open, SUSPICIOUS_SILENCE))
                && roster.isClearOf(open.run().id());
    }

    private String waiting(OpenRun open) {
        return "waiting for " + String.join("; ", open.waitingFor()) + ". "
                + roster.sightings().lastSeen(open.run().id(), open.ledger().firstMissing())
                + ". Look for a stopped processor or node, an emptied or full queue, a processor that drops FlowFiles, a"
                + " branch that does not end in CompleteRun, or a processor that uses this mapping's service and takes no"
                + " part in its runs";
    }

    /** The time that NiFi was down does not count. */
    private boolean isSilentFor(OpenRun open, Duration duration) {
        return clock.instant()
                .isAfter(
                        Comparators.max(open.lastProgress(), judge.awakeSince()).plus(duration));
    }

    /** The summaries that have yet to be emitted. */
    public List<RunSummary> unreported() {
        return instances.all().values().stream()
                .flatMap(state -> state.unreported().stream())
                .toList();
    }

    /** Notes that a summary was emitted, which lets the next run open. */
    public void reported(RunId id) {
        instances.update(
                id.instance(),
                state -> state.unreported().filter(last -> last.id().equals(id)).ifPresent(state::noteReported));
    }
}
