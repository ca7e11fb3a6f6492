package dev.nifimapping.system.source;

import static dev.nifimapping.system.mock.Load.COUNTS;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.FlowFile;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Verification;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;

/** The sources in a real NiFi, whose sessions and pools are stricter than the mock's. */
@ExtendWith(SharedNiFi.class)
class SourcesInNiFiIT {
    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void anOuterJoinIsVerifiedReadInMorePartitionsThanThePoolHasAndThenDeleted(ProcessGroup group, Database database) {
        database.execute(
                "CREATE TABLE src (id INT, state CHAR(2))",
                "CREATE TABLE states (code CHAR(2), name VARCHAR(20))",
                "CREATE TABLE tgt (id INT, place VARCHAR(20))",
                "INSERT INTO states VALUES ('MD', 'Maryland')",
                Load.series("src", 1, 3000, n -> n + ", '" + (n % 3 == 0 ? "MD" : n % 3 == 1 ? "VA" : "DC") + "'"));
        RealFlow flow = new RealFlow(group, database, Map.of("$$Skip", "parameter string = DC"));
        Processor source = flow.step(
                "ParameterizedSourceQualifier",
                Map.of(
                        "Table Name",
                        "src",
                        "Joined Tables",
                        "states",
                        "User Defined Join",
                        "{ SRC LEFT OUTER JOIN STATES ON SRC.STATE = STATES.CODE }",
                        "Source Filter",
                        "SRC.STATE <> '$$Skip' WITH UR",
                        "Columns",
                        "id, name AS place string(10)",
                        "Partition Column",
                        "id",
                        "Number Of Partitions",
                        "12",
                        "Rows Per Batch",
                        "100",
                        "Post SQL",
                        "DELETE FROM src WHERE id IN (SELECT id FROM tgt)"));
        Queue summaries = flow.end(source, "success", Map.of());
        group.enableServices();
        assertThat(source.verify())
                .allMatch(line -> line.outcome() == Verification.Outcome.SUCCESSFUL)
                .anyMatch(line -> line.explanation().contains("<> 'DC'"));

        group.start();

        assertThat(summaries.take().attributes()).containsEntry("mapping.status", "SUCCEEDED");
        assertThat(database.rows("SELECT count(*), count(DISTINCT id), count(place) FROM tgt"))
                .containsExactly("2000|2000|1000");
        assertThat(database.rows("SELECT DISTINCT state FROM src")).containsExactly("DC");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void repeatableOutputIsLoadedWhileItIsReadAndItsTriggerOutlivesALostConnection(
            ProcessGroup group, Database database) throws SQLException {
        Load.createTables(database, "id INT");
        RealFlow flow = new RealFlow(group, database, Map.of());
        Processor trigger = group.addProcessor("GenerateFlowFile", Map.of());
        trigger.scheduleEvery(Duration.ofHours(1));
        Processor source = flow.step(
                "ParameterizedSourceQualifier",
                Map.of(
                        "SQL Query",
                                "SELECT n AS id FROM generate_series(1, 500) n WHERE n <> 450 OR pg_advisory_xact_lock(n)::text = ''",
                        "Output Is Deterministic", "true",
                        "Output Is Repeatable", "true",
                        "Rows Per Batch", "50"));
        source.scheduleEvery(Duration.ZERO);
        trigger.connect("success", source);
        Queue summaries;
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            statement.execute("SELECT pg_advisory_lock(450)");
            summaries = flow.start(source, "success", Map.of());
            group.await(
                    "the first rows", () -> database.rows("SELECT id FROM tgt").size() == 300);
            group.await(
                    "the read to be cut off at the lock",
                    () -> !database.rows(
                                    "SELECT pg_terminate_backend(pid, 60000) FROM pg_locks WHERE NOT granted AND objid = 450")
                            .isEmpty());
        }

        List<FlowFile> runs = summaries.await(2).stream()
                .sorted(comparing(summary -> summary.attribute("mapping.run.number")))
                .toList();
        assertThat(runs).hasSize(2);
        assertThat(runs.getFirst().attribute("mapping.reason")).contains("the read broke off");
        assertThat(runs.getLast().attributes()).containsEntry("mapping.rows.skipped", "300");
        assertThat(database.rows(COUNTS)).containsExactly("500|500");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aCopyCatchesUpInRunsAndFollowsUpdatesAndDeletes(ProcessGroup group, Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, created INT, modified INT");
        database.execute(Load.series("src", 1, 100, n -> n + ", " + n + ", NULL"));
        RealFlow flow = new RealFlow(group, database, Map.of());
        Processor source = flow.step(
                "IncrementalExtract",
                Map.of(
                        "Table Name", "src",
                        "Cursor Column", "COALESCE(modified, created)",
                        "Rows Per Run", "60",
                        "Detect Deletes In", "tgt"));
        source.scheduleEvery(Duration.ofMillis(200));
        Processor strategy = flow.step("UpdateStrategy", Map.of("Update Strategy Expression", "DD_UPDATE"));
        strategy.autoTerminate("rejected", "failure");
        source.connect("success", strategy);
        Queue summaries = flow.start(strategy, "success", Map.of());
        assertThat(summaries.await(2))
                .map(summary ->
                        summary.attribute("mapping.run.number") + ": " + summary.attribute("mapping.rows.inserted"))
                .containsExactlyInAnyOrder("1: 60", "2: 40");

        database.execute("DELETE FROM src WHERE id IN (5, 100)", "UPDATE src SET modified = 101 WHERE id = 7");

        group.await(
                "the copy to agree",
                () -> database.rows("SELECT * FROM tgt ORDER BY id")
                        .equals(database.rows("SELECT * FROM src ORDER BY id")));
    }
}
