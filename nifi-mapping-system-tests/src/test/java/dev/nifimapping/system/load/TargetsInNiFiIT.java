package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Verification;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.OtherDatabases;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;

/** One MariaDB table feeds a copy and a Type 2 dimension in PostgreSQL, over three runs with bad rows in each. */
@ExtendWith(SharedNiFi.class)
class TargetsInNiFiIT {
    private static final String COPY = "SELECT id, name, credit FROM copy ORDER BY id";
    private static final String HISTORY =
            "SELECT id, name, credit, EXTRACT(DAY FROM began), EXTRACT(DAY FROM ended), live FROM dim ORDER BY id, sk";

    private Database source;
    private Queue summaries;

    @DatabaseTest(Engine.POSTGRESQL)
    void aCopyAndADimensionAreRightAfterEachRun(ProcessGroup group, Database warehouse, OtherDatabases others) {
        source = others.on(Engine.MARIADB);
        source.execute("CREATE TABLE src (id INT UNSIGNED PRIMARY KEY, name VARCHAR(20), credit DECIMAL(8,2),"
                + " gone BOOLEAN, changed DATETIME(6))");
        String columns = "name VARCHAR(5) NOT NULL, credit NUMERIC(8,2) CHECK (credit >= 0)";
        warehouse.execute(
                "CREATE TABLE copy (id INT PRIMARY KEY, " + columns + ")",
                "CREATE TABLE dim (sk SERIAL PRIMARY KEY, id INT, " + columns
                        + ", began TIMESTAMP, ended TIMESTAMP, live BOOLEAN)",
                "CREATE UNIQUE INDEX ON dim (id) WHERE live",
                "CREATE TABLE audit (copied INT)");
        RealFlow flow = new RealFlow(group, warehouse, Map.of());
        Processor extract = flow.step(
                "IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "changed", "Rows Per Batch", "2"));
        extract.set(Map.of(
                "Database Connection Pooling Service",
                group.addConnectionPool(source).id()));
        extract.scheduleEvery(Duration.ofMillis(300));
        Processor strategy =
                flow.step("UpdateStrategy", Map.of("Update Strategy Expression", "IIF(gone, DD_DELETE, DD_UPDATE)"));
        Processor copy = flow.step(
                "DataDrivenTarget",
                Map.of(
                        "Table Name", "copy",
                        "Excluded Fields", "gone, changed",
                        "Post SQL", "INSERT INTO audit SELECT count(*) FROM copy"));
        Processor dimension = flow.step(
                "SlowlyChangingDimension",
                Map.of(
                        "Table Name", "dim",
                        "Natural Key", "id",
                        "Type 1 Columns", "name",
                        "Begin Date Column", "began",
                        "End Date Column", "ended",
                        "Current Flag Column", "live",
                        "Effective Date Field", "changed",
                        "Excluded Fields", "gone"));
        Processor complete = flow.step("CompleteRun", Map.of("Targets", copy.id() + "," + dimension.id()));
        extract.connect("success", strategy);
        strategy.sink("rejected");
        for (Processor target : List.of(copy, dimension)) {
            strategy.connect("success", target);
            target.connect("success", complete);
        }
        List<Queue> rejected = List.of(copy.sink("rejected"), dimension.sink("rejected"));
        Queue rejectFiles = copy.sink("reject file");
        summaries = complete.sink("success");
        complete.autoTerminate("failure");
        group.enableServices();
        assertThat(Stream.of(extract, strategy, copy, dimension).flatMap(step -> step.verify().stream()))
                .noneMatch(check -> check.outcome() == Verification.Outcome.FAILED)
                .anyMatch(check -> check.explanation().contains("changed -> began"));
        group.start();

        run(
                1,
                "1, 'Ada', 10, 0",
                "2, 'Bo', 20, 0",
                "3, 'Too long', 30, 0",
                "4, 'Di', 40, 0",
                "4000000000, 'Big', 1, 0");
        assertThat(warehouse.rows(COPY)).containsExactly("1|Ada|10.00", "2|Bo|20.00", "4|Di|40.00");

        run(2, "1, 'Ada', 11, 0", "2, 'Bo', -1, 0", "3, 'Cy', 30, 0", "4, 'Di', 40, 1");
        assertThat(warehouse.rows(COPY)).containsExactly("1|Ada|11.00", "2|Bo|20.00", "3|Cy|30.00");

        run(3, "1, 'Eve', 11, 0", "2, 'Bo', 22, 0", "4, 'Di', 40, 0", "5, NULL, 50, 0");
        assertThat(warehouse.rows(COPY)).containsExactly("1|Eve|11.00", "2|Bo|22.00", "3|Cy|30.00", "4|Di|40.00");
        assertThat(warehouse.rows(HISTORY))
                .containsExactly(
                        "1|Eve|10.00|1|2|f",
                        "1|Eve|11.00|2|NULL|t",
                        "2|Bo|20.00|1|3|f",
                        "2|Bo|22.00|3|NULL|t",
                        "3|Cy|30.00|2|NULL|t",
                        "4|Di|40.00|1|2|f",
                        "4|Di|40.00|3|NULL|t");
        assertThat(warehouse.rows("SELECT copied FROM audit")).containsExactly("3", "3", "4");
        assertThat(rejected)
                .allSatisfy(queue -> assertThat(queue.list())
                        .flatMap(rows -> Rows.of(rows.content(), "id", "_reject_sqlstate", "_reject_column"))
                        .containsExactlyInAnyOrder(
                                "3|NULL|name", "4000000000|NULL|id", "2|23514|NULL", "5|23502|name"));
        assertThat(rejectFiles.list()).anyMatch(file -> file.text().equals("1,D,5,D,,N,50.00,D\n"));
    }

    private void run(int day, String... rows) {
        source.execute(Load.series("src", 0, rows.length - 1, n -> rows[n] + ", '2024-01-0" + day + "'")
                .replaceFirst("INSERT", "REPLACE"));
        assertThat(summaries.take().attribute("mapping.rows.read")).isEqualTo(Integer.toString(rows.length));
    }
}
