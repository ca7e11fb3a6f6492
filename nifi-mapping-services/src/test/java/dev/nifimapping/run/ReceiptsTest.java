package dev.nifimapping.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nifimapping.run.Step.Role;
import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.Declarations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How a run is judged while some of its batches are out of sight. */
class ReceiptsTest {
    private static final Step SOURCE = new Step("source", "Source", Role.SOURCE);
    private static final Step FILTER = new Step("filter", "Filter", Role.TRANSFORMATION);
    private static final Step TARGET = new Step("target", "Target", Role.TARGET);
    private static final Step NAMED = new Step("archive", "archive", Role.TARGET);
    private static final Step END = new Step("end", "End", Role.END);
    private static final SourceOnNode READER = SourceOnNode.onPrimary(SOURCE.id());

    private final MemoryStore store = new MemoryStore();
    private Instant now = Instant.now().minusSeconds(1);
    private Roster roster = new Roster();
    private Runs runs = startNiFi(SOURCE, TARGET, END);
    private List<String> targets = List.of();

    @Test
    void aBatchThatComesLateByANewWayStopsRunsUntilTheTargetsChange() {
        Run first = open();
        receive(first, TARGET);
        assertThat(summary().reason()).isNull();

        assertThat(runs.receipts().receiveLate(batch(first, TARGET, END)))
                .as("a repeat")
                .isEmpty();
        assertThat(runs.receipts().receiveLate(batch(first, END))).isPresent();
        receive(open(), TARGET);
        assertThat(summary().reason()).contains("batch 1 from Source > End", "mapping.target");

        targets = List.of("Target", "archive");
        Run listed = open();
        receive(listed, TARGET);
        assertThat(runs.find(listed.id())).isPresent();
        receive(listed, NAMED);
        assertThat(summary().reason()).isNull();
    }

    @Test
    void aBranchWithNoTargetFailsTheRunThatHappensToSeeIt() {
        Run run = open();
        receive(run);
        receive(run, TARGET);

        assertThat(summary().reason()).contains("A branch leads from Source", "mapping.target");
    }

    @Test
    void aRunWaitsForABranchThatTheLastOneHadUntilTheTargetsChange() {
        roster.enter(FILTER);
        Run first = open();
        receive(first, TARGET);
        receive(first, FILTER, TARGET);
        assertThat(summary().reason()).isNull();

        Run second = open();
        receive(second, FILTER, TARGET);
        assertThat(runs.find(second.id())).isPresent();

        runs.receipts().review(List.of("Target"));
        assertThat(summary().reason()).isNull();
    }

    @Test
    void postSqlIsStillOwedAfterAGlobalIsSet() {
        Run run = open();
        runs.receipts().epilogues().owe(run.id(), SOURCE.id(), Map.of());
        runs.setGlobals(run.id(), Map.of("&&N", "1"));

        receive(run, TARGET);

        assertThat(store.entries).containsEntry("progress: waiting for", "Post SQL");
    }

    @Test
    void runsThatOnlyWaitAreReviewedInOneRead() {
        for (int table = 0; table < 50; table++) {
            runs.open("t" + table, Assignments.NONE, ZonedDateTime.parse("2024-01-01T00:00Z"), READER);
        }
        store.reads = 0;

        runs.receipts().review(targets);

        assertThat(store.reads).isEqualTo(1);
    }

    @Test
    void aCopyThatIsStillQueuedHoldsARunOfOneBranch() {
        Run run = open();
        roster.queuesOf(TARGET.id(), run.id()::equals);

        receive(run, TARGET);

        assertThat(runs.find(run.id())).isPresent();
    }

    @Test
    void afterARestartARunWaitsAWhileForTheProcessorsThatThereWere() {
        roster.enter(FILTER);
        Run run = open();

        runs = startNiFi(SOURCE, TARGET, END);
        receive(run, TARGET);
        assertThat(runs.find(run.id())).isPresent();

        now = now.plusSeconds(31);
        runs.receipts().review(targets);
        assertThat(summary().reason()).isNull();
    }

    @Test
    void afterARestartNoReadStreamsUntilTheProcessorsThatThereWereAreKnown() {
        roster.enter(FILTER);
        runs.fail(open().id(), "stopped");
        summary();

        runs = startNiFi(SOURCE, TARGET, END);
        roster.loads(TARGET.id(), "orders");
        Run run = open();
        assertThat(runs.reads().mayStream(run.id())).isFalse();

        roster.enter(FILTER);
        assertThat(runs.reads().mayStream(run.id())).isTrue();
    }

    @Test
    void aRunWaitsForATerminatedProcessorAndNotForOneDeletedBeforeIt() {
        roster.enter(FILTER);
        Run run = open();
        roster.leave(FILTER.id());
        receive(run, TARGET);
        assertThat(runs.find(run.id())).isPresent();

        runs.fail(run.id(), "stopped");
        summary();
        now = now.plusSeconds(20);
        receive(open(), TARGET);
        assertThat(summary().reason()).isNull();
    }

    @Test
    void aTargetCannotCommitForARunThatHasEnded() {
        Run run = open();
        runs.fail(run.id(), "timed out");

        assertThatThrownBy(() -> runs.noteLoading(run.id(), "orders")).hasMessageContaining("run ended");
    }

    @Test
    void aRunThatWaitsItsTurnBehindAnotherIsNotTimedOut() {
        Run run = open();
        now = now.plus(Duration.ofHours(2));

        roster.activity()
                .aheadOf(Set.of(run.id()), () -> runs.receipts().review(targets).isEmpty());
        assertThat(runs.find(run.id())).isPresent();

        now = now.plus(Duration.ofHours(2));
        runs.receipts().review(targets);
        assertThat(summary().reason()).contains("Run Timeout");
    }

    private Runs startNiFi(Step... validated) {
        roster = new Roster();
        Stream.of(validated).forEach(roster::enter);
        return new Runs(
                store,
                new Declarations(List.of()),
                roster,
                new Limits(Duration.ofHours(1), OptionalLong.empty()),
                () -> now);
    }

    private Run open() {
        Run run = runs.open("", Assignments.NONE, ZonedDateTime.parse("2024-01-01T00:00Z"), READER)
                .orElseThrow();
        runs.reads().released(run.id(), READER);
        return run;
    }

    private void receive(Run run, Step... between) {
        runs.receipts().receive(batch(run, between).after(new Visit(END, Tally.NONE)), targets);
    }

    private static Batch batch(Run run, Step... afterSource) {
        List<Visit> trail = Stream.concat(Stream.of(SOURCE), Stream.of(afterSource))
                .map(step -> new Visit(step, Tally.NONE))
                .toList();
        return new Batch(run.id(), 1, true, Batch.Content.ROWS, trail);
    }

    private RunSummary summary() {
        RunSummary summary = runs.receipts().unreported().getFirst();
        runs.receipts().reported(summary.id());
        return summary;
    }
}
