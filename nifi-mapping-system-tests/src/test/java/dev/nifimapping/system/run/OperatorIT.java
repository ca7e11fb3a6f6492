package dev.nifimapping.system.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** SetVariables with no incoming connection, as an operator uses it. */
class OperatorIT {
    private static Load loadedInThreeRuns(Database database, Map<String, String> source) {
        Load.createTables(database, "ts INT PRIMARY KEY");
        Load load = Load.incremental(database, Map.of("$$Last", "variable integer", "$$Other", "variable integer"));
        load.source.set(source);
        for (int run = 1; run <= 3; run++) {
            database.execute("INSERT INTO src VALUES (" + run + "0), (" + run + "1)");
            load.run().succeeded();
        }
        return load;
    }

    /** Returns what was done, or why not. */
    private static String once(Load load, Map<String, String> properties) {
        MockStep step = load.mapping.add(new SetVariables(), properties);
        List<MockFlowFile> done = step.sink("success");
        List<MockFlowFile> failed = step.sink("failure");
        step.runOnce();
        return done.isEmpty()
                ? failed.getFirst().getAttribute("mapping.reason")
                : done.getFirst().getContent();
    }

    @DatabaseTest
    void aRewindLoadsRecentRunsAgainWithDefaultSettings(Database database) {
        Load load = loadedInThreeRuns(database, Map.of());
        database.execute("DELETE FROM tgt WHERE ts IN (21, 31)");

        assertThat(once(load, Map.of("Action", "Rewind", "Run Number", "9"))).contains("remembered: [1, 2, 3]");
        assertThat(once(load, Map.of("Action", "Rewind", "Run Number", "2"))).contains("was 31 and is now 11");

        assertThat(load.run().succeeded()).containsEntry("inserted", 2).doesNotContainKey("errors");
        assertThat(database.rows("SELECT COUNT(*) FROM tgt")).containsExactly("6");
        assertThat(load.run().isSilent()).isTrue();

        database.execute("DELETE FROM tgt WHERE ts = 10");
        once(load, Map.of("Action", "Rewind", "Run Number", "1"));
        assertThat(load.run().succeeded())
                .containsEntry("read", 6)
                .containsEntry("inserted", 1)
                .doesNotContainKey("errors");
        assertThat(load.run().isSilent()).isTrue();
    }

    @DatabaseTest(Engine.H2)
    void aWatermarkIsSetOrReset(Database database) {
        Load load = loadedInThreeRuns(database, Map.of());
        database.execute("INSERT INTO src VALUES 40, 50");

        once(load, Map.of("Action", "Set Saved Values", "Watermark", "45"));
        assertThat(load.run().succeeded()).containsEntry("read", 1);

        database.execute("DELETE FROM tgt");
        once(load, Map.of("Action", "Reset"));
        assertThat(load.run().succeeded()).containsEntry("inserted", 8);
    }

    @DatabaseTest(Engine.H2)
    void theRunThatIsOpenCannotUndoAChange(Database database) {
        Load load = loadedInThreeRuns(database, Map.of("Watermark Variable", "$$Last"));
        database.execute("INSERT INTO src VALUES 40", "DELETE FROM tgt WHERE ts > 25");
        load.source.trigger();

        once(load, Map.of("Action", "Set Saved Values", "Assignments", "SET $$Last = $$Last - 6\nSET $$Other = 5"));
        load.mapping.drain();
        load.ending.succeeded();
        assertThat(load.mapping.state()).containsEntry("$$Last", "25").containsEntry("$$Other", "5");

        assertThat(load.run().succeeded()).containsEntry("inserted", 2);
        assertThat(load.mapping.state()).containsEntry("$$Last", "40").containsEntry("run 5 replaced $$Last", "25");
        assertThat(load.mapping.state().keySet()).noneMatch(key -> key.contains("operator"));
        assertThat(once(load, Map.of("Action", "Reset", "Variables", "$$other")))
                .isEqualTo("$$Other was 5 and is now not saved");
    }

    @DatabaseTest(Engine.H2)
    void anAbortedRunSavesNothingAndTheNextCatchesUp(Database database) {
        Load load = loadedInThreeRuns(database, Map.of("Watermark Variable", "$$Last"));
        assertThat(once(load, Map.of("Action", "Abort Run"))).contains("No run is open");
        database.execute("INSERT INTO src VALUES 40");
        load.source.trigger();

        assertThat(once(load, Map.of("Action", "Abort Run"))).isEqualTo("Aborted run 4");
        load.mapping.drain();

        assertThat(load.ending.failed()).contains("operator");
        assertThat(load.mapping.state()).containsEntry("$$Last", "31");
        assertThat(load.mapping.state().get("run 4")).startsWith("FAILED");
        assertThat(load.run().succeeded()).containsEntry("inserted", 1);
    }

    @DatabaseTest(Engine.H2)
    void startingAndStoppingTheGroupChangesNothing(Database database) {
        Load load = loadedInThreeRuns(database, Map.of("Watermark Variable", "$$Last"));
        MockStep step = load.mapping.add(
                new SetVariables(), Map.of("Action", "Set Saved Values", "Assignments", "SET $$Last = $$Last - 1"));

        step.trigger();
        step.runner().run(1, true, false);

        assertThat(load.mapping.state()).containsEntry("$$Last", "31");
        assertThat(step.bulletins()).singleElement().asString().contains("choose Run Once");

        step.runOnce();
        step.runOnce();
        assertThat(load.mapping.state()).containsEntry("$$Last", "29");
    }

    @DatabaseTest(Engine.H2)
    void viewStateShowsTheAgeOfTheWatermark(Database database) {
        Load.createTables(database, "ts DATETIME");
        database.execute("INSERT INTO src VALUES (LOCALTIMESTAMP - INTERVAL '77' HOUR)");
        Load load = Load.incremental(database, Map.of("$$Last", "variable datetime"));
        load.source.set(Map.of("Watermark Variable", "$$Last"));
        load.run().succeeded();

        assertThat(load.mapping.state().get("age of $$Last")).startsWith("3 d");
        assertThat(load.mapping.state().get("run 1")).matches("SUCCEEDED \\S+ 1 read, 1 inserted");
    }

    @DatabaseTest(Engine.H2)
    void anImportThatDoesNotSuitChangesNothing(Database database) {
        Load load = loadedInThreeRuns(database, Map.of("Watermark Variable", "$$Last"));
        Map<String, String> before = load.mapping.state();

        Map.of(
                        "{\"format\":1,\"instances\":{\"\":{\"$$Last\":\"1\"},\"b\":{\"$$Lost\":\"1\"}}}",
                        "$$Lost is not declared",
                        "{\"format\":1,\"instances\":{\"\":{\"$$Last\":\"x\"}}}",
                        "$$Last cannot be 'x'",
                        "{\"format\":2,\"instances\":{}}",
                        "format 2",
                        "{\"format\":1}",
                        "not an export",
                        "Last=1",
                        "not an export")
                .forEach((json, message) -> assertThat(
                                once(load, Map.of("Action", "Import Saved Values", "Saved Values", json)))
                        .contains(message));

        assertThat(load.mapping.state()).isEqualTo(before);
    }

    @DatabaseTest(Engine.H2)
    void aNewInstanceIsRefusedWhileTheOthersStillHaveRoom(Database database) {
        Load.createTables(database, "id INT");
        Load load = Load.query(database, Map.of("$$Note", "variable string"), "SELECT 1 AS id");
        load.source.set(Map.of("Instance Name", "${tenant}"));
        List<MockFlowFile> refused = load.source.sink("failure");
        int tenants = 0;
        while (refused.isEmpty()) {
            load.trigger(load.source, Map.of("tenant", "t" + ++tenants, "mapping.set.Note", "x".repeat(25_000)));
            assertThat(tenants).isLessThan(30);
        }

        assertThat(refused.getFirst().getAttribute("mapping.reason")).contains("Spread its instances");
        load.trigger(load.source, Map.of("tenant", "t1"));
        assertThat(load.mapping.state().get("[t1] run 2")).startsWith("SUCCEEDED");
    }
}
