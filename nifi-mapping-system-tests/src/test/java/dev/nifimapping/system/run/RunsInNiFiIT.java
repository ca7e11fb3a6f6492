package dev.nifimapping.system.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.faults.Gate;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.nifi.NiFi;
import dev.nifimapping.system.nifi.NiFiOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;

/** What only the real framework can show: crashes, memory, and its own handling of properties and validation. */
@ExtendWith(SharedNiFi.class)
class RunsInNiFiIT {
    @DatabaseTest(Engine.POSTGRESQL)
    void aKillInTheMiddleOfALoadLosesAndRepeatsNothing(NiFi nifi, ProcessGroup group, Database database)
            throws SQLException {
        Load.createTables(database, "id INT, ts INT");
        database.execute(
                "INSERT INTO src SELECT n, n FROM generate_series(1, 3000) n",
                // The commit of the tenth batch waits at the gate, so it ends after NiFi has died.
                """
                CREATE FUNCTION defer() RETURNS trigger LANGUAGE plpgsql AS
                  'BEGIN SET CONSTRAINTS ALL DEFERRED; RETURN NEW; END'""",
                "CREATE TRIGGER defer BEFORE INSERT ON tgt FOR EACH ROW EXECUTE FUNCTION defer()");
        RealFlow flow = new RealFlow(group, database, Map.of());
        Processor source = flow.step(
                "IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "ts", "Rows Per Batch", "100"));
        Queue summaries;
        try (Gate gate = new Gate(database)) {
            database.execute("CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON tgt INITIALLY DEFERRED FOR EACH ROW"
                    + " WHEN (NEW.id = 1000) EXECUTE FUNCTION at_gate()");
            summaries = flow.start(source, "success", Map.of());
            nifi.awaitFlowSaved();
            gate.awaitWaiting(1);
            nifi.kill();
        }
        nifi.start();

        assertThat(summaries.take().attributes())
                .containsEntry("mapping.status", "SUCCEEDED")
                .containsEntry("mapping.rows.inserted", "3000");
        assertThat(database.rows("SELECT count(*), count(DISTINCT id) FROM tgt"))
                .containsExactly("3000|3000");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aKillInTheMiddleOfAReadFailsThatRunAndTheNextSucceeds(NiFi nifi, ProcessGroup group, Database database)
            throws SQLException {
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES (1), (2)");
        RealFlow flow = new RealFlow(group, database, Map.of());
        Processor source = flow.step("IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "id"));
        source.scheduleEvery(Duration.ofSeconds(1));
        Queue summaries;
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("LOCK TABLE src");
            summaries = flow.start(source, "success", Map.of());
            group.await("the run to open", () -> flow.mapping.state().containsKey("open run"));
            nifi.awaitFlowSaved();
            nifi.kill();
        }

        nifi.start();

        assertThat(summaries.await(2))
                .map(summary -> summary.attribute("mapping.run.number") + " " + summary.attribute("mapping.status"))
                .containsExactlyInAnyOrder("1 FAILED", "2 SUCCEEDED");
        assertThat(database.rows("SELECT id FROM tgt ORDER BY id")).containsExactly("1", "2");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aLoadLargerThanTheHeapStreams(Database database) {
        String numbers = database.engine() == Engine.MARIADB ? "seq_1_to_600" : "generate_series(1, 600) seq";
        Load.createTables(
                database, "id INT PRIMARY KEY, body " + (database.engine() == Engine.MARIADB ? "LONGTEXT" : "TEXT"));
        try (NiFi small = NiFi.launch(NiFiOptions.defaults().withHeap("320m"))) {
            RealFlow flow = new RealFlow(small.root(), database, Map.of());
            Processor source = flow.step(
                    "ParameterizedSourceQualifier",
                    Map.of("SQL Query", "SELECT seq AS id, REPEAT('x', 1000000) AS body FROM " + numbers));
            source.scheduleEvery(Duration.ofHours(1));

            assertThat(flow.start(source, "success", Map.of()).take().attributes())
                    .containsEntry("mapping.rows.inserted", "600");
        }
        assertThat(database.rows("SELECT SUM(LENGTH(body)) FROM tgt")).containsExactly("600000000");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void dollarsSurviveFromSetVariablesToTheSavedValue(ProcessGroup group, Database database) {
        Load.createTables(database, "id INT, state VARCHAR(9), ts TIMESTAMP");
        database.execute(
                "INSERT INTO src VALUES (1, 'O''X', '2024-01-01'), (2, 'MD', '2024-01-02'), (3, 'O''X', '2999-01-01')");
        RealFlow flow =
                new RealFlow(group, database, Map.of("$$State", "parameter string", "$$Last", "variable datetime max"));
        Processor trigger = group.addProcessor("GenerateFlowFile", Map.of("state", "O'X"));
        trigger.scheduleEvery(Duration.ofHours(1));
        Processor assign =
                flow.step("SetVariables", Map.of("Assignments", "SET $$State = &state\nDEFAULT $$State = 'MD'"));
        Processor source = flow.step(
                "ParameterizedSourceQualifier",
                Map.of("Table Name", "src", "Source Filter", "state = '$$State' AND ts < '$$$SessStartTime'"));
        source.scheduleEvery(Duration.ZERO);
        Processor strategy = flow.step(
                "UpdateStrategy",
                Map.of("Update Strategy Expression", "IIF(ISNULL(SETMAXVARIABLE($$Lst, ts)), DD_REJECT)"));
        strategy.sink("rejected");
        trigger.connect("success", assign);
        assign.connect("success", source);
        source.connect("success", strategy);
        group.enableServices();
        group.await(
                "the mistake to show",
                () -> strategy.validationErrors()
                        .toString()
                        .contains("line 1, column 27: $$Lst is not declared; write $$Last"));
        strategy.set(Map.of("Update Strategy Expression", "IIF(ISNULL(SETMAXVARIABLE($$Last, ts)), DD_REJECT)"));

        flow.start(strategy, "success", Map.of()).await(1);

        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("1");
        assertThat(flow.mapping.state()).containsEntry("$$Last", "2024-01-01 00:00:00");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRunWaitsForABatchThatOnlyAStoppedProcessorsQueueShows(ProcessGroup group, Database database) {
        Load.createTables(database, "id INT");
        database.execute("CREATE TABLE audit (id INT)", "INSERT INTO src VALUES (1)");
        RealFlow flow = new RealFlow(group, database, Map.of());
        Processor source = flow.step("IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "id"));
        Processor early = flow.step("UpdateStrategy", Map.of("Update Strategy Expression", "DD_INSERT"));
        Processor late = flow.step("UpdateStrategy", Map.of("Update Strategy Expression", "DD_INSERT"));
        Processor main = flow.step("DataDrivenTarget", Map.of("Table Name", "tgt"));
        Processor audit = flow.step("DataDrivenTarget", Map.of("Table Name", "audit"));
        Processor complete = flow.step("CompleteRun", Map.of("Targets", main.id() + "," + audit.id()));
        for (Processor strategy : List.of(early, late)) {
            source.connect("success", strategy);
            List.of(main, audit).forEach(target -> strategy.connect("success", target));
        }
        List.of(main, audit).forEach(target -> target.connect("success", complete));
        List.of(early, late, main, audit).forEach(step -> step.sink("rejected"));
        complete.autoTerminate("failure");
        Queue summaries = complete.sink("success");
        group.enableServices();
        List.of(source, early, audit, late).forEach(Processor::runOnce);
        List.of(main, complete).forEach(Processor::start);
        group.await(
                "the queued batch to be noticed",
                () -> flow.mapping.state().toString().contains("still queued"));

        audit.start();

        assertThat(summaries.take().attribute("mapping.rows.inserted")).isEqualTo("4");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aReadThatOutlastsTheRunTimeoutIsNotTimedOut(ProcessGroup group, Database database) {
        Load.createTables(database, "id INT, body TEXT");
        // The server sends a row at once only if it fills its buffer.
        RealFlow flow = new RealFlow(group, database, Map.of("Run Timeout", "5 sec"));
        Processor source = flow.step(
                "ParameterizedSourceQualifier",
                Map.of(
                        "SQL Query",
                        "SELECT n AS id, repeat('x', 20000) || pg_sleep(0.5) AS body FROM generate_series(1, 14) n"));

        assertThat(flow.start(source, "success", Map.of()).take().attribute("mapping.status"))
                .isEqualTo("SUCCEEDED");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aSecondTargetThatWasNeverStartedKeepsTheWatermarkStill(ProcessGroup group, Database database) {
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES (1)");
        RealFlow flow = new RealFlow(group, database, Map.of("$$Last", "variable integer"));
        Processor source = flow.step(
                "IncrementalExtract",
                Map.of("Table Name", "src", "Cursor Column", "id", "Watermark Variable", "$$Last"));
        Processor first = flow.step("DataDrivenTarget", Map.of("Table Name", "tgt"));
        Processor second = flow.step("DataDrivenTarget", Map.of("Table Name", "other"));
        Processor complete = flow.step("CompleteRun", Map.of());
        for (Processor target : List.of(first, second)) {
            source.connect("success", target);
            target.connect("success", complete);
            target.sink("rejected");
        }
        complete.autoTerminate("success");
        Queue failures = complete.sink("failure");

        group.enableServices();
        List.of(complete, first, source).forEach(Processor::start);

        assertThat(failures.take().attribute("mapping.reason")).contains(second.id(), "Targets");
        assertThat(flow.mapping.state()).doesNotContainKey("$$Last");
    }
}
