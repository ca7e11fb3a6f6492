package dev.nifimapping.run;

import dev.nifimapping.run.Checkpoint.Candidate;
import dev.nifimapping.value.ValueException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Keeps the checkpoint of each round, from which the run after a failed one goes on. */
public final class Checkpoints {
    private final Instances instances;
    private final Roster roster;
    private final Judge judge;
    private final InstantSource clock;

    Checkpoints(Instances instances, Roster roster, Judge judge, InstantSource clock) {
        this.instances = instances;
        this.roster = roster;
        this.judge = judge;
        this.clock = clock;
    }

    /** The source's mark at the checkpoint that the run is to go on from. One that does not suit is forgotten. */
    public Optional<String> resume(RunId id, Predicate<String> suitsSource) {
        return instances.compute(
                id.instance(),
                state -> state.open(id).flatMap(open -> {
                    String round = open.run().round().id();
                    Optional<Checkpoint> checkpoint = Optional.ofNullable(
                                    state.checkpoints().byRound().get(round))
                            .filter(found ->
                                    found.startValues().equals(key(open.run())) && suitsSource.test(found.source()));
                    checkpoint.ifPresentOrElse(
                            state.checkpoints()::resumeFrom,
                            () -> state.checkpoints().forget(round));
                    return checkpoint.map(Checkpoint::source);
                }));
    }

    /** The targets' marks by branch, if the run goes on from a checkpoint. */
    public Optional<Map<String, String>> targetMarks(RunId id) {
        InstanceState state = instances.get(id.instance());
        return state.open(id).flatMap(open -> state.checkpoints().resumedFrom()).map(Checkpoint::targets);
    }

    /** Fails a run that cannot go on from its checkpoint after all. */
    public void abandon(RunId id, String cause) {
        instances.ifOpen(id, (state, open) -> abandon(state, open, cause));
    }

    void abandon(InstanceState state, OpenRun open, String cause) {
        state.checkpoints().forget(open.run().round().id());
        new RunEnding(state, open, clock.instant())
                .fail("The run cannot go on from the checkpoint of the run before it, as " + cause
                        + ". The next run starts over");
    }

    /** Forgets a checkpoint that the batch shows to be false. */
    void check(InstanceState state, Batch batch) {
        state.checkpoints().byRound().forEach((round, checkpoint) -> {
            if (checkpoint.overlooks(batch)) {
                state.checkpoints().forget(round);
            }
        });
        if (state.checkpoints()
                .resumedFrom()
                .filter(checkpoint -> checkpoint.overlooks(batch))
                .isPresent()) {
            state.open().ifPresent(open -> abandon(state, open, batch + " came by a branch that is new"));
        }
    }

    /** Takes a batch that has just entered the run's ledger. Only one candidate is kept, so the state stays small. */
    void advance(InstanceState state, OpenRun open, Batch batch, List<String> listedTargets) {
        String mark = batch.trail().getFirst().mark();
        Optional<Candidate> known = state.checkpoints().candidate();
        if (batch.last() || (mark == null && known.isEmpty())) {
            return;
        }
        Candidate candidate = known.map(before -> before.with(batch))
                .orElseGet(() -> new Candidate(open.ledger().highest(), open.ledger()));
        if (!judge.hasDelivered(candidate.ledger(), candidate.batch(), listedTargets)) {
            state.checkpoints().put(candidate);
            return;
        }
        state.checkpoints().forgetCandidate();
        if (mark != null
                && batch.number() == candidate.batch()
                && candidate.ledger().totals().allMatch(total -> canGoOnAfter(state, total))) {
            keep(state, open.run(), mark, candidate.ledger());
        }
    }

    /** Rows in error are to be tried again, and what a step remembers of a run ends with it. */
    private boolean canGoOnAfter(InstanceState state, Visit total) {
        Step step = total.step();
        return total.tally().count(Count.ERRORS) == 0
                && !state.isClaimed(step.id())
                && (total.mark() != null || step.role() != Step.Role.TARGET || !roster.has(step.id()));
    }

    private static void keep(InstanceState state, Run run, String source, Ledger ledger) {
        Map<String, String> variables;
        try {
            variables = ledger.variables(run.startValues(), state.checkpoints().carriedVariables());
        } catch (ValueException failsTheRunAtItsEnd) {
            return;
        }
        Map<String, String> targets = new TreeMap<>();
        ledger.trails()
                .forEach(trail -> Optional.ofNullable(trail.getLast().mark())
                        .ifPresent(mark -> targets.put(Batch.branch(trail), mark)));
        state.checkpoints()
                .put(run.round().id(), new Checkpoint(key(run), source, targets, ledger.branches(), variables));
    }

    /** Globals are left out, as a run may add to them. */
    private static String key(Run run) {
        return Batch.key(run.startValues().entrySet().stream()
                .filter(value -> Watermarks.isVariable(value.getKey()))
                .map(value -> value.getKey() + "=" + value.getValue().text())
                .sorted());
    }
}
