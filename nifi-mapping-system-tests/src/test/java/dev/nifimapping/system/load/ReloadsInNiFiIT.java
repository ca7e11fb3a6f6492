package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.RealLoad;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;

/** The same rows come again in a real NiFi, after a failed run or a successful one. */
@ExtendWith(SharedNiFi.class)
class ReloadsInNiFiIT {
    private static final String DIMENSION = "SlowlyChangingDimension";
    private static final Map<String, String> VERSIONED = Map.of(
            "Table Name",
            "dim",
            "Natural Key",
            "code",
            "Begin Date Column",
            "began",
            "End Date Column",
            "ended",
            "Current Flag Column",
            "live");

    @DatabaseTest(Engine.POSTGRESQL)
    void theRunAfterAFailedOneLeavesEveryKindOfTableRight(ProcessGroup group, Database database) {
        database.execute(
                "CREATE TABLE src AS SELECT n AS id, 'a' AS code, n AS salary FROM generate_series(1, 6) n",
                "CREATE TABLE keyless (id INT, code TEXT, salary INT)",
                "CREATE TABLE keyed (id INT PRIMARY KEY, code TEXT, salary INT)",
                "CREATE TABLE coupled (id INT PRIMARY KEY, code TEXT, salary INT UNIQUE)",
                "CREATE TABLE dim (sk SERIAL PRIMARY KEY, id INT, code TEXT, salary INT, began DATE, ended DATE, live BOOLEAN)",
                "CREATE TABLE picky (id INT CONSTRAINT picky CHECK (id <> 4), code TEXT, salary INT)");
        RealFlow flow = new RealFlow(group, database, Map.of("Error Threshold", "0"));
        RealLoad load = new RealLoad(
                flow,
                "ParameterizedSourceQualifier",
                Map.of("SQL Query", "SELECT * FROM src ORDER BY id", "Rows Per Batch", "2"));
        // In a row, so that all have loaded the second batch when the last one fails the run.
        Processor last = load.target(load.source, DIMENSION, VERSIONED);
        List<String> tables = List.of("keyless", "keyed", "coupled", "picky");
        for (String table : tables) {
            last = load.target(last, "DataDrivenTarget", Map.of("Table Name", table));
        }
        load.start();

        assertThat(load.fails(Map.of())).contains("Error Threshold");
        assertThat(database.rows("SELECT id FROM keyless")).contains("1", "2", "3", "4");
        database.execute("ALTER TABLE picky DROP CONSTRAINT picky");
        assertThat(load.succeeds(Map.of())).containsKey("skipped").doesNotContainKey("errors");
        assertThat(Stream.concat(tables.stream(), Stream.of("dim")))
                .allSatisfy(table -> assertThat(database.rows("SELECT id FROM " + table + " ORDER BY id"))
                        .as(table)
                        .isEqualTo(SixRows.ALL));
    }

    @DatabaseTest(Engine.MARIADB)
    void aDimensionTakesItsDatesFromVariablesAndKnowsAReplay(ProcessGroup group, Database database) {
        database.execute(
                "CREATE TABLE src (seq SERIAL, op INT, code VARCHAR(9), name VARCHAR(5), salary INT)",
                DimensionLoad.dimensionTable("dim", ""),
                "INSERT INTO src (op, code, name, salary) VALUES (0, 'a', 'x', 1), (0, 'b', 'y', 1), (1, 'a', 'x', 2), (2, 'b', 'y', 1)");
        RealLoad load = new RealLoad(
                new RealFlow(group, database, Map.of()),
                "ParameterizedSourceQualifier",
                Map.of("SQL Query", "SELECT op, code, name, salary FROM src ORDER BY seq"));
        Processor strategy = load.step(load.source, "UpdateStrategy", Map.of("Update Strategy Expression", "op"));
        load.target(strategy, DIMENSION, VERSIONED).set(Map.of("Type 1 Columns", "name", "Excluded Fields", "op"));
        load.start();

        load.succeeds(Map.of("mapping.global.CM__SCDATE", "20240101", "mapping.global.CM__SCDEADT", "99991231"));
        assertThat(load.succeeds(Map.of("mapping.global.CM__SCDATE", "20240102")))
                .isEqualTo(Map.of("read", 4, "unchanged", 4));
        database.execute(
                "DELETE FROM src",
                "INSERT INTO src (op, code, name, salary) VALUES (1, 'a', 'z', 3), (0, 'b', 'y', 1)");
        load.succeeds(Map.of("mapping.global.CM__SCDATE", "20240201", "mapping.global.CM__SCDEIDT", "20240131"));
        assertThat(database.rows(DimensionLoad.VERSIONS))
                .containsExactly(
                        "a|z|1|2024-01-01|2024-01-01|N",
                        "a|z|2|2024-01-01|2024-01-31|N",
                        "a|z|3|2024-02-01|9999-12-31|Y",
                        "b|y|1|2024-01-01|2024-01-01|N",
                        "b|y|1|2024-02-01|9999-12-31|Y");
    }
}
