package dev.nifimapping.run;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.Declarations;
import dev.nifimapping.variable.StartValue;
import java.time.InstantSource;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The runs of one mapping. An instance has one open run at a time. Every method may be called again after a crash, and
 * one that names a run which has ended does nothing.
 */
public final class Runs {

    private final Instances instances;
    private final Declarations declarations;
    private final Roster roster;
    private final Limits limits;
    private final InstantSource clock;
    private final Judge judge;
    private final Checkpoints checkpoints;
    private final Receipts receipts;
    private final Secrets secrets;

    public Runs(StateStore store, Declarations declarations, Roster roster, Limits limits, InstantSource clock) {
        this.instances = new Instances(store);
        this.declarations = declarations;
        this.roster = roster;
        this.limits = limits;
        this.clock = clock;
        this.judge = new Judge(roster, limits, clock, clock.instant());
        this.checkpoints = new Checkpoints(instances, roster, judge, clock);
        this.receipts = new Receipts(instances, roster, limits, clock, judge, checkpoints);
        this.secrets = new Secrets(declarations);
    }

    public Secrets secrets() {
        return secrets;
    }

    /** The side of runs that an operator deals with. */
    public SavedValues savedValues() {
        return new SavedValues(instances, declarations, roster, clock);
    }

    public Limits limits() {
        return limits;
    }

    /** The side of runs that CompleteRun deals with. */
    public Receipts receipts() {
        return receipts;
    }

    public Checkpoints checkpoints() {
        return checkpoints;
    }

    /** How many runs of the instance have ended, or empty while one is under way. Saved values move only with it. */
    public OptionalLong endedRuns(String instance) {
        InstanceState state = instances.get(instance);
        return state.open().isPresent() ? OptionalLong.empty() : OptionalLong.of(state.endedRuns());
    }

    /** The values that a run opened now would start with. */
    public Map<String, StartValue> startValues(String instance, Assignments assignments) {
        return secrets.note(
                assignments.startValues(declarations, instances.get(instance).saved()));
    }

    /** What the last successful run staged under this key. */
    public Optional<String> saved(String instance, String key) {
        return instances.get(instance).saved().saved(key);
    }

    /**
     * The instances that cannot open a run now. A source asks only between two reads, so a run that it is still marked
     * as reading was cut off by a crash, and breaks off here.
     */
    public Set<String> busyInstances(SourceOnNode asker) {
        Set<String> busy = new TreeSet<>();
        instances.all().forEach((instance, state) -> {
            if (state.isBusy()) {
                busy.add(instance);
            }
            state.open()
                    .filter(open -> open.reading().contains(asker))
                    .ifPresent(open -> breakOff(open.run().id(), "The source was interrupted while it was reading"));
        });
        return busy;
    }

    /** Opens a run that this source is reading for, unless the instance is busy. */
    public Optional<Run> open(
            String instance, Assignments assignments, ZonedDateTime sessionStart, SourceOnNode source) {
        return instances.compute(
                instance,
                state -> state.isBusy()
                        ? Optional.empty()
                        : Optional.of(opening(instance, state).open(assignments, sessionStart, source, roster)));
    }

    /** The run that {@link #open} would give, with nothing written. */
    public Run preview(String instance, Assignments assignments, ZonedDateTime sessionStart, SourceOnNode source) {
        return opening(instance, instances.copy(instance)).open(assignments, sessionStart, source, roster);
    }

    /** Records a run that failed before it could open, so that it has a summary. Returns false if the instance is busy. */
    public boolean refuse(String instance, String reason) {
        return instances.compute(instance, state -> {
            if (state.isBusy()) {
                return false;
            }
            opening(instance, state).refuse(reason);
            return true;
        });
    }

    private RunOpening opening(String instance, InstanceState state) {
        return new RunOpening(instance, state, declarations, secrets, clock.instant());
    }

    /** Gives globals values for the rest of the run, on every branch. */
    public void setGlobals(RunId id, Map<String, String> globals) {
        instances.ifOpen(id, (state, open) -> {
            Map<String, StartValue> values = new TreeMap<>(open.run().startValues());
            globals.forEach((name, text) -> values.put(name, StartValue.assigned(text)));
            state.put(open.withRun(open.run().withValues(values)));
        });
    }

    /** Notes a batch that the target at the end of its trail has committed. */
    public void noteCommitted(Batch batch) {
        instances.ifOpen(batch.run(), (state, open) -> {
            state.noteCommitted(batch);
            state.put(open.progressed(clock.instant()));
        });
    }

    /** The run, if it is still open. */
    public Optional<Run> find(RunId id) {
        return instances.get(id.instance()).open(id).map(OpenRun::run).map(secrets::reveal);
    }

    /**
     * Notes whose memory holds what a step knows of a run.
     *
     * @return false if it is another's: that of another node, or of this one before a restart
     */
    public boolean claim(RunId id, String stepId, String holder) {
        return instances.compute(id.instance(), state -> {
            if (roster.has(stepId) && state.resumedFrom().isPresent()) {
                state.open(id).ifPresent(open -> checkpoints.abandon(state, open, "a step now needs all its rows"));
            }
            return state.open(id).isEmpty() || state.claim(stepId, holder);
        });
    }

    /**
     * Notes, before each commit there, that the run changes a table.
     *
     * @throws IllegalArgumentException if the run has ended, as the next would not know of the change
     */
    public void noteLoading(RunId id, String table) {
        instances.update(id.instance(), state -> {
            checkArgument(state.open(id).isPresent(), "The run ended while this batch was being loaded");
            state.noteLoading(table);
        });
    }

    /** Notes the end of a source's read, with the entries to save for it if the run succeeds. */
    public void noteRead(RunId id, String source, long rows, Map<String, String> toSave) {
        instances.ifOpen(id, (state, open) -> {
            toSave.forEach(state::stage);
            state.put(open.withRowsRead(source, rows));
        });
    }

    /**
     * Notes, before they are committed, that a source lets batches go while it reads on.
     *
     * @return false if the run has ended or broken off
     */
    public boolean releasing(RunId id, String source, long batches, long rows) {
        return instances.compute(id.instance(), state -> {
            Optional<OpenRun> reading =
                    state.open(id).filter(open -> !open.reading().isEmpty());
            reading.ifPresent(open -> {
                state.put(new Release(batches, null));
                state.put(open.withRowsRead(source, rows));
            });
            return reading.isPresent();
        });
    }

    /** Fails a run whose read cannot go on, once the batches that it has released are delivered. */
    public void breakOff(RunId id, String reason) {
        instances.ifOpen(id, (state, open) -> breakOff(state, open, secrets.redact(reason)));
    }

    private void breakOff(InstanceState state, OpenRun open, String reason) {
        Release release = state.release().orElse(null);
        if (release == null || roster.steps().stream().map(Step::id).anyMatch(state::isClaimed)) {
            new RunEnding(state, open, clock.instant()).fail(reason);
        } else if (release.broken() == null) {
            state.put(new Release(release.batches(), Ascii.truncate(reason, RunEnding.LONGEST_REASON, "...")));
            state.put(open.withReading(Set.of()).progressed(clock.instant()));
        }
    }

    /** Notes that the source's batches are safely queued. */
    public void released(RunId id, SourceOnNode source) {
        instances.ifOpen(id, (state, open) -> {
            state.noteStepCount(judge.expectedSteps(state, open));
            state.put(open.withReading(Sets.difference(open.reading(), Set.of(source)))
                    .progressed(clock.instant()));
        });
    }

    /** Whether batches may leave before the read has ended. A roster that is still filling cannot tell. */
    public boolean mayStream(RunId id) {
        InstanceState state = instances.get(id.instance());
        return state.open(id).filter(open -> judge.isRosterFull(state, open)).isPresent() && roster.mendsBrokenLoads();
    }

    /** Whether a source has yet to release the run's last batch. */
    public boolean isBeingRead(RunId id) {
        return instances
                .get(id.instance())
                .open(id)
                .filter(open -> !open.reading().isEmpty())
                .isPresent();
    }

    /** Forgets a run as if it had never opened. One that has released batches or changed a table breaks off. */
    public void discard(RunId id) {
        instances.ifOpen(id, (state, open) -> {
            if (state.release().isEmpty() && state.loading().isEmpty()) {
                state.close();
            } else {
                breakOff(state, open, "The read broke off");
            }
        });
    }

    /** Keeps a run that is working, or waiting out a fault, from timing out. It seldom writes. */
    public void progress(RunId id) {
        instances.ifOpen(id, (state, open) -> {
            if (clock.instant().isAfter(open.lastProgress().plus(limits.heartbeat()))) {
                state.put(open.progressed(clock.instant()));
            }
        });
    }

    public void fail(RunId id, String reason) {
        instances.ifOpen(id, (state, open) -> new RunEnding(state, open, clock.instant()).fail(secrets.redact(reason)));
    }
}
