package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

class DataDrivenTargetIT {
    static final String TARGET = "SELECT id, name FROM tgt ORDER BY id";

    /** The table src lists changes in order. Its op is the DD_ code, which the strategy reads and the target keeps. */
    static Load changes(Database database, String targetColumns, String... rows) {
        database.execute(
                "CREATE TABLE src (seq INT, op INT, id INT, name VARCHAR(50))",
                "CREATE TABLE tgt (op INT, " + targetColumns + ")",
                Load.series("src", 0, rows.length - 1, n -> n + ", " + rows[n]));
        return Load.query(database, "SELECT op, id, name FROM src ORDER BY seq").flagging("op");
    }

    @DatabaseTest
    void rowsAreAppliedInOrderAndCountedTruly(Database database) {
        Load load = changes(
                database,
                "id INT PRIMARY KEY, name VARCHAR(5)",
                "0, 1, 'a'",
                "2, 1, 'too long, but only the key of a delete matters'",
                "0, 1, 'b'",
                "0, 2, 'x'",
                "2, 2, NULL",
                "1, 1, 'b'",
                "1, 99, 'lost'",
                "2, 98, NULL",
                "3, 7, 'no'");

        assertThat(load.run().succeeded())
                .isEqualTo(Map.of(
                        "read",
                        9,
                        "inserted",
                        3,
                        "updated",
                        1,
                        "deleted",
                        2,
                        "unmatched",
                        2,
                        "rejected",
                        2,
                        "errors",
                        1));
        assertThat(database.rows(TARGET)).containsExactly("1|b");
        assertThat(Rows.of(load.rejected, "id", "name", "_row_operation", "_reject_reason"))
                .containsExactly(
                        "99|lost|UPDATE|The update matched no row", "7|no|REJECT|The row was flagged DD_REJECT");
        assertThat(load.rejected.getFirst().getAttributes()).doesNotContainKey("mapping.run");
    }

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

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aDriverThatRewritesBatchesChangesNoCount(Database database) {
        Load load = changes(
                database,
                "id INT PRIMARY KEY, name VARCHAR(5)",
                "0, 1, 'a'",
                "0, 1, 'b'",
                "0, 2, 'c'",
                "1, 2, 'd'",
                "1, 3, 'e'");
        rewriteBatches(database, load);

        assertThat(load.run().succeeded())
                .isEqualTo(Map.of(
                        "read",
                        5,
                        "inserted",
                        2,
                        "updated",
                        1,
                        "duplicate",
                        1,
                        "unmatched",
                        1,
                        "rejected",
                        2,
                        "errors",
                        2));
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|d");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aKeyTwiceInABatchOfUpsertsEndsAsTheLast(Database database) {
        Load load = changes(database, "id INT PRIMARY KEY, name VARCHAR(5)", "1, 1, 'a'", "1, 2, 'x'", "1, 1, 'b'");
        load.target.set(Map.of("Treat Rows As", "Upsert"));
        rewriteBatches(database, load);

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "inserted", 2, "updated", 1));
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "updated", 3));
        assertThat(database.rows(TARGET)).containsExactly("1|b", "2|x");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aDriverThatPrefersTextUpdatesExactly(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, amount NUMERIC(9, 2), at TIMESTAMP");
        database.execute("INSERT INTO src VALUES (1, -12.5, '2024-03-31 02:30:00.000001'), (2, NULL, 'infinity')");
        for (String option : List.of("preferQueryMode=simple", "binaryTransfer=false", "prepareThreshold=0")) {
            database.execute("DELETE FROM tgt", "INSERT INTO tgt VALUES (1, 0, NULL), (2, 0, NULL)");
            Load load = Load.table(database);
            load.target.set(Map.of("Treat Rows As", "Update"));
            useOption(database, load, option);

            assertThat(load.run().succeeded()).as(option).isEqualTo(Map.of("read", 2, "updated", 2));
            assertThat(database.rows("SELECT * FROM tgt ORDER BY id"))
                    .as(option)
                    .containsExactly("1|-12.50|2024-03-31 02:30:00.000001", "2|NULL|infinity");
        }
    }

    private static void rewriteBatches(Database database, Load load) {
        useOption(
                database,
                load,
                database.engine() == Engine.MARIADB ? "useBulkStmts=true" : "reWriteBatchedInserts=true");
    }

    private static void useOption(Database database, Load load, String option) {
        String url = database.url() + (database.url().contains("?") ? "&" : "?") + option;
        load.mapping.pool().use(database.withUrl(url));
    }

    @DatabaseTest
    void updateColumnsStandInForAPrimaryKey(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "1, 1, 'b'");
        assertThat(load.run().failed()).contains("no primary key", "Update Columns");
        assertThat(database.rows(TARGET)).isEmpty();

        load.target.set(Map.of("Update Columns", " ID "));
        load.run().succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|b");
    }

    @DatabaseTest
    void aFieldWithNoColumnFailsTheRunAndIsNamed(Database database) {
        Load load = changes(database, "id INT, names VARCHAR(5)", "0, 1, 'a'");

        assertThat(load.run().failed()).containsIgnoringCase("has no column name; the nearest is names");
    }

    @DatabaseTest
    void namesThatNeedQuotingWork(Database database) {
        String quote = database.engine() == Engine.MARIADB ? "`" : "\"";
        database.execute(
                "CREATE TABLE \"Order_Lines\" (\"select\" INT PRIMARY KEY, \"Unit price.€\" INT)".replace("\"", quote),
                "CREATE TABLE \"Order-Lines\" (\"select\" INT PRIMARY KEY, \"Unit price.€\" INT)".replace("\"", quote),
                "INSERT INTO \"Order_Lines\" VALUES (1, 2)".replace("\"", quote));
        Load load = Load.incremental(database).flagging("DD_UPDATE");
        load.source.set(Map.of("Table Name", "Order_Lines", "Cursor Column", "select"));
        load.target.set(Map.of("Table Name", "Order-Lines"));

        load.run().succeeded();

        assertThat(database.rows("SELECT * FROM \"Order-Lines\"".replace("\"", quote)))
                .containsExactly("1|2");
    }

    @DatabaseTest
    void aTableInAnotherSchemaIsFound(Database database) {
        Load load = changes(database, "id INT PRIMARY KEY, name VARCHAR(5)", "0, 1, 'a'", "1, 1, 'b'");
        database.execute(
                "CREATE SCHEMA far_away", "CREATE TABLE far_away.tgt (op INT, id INT PRIMARY KEY, name VARCHAR(5))");
        load.target.set(Map.of("Table Name", "far_away.tgt"));
        load.run().succeeded();
        database.execute("DELETE FROM far_away.tgt");
        load.target.set(Map.of("Schema Name", "far_away", "Table Name", "tgt"));
        load.run().succeeded();

        assertThat(database.rows("SELECT id, name FROM far_away.tgt")).containsExactly("1|b");
        assertThat(database.rows(TARGET)).isEmpty();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aPartitionedTableWithACompositeKeyIsLoaded(Database database) {
        Load load = changes(database, "id INT", "0, 1, 'a'", "0, 1, 'b'", "2, 1, 'a'", "0, 99, 'c'");
        database.execute(
                "DROP TABLE tgt",
                "CREATE TABLE tgt (op INT, id INT, name TEXT, PRIMARY KEY (name, id)) PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF tgt FOR VALUES FROM (0) TO (10)");

        assertThat(load.run().succeeded()).containsEntry("errors", 1);
        assertThat(database.rows(TARGET)).containsExactly("1|b");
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

    @DatabaseTest(Engine.MARIADB)
    void aTableThatCannotRollBackIsRefused(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'");
        database.execute("ALTER TABLE tgt ENGINE = MyISAM");

        assertThat(load.run().failed()).contains("MyISAM", "InnoDB");
    }
}
