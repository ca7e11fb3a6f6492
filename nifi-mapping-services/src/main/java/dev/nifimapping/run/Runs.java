package dev.nifimapping.run;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.Declarations;
import dev.nifimapping.variable.StartValue;
import java.time.InstantSource;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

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
    private final Reads reads;
    private final Checkpoints checkpoints;
    private final Receipts receipts;
    private final Secrets secrets;

    public Runs(StateStore store, Declarations declarations, Roster roster, Limits limits, InstantSource clock) {
        this.instances = new Instances(store);
        this.declarations = declarations;
        this.roster = roster;
        this.limits = limits;
        this.clock = clock;
        Judge judge = new Judge(roster, limits, clock, clock.instant());
        this.checkpoints = new Checkpoints(instances, roster, judge, clock);
        this.receipts = new Receipts(instances, roster, limits, clock, judge, checkpoints);
        this.secrets = new Secrets(declarations);
        this.reads = new Reads(instances, roster, judge, secrets, clock);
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

    /** The side of runs that a source deals with while it reads. */
    public Reads reads() {
        return reads;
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
            if (roster.has(stepId) && state.checkpoints().resumedFrom().isPresent()) {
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

    /** Keeps a run that is working, or waiting out a fault, from timing out. It seldom writes. */
    public void progress(RunId id) {
        instances.ifOpen(id, (state, open) -> {
            if (clock.instant().isAfter(open.lastProgress().plus(limits.heartbeat()))) {
                state.put(open.progressed(clock.instant()));
            }
        });
    }

    /** Such as "run 3", if it is still open. Unlike {@link #find}, it needs no sensitive value. */
    public Optional<String> nameOf(RunId id) {
        return instances.get(id.instance()).open(id).map(open -> open.run().toString());
    }

    public void fail(RunId id, String reason) {
        instances.ifOpen(id, (state, open) -> new RunEnding(state, open, clock.instant()).fail(secrets.redact(reason)));
    }
}
