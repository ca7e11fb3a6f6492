package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.MappingLookup;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** Which reads of IncrementalExtract release batches before their end. It shows in what a broken read leaves. */
class StreamingIT {
    private static Load load(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts INT");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Rows Per Batch", "10", "Columns", "id decimal(4,0), ts"));
        return load;
    }

    /** Reads 25 new rows, and then one that does not fit its type. */
    private static List<MockFlowFile> breakRead(Load load, Database database) {
        database.execute(Load.series("src", 1, 25, n -> n + ", " + n), "INSERT INTO src VALUES (10000, 26)");
        List<MockFlowFile> batches = load.source.sink("success");
        assertThat(load.run().failed()).contains("does not suit its type");
        return batches;
    }

    @DatabaseTest(Engine.H2)
    void fullBatchesLeaveAtOnceAndNoneAgainAfterABrokenRead(Database database) {
        Load load = load(database);
        List<MockFlowFile> batches = breakRead(load, database);
        assertThat(Rows.of(batches, "id")).hasSize(20);

        assertThat(load.run().failed()).contains("does not suit its type");
        database.execute("DELETE FROM src WHERE id > 25");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 5, "inserted", 5));
        assertThat(batches).map(batch -> batch.getAttribute("record.count")).containsExactly("10", "10", "5");
    }

    @DatabaseTest(Engine.H2)
    void theBatchesOfALargeTieLeaveTogetherAtItsEnd(Database database) {
        Load load = load(database);
        database.execute(Load.series("src", 101, 113, n -> n + ", 0"));

        assertThat(breakRead(load, database))
                .map(batch -> batch.getAttribute("record.count"))
                .containsExactly("10", "3", "10", "10");
    }

    @DatabaseTest(Engine.H2)
    void changesWaitForTheDeletionsThatGoBeforeThem(Database database) {
        Load load = load(database);
        load.source.set(Map.of("Detect Deletes In", "tgt"));
        assertThat(breakRead(load, database)).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void nothingLeavesEarlyForAStockProcessorAsTarget(Database database) {
        Load load = load(database);
        load.ending.step().set(Map.of("Targets", "DataDrivenTarget, mail"));
        assertThat(breakRead(load, database)).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void nothingLeavesEarlyInAMappingWithALookup(Database database) {
        Load load = load(database);
        load.mapping.add(
                new MappingLookup(),
                Map.of("Table Name", "tgt", "Lookup Condition", "id = id", "Return Columns", "ts AS known"));
        assertThat(breakRead(load, database)).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void nothingLeavesEarlyWhileALargeTieMayHaveToBeReadAgain(Database database) {
        Load load = load(database);
        load.source.set(Map.of("Rows Per Batch", "2000"));
        database.execute(Load.series("src", 1000, 2500, n -> n + ", 0"));
        load.run().succeeded();
        load.source.set(Map.of("Rows Per Batch", "10"));
        assertThat(breakRead(load, database)).isEmpty();
    }
}
