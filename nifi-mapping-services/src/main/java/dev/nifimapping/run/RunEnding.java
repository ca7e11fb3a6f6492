package dev.nifimapping.run;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.nifimapping.run.RunSummary.Status;
import dev.nifimapping.run.RunSummary.StepRows;
import dev.nifimapping.value.ValueException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends an open run. This is the only place where saved values move. */
record RunEnding(InstanceState state, OpenRun open, Instant now) {
    static final int LONGEST_REASON = 2000;

    void succeed() {
        Map<String, String> changed;
        try {
            changed = open.ledger()
                    .variables(open.run().startValues(), state.checkpoints().carriedVariables());
        } catch (ValueException e) {
            fail("A variable cannot be saved, as " + e.getMessage());
            return;
        }
        Map<String, String> before = state.saved().variables();
        Map<String, String> values = state.staged();
        values.putAll(changed);
        state.saved().saveFromRun(values);
        Map<String, @Nullable String> replaced = new TreeMap<>();
        state.saved().variables().forEach((name, text) -> {
            if (!text.equals(before.get(name))) {
                replaced.put(name, before.get(name));
            }
        });
        // Sources that read nothing have not redone the work of a failed run.
        boolean idle = !open.rowsRead().isEmpty()
                && rowsRead() == 0
                && state.checkpoints().resumedFrom().isEmpty();
        state.checkpoints().forget(open.run().round().id());
        end(Status.SUCCEEDED, null, !idle || open.run().partlyLoaded().isEmpty(), replaced);
    }

    void fail(String reason) {
        end(Status.FAILED, Ascii.truncate(reason, LONGEST_REASON, "..."), false, new TreeMap<>());
    }

    private long rowsRead() {
        return open.rowsRead().values().stream().reduce(0L, Long::sum);
    }

    private void end(
            Status status, @Nullable String reason, boolean finishesRound, Map<String, @Nullable String> replaced) {
        List<StepRows> steps = totals(status)
                .filter(total -> !total.tally().counts().isEmpty())
                .map(total -> new StepRows(total.step().name(), total.step().role(), labelled(total.tally())))
                .toList();
        Map<String, Long> rows = new TreeMap<>();
        for (Count count : Count.values()) {
            rows.put(count.label(), 0L);
        }
        steps.forEach(step -> step.rows().forEach((label, count) -> rows.merge(label, count, Long::sum)));
        // With no source, the rows were a FlowFile's, and the first step received them all.
        rows.put(
                Count.READ.label(),
                open.rowsRead().isEmpty() && !steps.isEmpty()
                        ? steps.getFirst().rows().getOrDefault(Count.RECEIVED.label(), 0L)
                        : rowsRead());
        Stream.of(Count.values()).filter(Count::isPerStep).map(Count::label).forEach(rows::remove);
        Run run = open.run();
        Round round =
                new Round(run.round().id(), run.round().opener(), Sets.union(run.partlyLoaded(), state.loading()));
        state.close();
        state.put(state.history().after(round, finishesRound));
        RunSummary summary = new RunSummary(
                run.id(),
                run.number(),
                status,
                reason,
                run.opened(),
                now,
                rows,
                steps,
                run.startValues(),
                state.saved().variables());
        state.put(summary);
        state.recent().add(summary, replaced);
    }

    /** When a run fails, its targets may have committed batches that have not reached the ledger. */
    private Stream<Visit> totals(Status status) {
        List<Committed> committed = status == Status.FAILED ? state.committed() : List.of();
        Set<String> targets =
                committed.stream().map(target -> target.step().id()).collect(Collectors.toSet());
        Stream<Visit> others = open.ledger()
                .totals()
                .filter(total -> !targets.contains(total.step().id()));
        return Stream.concat(
                others,
                committed.stream().map(target -> new Visit(target.step(), new Tally(target.counts(), Map.of()))));
    }

    private static Map<String, Long> labelled(Tally tally) {
        Map<String, Long> rows = new TreeMap<>();
        tally.counts().forEach((count, number) -> rows.put(count.label(), number));
        return rows;
    }
}
