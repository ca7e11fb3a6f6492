package dev.nifimapping.system.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.flow.MappingProcessor;
import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;

/** A run succeeds only when all of it has reached the end, whatever the shape of the flow. */
class BranchesIT {
    private Load load;

    @BeforeEach
    void createLoad(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute("CREATE TABLE audit (id INT, ts INT)", Load.series("src", 1, 200, n -> n + ", " + n));
        load = Load.incremental(database, Map.of("$$Last", "variable integer", "$$Rows", "variable integer count"));
        load.source.set(Map.of("Watermark Variable", "$$Last", "Rows Per Batch", "50"));
    }

    private MockStep secondTarget() {
        MockStep audit = load.mapping.add("Audit", new DataDrivenTarget(), Map.of("Table Name", "audit"));
        load.strategy.connect("success", audit).connect("success", load.ending.step());
        return audit;
    }

    @DatabaseTest(Engine.H2)
    void aStoppedTargetHoldsTheRunAndSharedStepsCountOnce() {
        MockStep audit = secondTarget();
        load.ending.step().set(Map.of("Targets", "DataDrivenTarget, Audit"));
        load.flagging("SETCOUNTVARIABLE($$Rows) * 0");
        audit.setStopped(true);
        assertThat(load.run().isSilent()).isTrue();
        assertThat(load.mapping.state()).doesNotContainKey("$$Last");

        audit.setStopped(false);
        load.mapping.drain();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 200, "inserted", 400));
        assertThat(load.mapping.state()).containsEntry("$$Last", "200").containsEntry("$$Rows", "200");
    }

    @DatabaseTest(Engine.H2)
    void aTargetThatIsNotListedFailsTheRunEvenIfItNeverStarted() {
        secondTarget().setStopped(true);

        assertThat(load.run().failed()).contains("Targets property");
        assertThat(load.mapping.state()).doesNotContainKey("$$Last");
    }

    @DatabaseTest(Engine.H2)
    void sourcesBehindStartRunShareOneRun() {
        MockStep start = load.mapping.add(new StartRun(), Map.of());
        MockStep other = load.mapping.add(new ParameterizedSourceQualifier(), Map.of("SQL Query", "SELECT 0 AS id"));
        start.connect("success", load.source);
        start.connect("success", other).connect("success", load.strategy);
        other.setStopped(true);
        start.enqueue(new byte[0], Map.of());
        load.mapping.drain();
        assertThat(load.ending.isSilent()).isTrue();

        other.setStopped(false);
        load.mapping.drain();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 201, "inserted", 201));
    }

    @DatabaseTest(Engine.H2)
    void aFileFromAFailedRunGetsANewRun() {
        List<MockFlowFile> files = load.source.sink("success");
        load.run().succeeded();
        ((MappingProcessor) load.source.runner().getProcessor()).leaveMapping();
        MockStep start = load.mapping.add(new StartRun(), Map.of());
        start.connect("success", load.strategy);
        List<MockFlowFile> failed =
                load.target.set(Map.of("Table Name", "missing")).sink("failure");
        start.enqueue(files.getFirst());
        load.mapping.drain();
        load.ending.failed();

        load.target.set(Map.of("Table Name", "audit"));
        start.enqueue(failed.getFirst());
        load.mapping.drain();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 50, "inserted", 50));
    }

    @DatabaseTest(Engine.H2)
    void aNamedBranchOfStockProcessorsIsAwaitedAlsoWhereItJoinsATarget() {
        List<MockFlowFile> heldUp = load.source.sink("success");
        load.ending.step().set(Map.of("Targets", "DataDrivenTarget, enriched"));

        assertThat(load.run().isSilent()).isTrue();

        for (MockFlowFile batch : heldUp) {
            Map<String, String> named = new HashMap<>(batch.getAttributes());
            named.put("mapping.target", "enriched");
            load.strategy.enqueue(batch.toByteArray(), named);
        }
        load.mapping.drain();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 200, "inserted", 400));
    }

    @DatabaseTest(Engine.H2)
    void aSplitBatchFailsTheRun(Database database) {
        List<MockFlowFile> batches = load.source.sink("success");
        load.source.trigger();
        load.strategy.emptyQueue();
        Map<String, String> fragment = new HashMap<>(batches.getFirst().getAttributes());
        fragment.putAll(Map.of("fragment.identifier", "f", "fragment.count", "2"));

        load.strategy.enqueue(batches.getFirst().toByteArray(), fragment);
        load.mapping.drain();

        assertThat(load.ending.failed()).contains("split", "one FlowFile for each");
        assertThat(database.rows("SELECT * FROM tgt")).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void aRunFailsIfMostOfItsRowsAreErrors() {
        load.strategy.sink("rejected");
        assertThat(load.flagging("IIF(id <= 101, 1 / 0)").run().failed()).contains("101 of the 200 rows");
        assertThat(load.mapping.state()).doesNotContainKey("$$Last");
    }

    @DatabaseTest(Engine.H2)
    void rowsFlaggedForRejectAreNoErrors() {
        assertThat(load.flagging("DD_REJECT").run().succeeded()).isEqualTo(Map.of("read", 200, "rejected", 200));
    }
}
