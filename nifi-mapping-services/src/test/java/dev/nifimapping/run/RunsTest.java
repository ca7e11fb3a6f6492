package dev.nifimapping.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nifimapping.run.Step.Role;
import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.CurrentValues;
import dev.nifimapping.variable.Declaration;
import dev.nifimapping.variable.Declarations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RunsTest {
    private static final Declaration HIGHEST = Declaration.parse("$$Highest", "variable integer max");
    private static final Declaration ROWS = Declaration.parse("$$Rows", "variable integer count = 100");
    private static final SourceOnNode SOURCE = new SourceOnNode("source", "node 1");

    private final MemoryStore store = new MemoryStore();
    private Instant now = Instant.EPOCH;
    private final Runs runs = runs(store, OptionalLong.empty());

    private Runs runs(MemoryStore state, OptionalLong errorThreshold) {
        return new Runs(
                state,
                new Declarations(List.of(HIGHEST, ROWS)),
                new Roster(),
                new Limits(Duration.ofHours(1), errorThreshold),
                () -> now);
    }

    private static Optional<Run> open(Runs runs, Assignments assignments) {
        return runs.open("", assignments, ZonedDateTime.parse("2024-01-01T00:00Z"), SOURCE);
    }

    /** A batch that set both variables at a step with this many outputs, and left by one of them. */
    private static Batch batch(Run run, long number, boolean last, int outputs, int output) {
        CurrentValues values = new CurrentValues(run.startValues());
        values.variable(HIGHEST).aggregate(number);
        values.variable(ROWS).aggregate(1L);
        Tally tally = new Tally(Map.of(Count.ERRORS, 1L), values.changes());
        return new Batch(run.id(), number, last, Batch.Content.ROWS, List.of())
                .after(new Visit(new Step("router", "Router", Role.TRANSFORMATION), outputs, tally))
                .after(new Visit(new Step("output " + output, "Output", Role.OUTPUT), Tally.NONE))
                .after(new Visit(new Step("end", "End", Role.END), Tally.NONE));
    }

    @Test
    void aDiscardedRunThatChangedATableIsKnownToTheNext() {
        Run run = open(runs, Assignments.NONE).orElseThrow();
        runs.noteLoading(run.id(), "tgt");
        runs.reads().discard(run.id());
        runs.receipts().reported(run.id());

        assertThat(open(runs, Assignments.NONE).orElseThrow().partlyLoaded()).containsExactly("tgt");
    }

    @Property(seed = "1", tries = 100)
    void valuesAreSavedExactlyWhenTheLastBatchOfTheLastBranchComes(
            @ForAll @IntRange(min = 1, max = 6) int batches,
            @ForAll @IntRange(min = 1, max = 4) int branches,
            @ForAll Random random) {
        MemoryStore state = new MemoryStore();
        Runs shuffled = runs(state, OptionalLong.empty());
        Run run = open(shuffled, Assignments.NONE).orElseThrow();
        List<Batch> all = new ArrayList<>();
        for (int branch = 0; branch < branches; branch++) {
            for (int number = 1; number <= batches; number++) {
                all.add(batch(run, number, number == batches, branches, branch));
            }
        }

        Set<Batch> counted = new HashSet<>();
        while (counted.size() < all.size()) {
            assertThat(state.entries).doesNotContainKeys("$$Highest", "$$Rows");
            Batch anyAgain = all.get(random.nextInt(all.size()));
            if (shuffled.receipts().receive(anyAgain, List.of())) {
                counted.add(anyAgain);
            }
        }

        assertThat(state.entries)
                .containsEntry("$$Highest", "" + batches)
                .containsEntry("$$Rows", "" + (100 + batches));
    }

    @Test
    void stateDoesNotGrowWithTheBatches() {
        Run run = open(runs, Assignments.NONE).orElseThrow();
        for (int number = 1; number <= 500; number++) {
            runs.receipts().receive(batch(run, number, false, 1, 0), List.of());
        }

        assertThat(store.entries.toString())
                .contains("batch 501 from Router > Output")
                .hasSizeLessThan(2000);
    }

    @Test
    void onlyAFailuresSummaryStaysInTheStateOnceItIsOut() {
        Run failed = open(runs, Assignments.NONE).orElseThrow();
        runs.fail(failed.id(), "no table");
        runs.receipts().reported(failed.id());
        assertThat(store.entries.get("last run")).contains("no table");

        Run second = open(runs, Assignments.NONE).orElseThrow();
        runs.receipts().receive(batch(second, 1, true, 1, 0), List.of());
        runs.receipts().reported(second.id());
        assertThat(store.entries).doesNotContainKey("last run");
        assertThat(open(runs, Assignments.NONE).orElseThrow().number()).isEqualTo(3);
    }

    @Test
    void aFailedRunSavesNothingAndTheNextIsItsRetry() {
        Run failed = open(runs, Assignments.NONE.withSet("$$Highest", "7")).orElseThrow();
        runs.reads().noteRead(failed.id(), "source", 1, Map.of("position", "far"));
        runs.noteLoading(failed.id(), "orders");
        runs.fail(failed.id(), "no table");
        runs.receipts().receive(batch(failed, 1, true, 1, 0), List.of());
        assertThat(open(runs, Assignments.NONE)).as("until the summary is out").isEmpty();
        runs.receipts().reported(failed.id());

        Run retry = open(runs, Assignments.NONE).orElseThrow();
        runs.receipts().receive(batch(retry, 1, true, 1, 0), List.of());

        assertThat(retry)
                .returns(Set.of("orders"), Run::partlyLoaded)
                .returns(failed.round().id(), run -> run.round().id())
                .returns(2L, Run::number);
        assertThat(store.entries).containsEntry("$$Highest", "1").doesNotContainKey("position");
    }

    @Test
    void anAssignmentLowersAMaxVariable() {
        store.entries = Map.of("format", "1", "$$highest", "1000");
        Run run = open(runs, Assignments.NONE.withSet("$$Highest", "0")).orElseThrow();

        runs.receipts().receive(batch(run, 1, true, 1, 0), List.of());

        assertThat(runs.receipts().unreported().getFirst().savedValues())
                .isEqualTo(Map.of("$$Highest", "1", "$$Rows", "101"));
    }

    @Test
    void ofTwoNodesOneOpensTheRun() {
        store.rival = () -> assertThat(open(runs(store, OptionalLong.empty()), Assignments.NONE))
                .isPresent();

        assertThat(open(runs, Assignments.NONE)).isEmpty();
    }

    @Test
    void aSourceFindsTheRunThatItsCrashCutOff() {
        Run run = open(runs, Assignments.NONE).orElseThrow();
        runs.reads().busyInstances(new SourceOnNode("source", "node 2"));
        assertThat(runs.find(run.id())).isPresent();

        runs.reads().busyInstances(SOURCE);

        assertThat(runs.receipts().unreported().getFirst().reason()).contains("interrupted");
    }

    @Test
    void onlySilenceWhileNiFiIsUpTimesARunOut() {
        Run run = open(runs, Assignments.NONE).orElseThrow();
        now = now.plus(Duration.ofMinutes(50));
        runs.progress(run.id());
        now = now.plus(Duration.ofMinutes(50));
        runs.receipts().review(List.of());
        now = now.plus(Duration.ofDays(1));
        Runs restarted = runs(store, OptionalLong.empty());
        restarted.receipts().review(List.of());
        assertThat(runs.find(run.id())).isPresent();

        now = now.plus(Duration.ofMinutes(61));
        restarted.receipts().review(List.of());

        assertThat(runs.receipts().unreported().getFirst().reason()).contains("Run Timeout", "batch 1");
    }

    @Test
    void errorsPastTheThresholdFailTheRun() {
        Runs strict = runs(store, OptionalLong.of(1));
        Run run = open(strict, Assignments.NONE).orElseThrow();
        strict.receipts().receive(batch(run, 1, false, 1, 0), List.of());
        assertThat(strict.receipts().unreported()).isEmpty();

        strict.receipts().receive(batch(run, 2, false, 1, 0), List.of());

        assertThat(strict.receipts().unreported().getFirst().reason()).contains("2 rows are in error");
    }

    @Test
    void stateThatCannotBeUnderstoodIsNeverAFreshStart() {
        store.entries = Map.of("format", "2", "$$Highest", "5");
        assertThatThrownBy(() -> open(runs, Assignments.NONE))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("format 2");

        store.entries = Map.of("format", "1", "history", "{oops");
        assertThatThrownBy(() -> open(runs, Assignments.NONE))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("damaged");

        store.entries = Map.of("format", "1", "$$Highest", "5x");
        assertThatThrownBy(() -> open(runs, Assignments.NONE)).hasMessageContaining("$$Highest");
    }

    @Test
    void anEntryTooLargeForNiFiIsNotWritten() {
        Run run = open(runs, Assignments.NONE).orElseThrow();

        assertThatThrownBy(() -> runs.reads().noteRead(run.id(), "source", 1, Map.of("big", "é".repeat(33_000))))
                .hasMessageContaining("limit");
        assertThat(store.entries.keySet()).noneMatch(key -> key.contains("big"));
    }
}
