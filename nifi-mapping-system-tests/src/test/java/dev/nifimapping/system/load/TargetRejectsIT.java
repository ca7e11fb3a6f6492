package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.Changes.TARGET;
import static dev.nifimapping.system.load.Changes.changes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** The rows that DataDrivenTarget rejects, and what it tells of them. */
class TargetRejectsIT {
    @DatabaseTest
    void badRowsKeepNoGoodOneOut(Database database) {
        String[] rows = new String[1000];
        Arrays.setAll(rows, n -> "0, " + n + ", 'ok'");
        rows[17] = "0, 17, 'five     '";
        rows[500] = "0, 500, NULL";
        rows[999] = "0, 3, 'again'";
        Load load = changes(database, "id INT PRIMARY KEY, name VARCHAR(5) NOT NULL", rows);

        assertThat(load.run().succeeded())
                .isEqualTo(Map.of("read", 1000, "inserted", 997, "duplicate", 1, "rejected", 3, "errors", 3));
        assertThat(database.rows(TARGET)).hasSize(997);
        assertThat(Rows.of(load.rejected, "id", "_reject_sqlstate", "_reject_reason"))
                .satisfiesExactly(
                        tooLong -> assertThat(tooLong)
                                .startsWith("17|NULL|")
                                .containsIgnoringCase("name: the value does not fit string(5)"),
                        missing -> assertThat(missing).startsWith("500|23"),
                        repeated -> assertThat(repeated).startsWith("3|23"));
        assertThat(Rows.of(load.rejected, "_reject_column").subList(0, 2))
                .allSatisfy(column -> assertThat(column).isEqualToIgnoringCase("name"));
        assertThat(load.target.bulletins())
                .singleElement()
                .asString()
                .contains("3 rows")
                .doesNotContain("again");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aDeferredConstraintRejectsOnlyItsRow(Database database) {
        database.execute("CREATE TABLE parent (name TEXT PRIMARY KEY)", "INSERT INTO parent VALUES ('a')");
        Load load = changes(
                database,
                "id INT PRIMARY KEY, name TEXT REFERENCES parent INITIALLY DEFERRED",
                "0, 1, 'a'",
                "0, 2, 'b'");

        load.run().succeeded();

        assertThat(database.rows(TARGET)).containsExactly("1|a");
        assertThat(Rows.of(load.rejected, "id", "_reject_sqlstate")).containsExactly("2|23503");
    }

    @DatabaseTest(Engine.MARIADB)
    void aRowLargerThanTheServerTakesIsRejected(Database database) {
        database.execute("CREATE TABLE tgt (id INT PRIMARY KEY, a LONGTEXT, b LONGTEXT)");
        Load load = Load.query(
                database,
                "SELECT seq AS id, REPEAT('x', (2 - seq) * 7900000) AS a, REPEAT('y', (2 - seq) * 7900000) AS b FROM seq_1_to_2");

        assertThat(load.run().succeeded()).containsEntry("inserted", 1).containsEntry("errors", 1);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aFailureNamesNoValue(Database database) {
        Load.createTables(database, "id INT, name TEXT");
        database.execute("INSERT INTO src VALUES (1, 'private')");

        assertThat(Load.query(database, "SELECT name::int AS id FROM src").run().failed())
                .contains("22P02")
                .doesNotContain("private");
    }

    @DatabaseTest(Engine.H2)
    void aFlagThatIsANumberRejectsItsRowAndIsKept(Database database) {
        database.execute("CREATE TABLE tgt (id INT)");
        MockMapping mapping = new MockMapping(database, Map.of());
        MockStep source = mapping.add(
                new ParameterizedSourceQualifier(), Map.of("SQL Query", "SELECT 1 AS id, 2 AS _row_operation"));
        MockStep target = source.connect("success", mapping.add(new DataDrivenTarget(), Map.of("Table Name", "tgt")));
        List<MockFlowFile> rejected = target.sink("rejected");

        mapping.run(source);

        assertThat(Rows.of(rejected, "_row_operation", "_reject_reason"))
                .containsExactly("2|_row_operation must be INSERT, UPDATE, UPSERT, DELETE or REJECT");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void rejectedRowsAreFedBackAsWhatTheyWere(Database database) {
        Load load = changes(database, "id INT PRIMARY KEY, name VARCHAR(1)", "0, 1, 'a'", "0, 2, 'long'");
        load.target.set(Map.of("Treat Rows As", "Upsert"));
        load.run().succeeded();
        database.execute("ALTER TABLE tgt ALTER name TYPE TEXT");
        MockMapping repair = new MockMapping(database, Map.of());
        MockStep start = repair.add(new StartRun(), Map.of());
        MockStep target = repair.add(new DataDrivenTarget(), Map.of("Table Name", "tgt", "Truncate Table", "true"));
        Ending ending = new Ending(repair, Map.of());
        start.connect("success", target).connect("success", ending.step());
        start.enqueue(load.rejected.getFirst());
        repair.drain();
        assertThat(ending.failed()).contains("These rows were rejected before");

        target.set(Map.of("Truncate Table", "false"));
        start.enqueue(load.rejected.getFirst());
        repair.drain();

        ending.succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|long");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRejectFileHasPowerCentersIndicators(Database database) {
        Load load = changes(
                database,
                "id SMALLINT PRIMARY KEY, name VARCHAR(5), note TEXT",
                "0, 1, 'a'",
                "0, 1, NULL",
                "1, 2, 'one, two'",
                "2, 70000, 'b'",
                "3, 3, 'c'");
        List<MockFlowFile> files = load.target.sink("reject file");

        load.run().succeeded();

        assertThat(files.getFirst().getAttribute("filename")).isEqualTo("tgt.bad");
        assertThat(files.getFirst().getContent()).isEqualTo("""
                0,D,0,D,1,D,,N,,N
                1,D,1,D,2,D,"one, two",T,,N
                2,D,2,D,70000,O,b,D,,N
                3,D,3,D,3,D,c,D,,N
                """);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void onlyVerboseDataLogsValues(Database database) {
        Load load = changes(database, "id INT, name TEXT UNIQUE", "0, 1, 'private'", "0, 2, 'private'");
        load.target.set(Map.of("Tracing Level", "Verbose Initialization"));
        load.run().succeeded();
        assertThat(load.target.log().toString())
                .contains("name -> name", "duplicate, SQLState 23505, column name")
                .doesNotContain("private");

        load.target.set(Map.of("Tracing Level", "Verbose Data"));
        load.run().succeeded();
        assertThat(load.target.log().toString()).contains("name=private");
    }
}
