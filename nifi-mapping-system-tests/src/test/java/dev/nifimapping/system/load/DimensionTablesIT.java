package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.DimensionLoad.VERSIONS;
import static dev.nifimapping.system.load.DimensionLoad.dimensionTable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** The keys and columns that a dimension may have. */
class DimensionTablesIT {
    private Database database;
    private DimensionLoad dim;

    @BeforeEach
    void createTables(Database database) {
        this.database = database;
        dim = DimensionLoad.withNewTables(database);
    }

    @DatabaseTest
    void aSurrogateKeyWithASequenceAsItsDefaultIsNumberedByIt() {
        String next = database.engine() == Engine.MARIADB ? "nextval(numbers)" : "nextval('numbers')";
        database.execute("CREATE SEQUENCE numbers START WITH 500", dimensionTable("dim_staff", "DEFAULT " + next));
        dim.target.set(Map.of("Table Name", "dim_staff"));

        dim.load("0, 'a', 'Ada', 1, NULL");

        assertThat(database.rows("SELECT sk, code FROM dim_staff")).containsExactly("500|a");
    }

    @DatabaseTest({Engine.H2, Engine.POSTGRESQL})
    void aDefaultInASchemaWithASimilarNameIsIgnored() {
        database.execute(
                "CREATE SCHEMA dw1a",
                "CREATE SCHEMA dw_a",
                "CREATE SEQUENCE numbers",
                dimensionTable("dw1a.dim", "DEFAULT nextval('numbers')"),
                dimensionTable("dw_a.dim", ""));
        dim.target.set(Map.of("Table Name", "dw_a.dim"));

        assertThat(dim.load("0, 'a', 'Ada', 1, NULL")).isEqualTo(Map.of("read", 1, "inserted", 1));

        assertThat(database.rows("SELECT sk, code FROM dw_a.dim")).containsExactly("1|a");
    }

    @DatabaseTest
    void partsOfKeysAndOfValuesNeverRunTogether() {
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (sk INT PRIMARY KEY, code VARCHAR(9), name VARCHAR(9), x VARCHAR(9), y VARCHAR(9),"
                        + " began DATE, ended DATE, live CHAR(1))",
                "DROP TABLE src",
                "CREATE TABLE src (seq INT, code VARCHAR(9), name VARCHAR(9), x VARCHAR(9), y VARCHAR(9))");
        dim.source.set(Map.of("SQL Query", "SELECT 0 AS op, code, name, x, y FROM src ORDER BY seq"));
        dim.target.unset("Type 1 Columns");
        dim.target.set(Map.of("Natural Key", "code, name"));
        dim.load("'a', 'bc', 'a', 'bc'", "'1', '23', NULL, 'z'");

        assertThat(dim.load("'ab', 'c', 'a', 'bc'", "'12', '3', NULL, 'z'")).containsEntry("inserted", 2);
        assertThat(database.rows("SELECT live FROM dim")).containsExactly("Y", "Y", "Y", "Y");
        assertThat(dim.load("'a', 'bc', 'ab', 'c'", "'1', '23', '', 'z'", "'12', '3', NULL, 'z'"))
                .isEqualTo(Map.of("read", 3, "inserted", 2, "unchanged", 1));
    }

    @DatabaseTest
    void theDatabaseNumbersVersionsAndTheRunDatesThem() {
        String columns = switch (database.engine()) {
            case MARIADB -> "sk INT AUTO_INCREMENT PRIMARY KEY, began DATETIME(3), ended DATETIME(3), live BOOLEAN";
            default ->
                "sk INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, began TIMESTAMP(3), ended TIMESTAMP(3), live BOOLEAN";
        };
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (code CHAR(4), name CHAR(5), salary DECIMAL(9,2), " + columns + ")");
        dim.target.set(Map.of("Open End Date", "9999-12-31"));
        dim.load("0, 'a', 'x', 1, NULL");

        assertThat(dim.load("0, 'a', 'x', 1, NULL")).containsEntry("unchanged", 1);
        dim.target.unset("Current Flag Column");
        dim.load("0, 'a', 'x', 2, NULL");

        assertThat(
                        database.rows(
                                "SELECT d1.sk, d2.sk, EXTRACT(YEAR FROM d2.ended) FROM dim d1, dim d2"
                                        + " WHERE d1.ended = d2.began AND d1.began < d2.began AND d2.began <= LOCALTIMESTAMP + INTERVAL '1' DAY"))
                .containsExactly("1|2|9999");
    }

    @DatabaseTest(Engine.MARIADB)
    void keysThatTheCollationTakesForOneShareAHistory() {
        dim.loadOn("20240101", "0, 'ab', 'x', 1, NULL", "0, 'AB ', 'x', 2, NULL", "0, 'c', 'x', 1, NULL");
        dim.loadOn("20240102", "0, 'C', 'x', 2, NULL", "0, 'd', 'x', 1, NULL");

        assertThat(database.rows("SELECT code FROM dim WHERE live = 'Y' ORDER BY code"))
                .containsExactly("AB ", "C", "d");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aValueThatTheDatabaseRespellsIsNoChange() {
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (sk UUID DEFAULT gen_random_uuid() PRIMARY KEY, code UUID, name TEXT, doc JSONB,"
                        + " rate NUMERIC, raw BYTEA, began TIMESTAMPTZ, ended TIMESTAMPTZ, live SMALLINT)");
        String query = "SELECT 0 AS op, 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' AS code, 'x' AS name,"
                + " '{\"b\":1.50,\"a\":[]}' AS doc, %s AS rate, 'raw'::bytea AS raw";
        dim.source.set(Map.of("SQL Query", query.formatted("1.5")));
        assertThat(dim.load("0, NULL, NULL, NULL, NULL")).containsEntry("inserted", 1);

        dim.source.set(Map.of("SQL Query", query.formatted("1.500")));

        assertThat(dim.load("0, NULL, NULL, NULL, NULL")).containsEntry("unchanged", 1);
    }

    @DatabaseTest
    void theNaturalKeyAndTheBeginCanStandInForASurrogateKey() {
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (code VARCHAR(9), name VARCHAR(5), salary INT, since DATE, began DATE, ended DATE,"
                        + " live CHAR(1), PRIMARY KEY (code, began))");
        dim.target.set(Map.of("Effective Date Field", "since", "Excluded Fields", "op"));
        dim.load("0, 'a', 'x', 1, '2024-01-01'");

        dim.load("0, 'a', 'x', 1, '2024-01-02'", "0, 'a', 'x', 2, '2024-01-03'");

        assertThat(database.rows("SELECT salary, since, began, ended FROM dim ORDER BY began"))
                .containsExactly("1|2024-01-02|2024-01-01|2024-01-03", "2|2024-01-03|2024-01-03|NULL");
    }

    @DatabaseTest(Engine.H2)
    void withNoEndAndNoFlagEveryChangeOverwrites() {
        dim.target.unset("End Date Column", "Current Flag Column");
        dim.loadOn("20240101", "0, 'a', 'x', 1, NULL");

        assertThat(dim.loadOn("20240102", "0, 'a', 'y', 2, NULL", "2, 'a', NULL, NULL, NULL"))
                .isEqualTo(Map.of("read", 2, "updated", 1, "rejected", 1, "errors", 1));
        assertThat(database.rows(VERSIONS)).containsExactly("a|y|2|2024-01-01|NULL|NULL");
    }

    @DatabaseTest(Engine.H2)
    void aSetUpThatCannotWorkIsExplained() {
        dim.target.set(Map.of("Field Mapping", "op -> sk"));
        assertThat(dim.load(Map.of(), "0, 'a', 'x', 1, NULL").failed())
                .contains("SK, which the dimension keeps itself");

        dim.target.set(Map.of("Type 2 Columns", "name"));
        assertThat(dim.load(Map.of(), "0, 'a', 'x', 1, NULL").failed()).contains("NAME is given two parts");

        dim.target.unset("End Date Column", "Current Flag Column");
        assertThat(dim.target.validationErrors()).singleElement().asString().contains("need an End Date Column");
    }

    /** The driver prints these types in its own way once it has run a statement five times. */
    @DatabaseTest(Engine.POSTGRESQL)
    void arraysAndTimesWithAZoneAreUnchangedHoweverOftenTheyAreRead() {
        database.execute("ALTER TABLE dim ADD sizes INT[], ADD opens TIMETZ");
        dim.source.set(
                Map.of(
                        "SQL Query",
                        "SELECT 0 AS op, n::TEXT AS code, 'Ada' AS name, '{1,2}' AS sizes, '10:00:00+05:30' AS opens FROM generate_series(1, 6000) n"));
        String unread = "0, NULL, NULL, NULL, NULL";
        dim.load(unread);

        assertThat(dim.load(unread)).isEqualTo(Map.of("read", 6000, "unchanged", 6000));
    }
}
