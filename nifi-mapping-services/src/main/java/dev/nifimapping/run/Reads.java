package dev.nifimapping.run;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Follows the read of an open run until its batches are released or it breaks off. */
public final class Reads {
    private final Instances instances;
    private final Roster roster;
    private final Judge judge;
    private final Secrets secrets;
    private final InstantSource clock;

    Reads(Instances instances, Roster roster, Judge judge, Secrets secrets, InstantSource clock) {
        this.instances = instances;
        this.roster = roster;
        this.judge = judge;
        this.secrets = secrets;
        this.clock = clock;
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
}
