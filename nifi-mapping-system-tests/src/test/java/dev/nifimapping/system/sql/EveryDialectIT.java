package dev.nifimapping.system.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;

/** One suite of reading and writing, on the real databases and on H2 in the place of the others. */
class EveryDialectIT {
    private static final String ALL = " ORDER BY id";

    @DatabaseTest
    @OnStandIns
    void flaggedRowsAreAppliedInOrderAndCounted(Database database) {
        database.execute(
                "CREATE TABLE src (id INT PRIMARY KEY, v VARCHAR(9))",
                "CREATE TABLE tgt (id INT PRIMARY KEY, v VARCHAR(9))",
                "INSERT INTO tgt VALUES (1, 'old'), (2, 'old')",
                "INSERT INTO src VALUES (1, 'update'), (2, 'delete'), (3, 'insert'), (4, 'delete')");
        Load load = Load.query(database, "SELECT * FROM src" + ALL)
                .flagging("DECODE(v, 'update', DD_UPDATE, 'delete', DD_DELETE, DD_INSERT)");
        load.target.set(Map.of("Update Columns", "id"));

        assertThat(load.run().succeeded())
                .containsAllEntriesOf(Map.of("inserted", 1, "updated", 1, "deleted", 1, "unmatched", 1));
        assertThat(database.rows("SELECT * FROM tgt" + ALL)).containsExactly("1|update", "3|insert");
    }

    @DatabaseTest
    @OnStandIns(except = StandIn.HIVE)
    void aRowThatTheDatabaseRefusesStopsNoOther(Database database) {
        database.execute(
                "CREATE TABLE src (id INT, v INT)",
                "CREATE TABLE tgt (id INT PRIMARY KEY, v INT NOT NULL CHECK (v > 0))",
                Load.series("src", 1, 40, n -> n + ", " + (n == 7 ? "NULL" : n == 30 ? -1 : n)),
                "INSERT INTO tgt VALUES (40, 1)");
        Load load = Load.query(database, "SELECT * FROM src" + ALL);

        assertThat(load.run().succeeded()).containsEntry("inserted", 37).containsEntry("errors", 3);
        assertThat(Rows.of(load.rejected, "id")).containsExactly("7", "30", "40");
    }

    @DatabaseTest
    @OnStandIns
    void theCommonTypesArriveUnchanged(Database database) {
        Load.createTables(
                database,
                "id BIGINT PRIMARY KEY, n DECIMAL(30,8), f DOUBLE PRECISION, s VARCHAR(30), d DATE, ts DATETIME(6)");
        database.execute("""
                INSERT INTO src VALUES
                  (-9223372036854775807, 1234567890123456789012.00000001, 0.1, 'O''B \\\\ ${x} ñ', DATE '0001-01-01',
                   TIMESTAMP '2024-10-27 02:30:00.999999'),
                  (2, 0.00000001, 1e300, '?', DATE '1582-10-10', TIMESTAMP '0001-01-01 00:00:00.000001'),
                  (3, NULL, NULL, NULL, NULL, NULL)""");
        if (StandIn.of(database).orElse(null) != StandIn.HIVE) {
            database.execute("INSERT INTO src (id, ts) VALUES (4, TIMESTAMP '2024-03-31 02:30:00.123456')");
        }
        Load load = Load.query(database, "SELECT * FROM src");
        load.target.set(Map.of("Update Columns", "id"));

        assertThat(load.run().succeeded()).doesNotContainKey("errors");
        assertThat(database.rows("SELECT * FROM tgt" + ALL)).isEqualTo(database.rows("SELECT * FROM src" + ALL));
    }

    @OnStandIns(StandIn.HIVE)
    void aTimeThatHivesDriverMayHaveMovedFailsTheRun(Database database) {
        Load.createTables(database, "id INT, ts DATETIME");
        database.execute("INSERT INTO src VALUES (1, TIMESTAMP '2024-03-31 03:30:00')");

        assertThat(Load.query(database, "SELECT * FROM src").run().failed()).contains("run NiFi in UTC");
    }

    /** The stand-in only says that its transaction is gone. */
    @OnStandIns(StandIn.SQL_SERVER)
    void aRefusalThatEndsSqlServersTransactionFailsTheRun(Database database) {
        database.execute("CREATE TABLE tgt (id INT PRIMARY KEY CHECK (SET(@TRANCOUNT, 2 - id) > 0))");
        Load load = Load.query(database, "SELECT 1 AS id UNION ALL SELECT 2");

        assertThat(load.run().failed()).contains("rolling back the whole transaction");
        assertThat(database.rows("SELECT * FROM tgt")).isEmpty();
    }

    /** With three decimals, the stand-in for SQL Server reports a DATETIME. */
    @DatabaseTest
    @OnStandIns
    void eachRowIsExtractedOnce(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts DATETIME(3)");
        Load load = Load.incremental(database);
        load.target.set(Map.of("Update Columns", "id"));
        if (StandIn.of(database).isPresent()) {
            load.source.set(Map.of("Lag", "0 sec"));
        }

        for (String row : List.of(
                "1, TIMESTAMP '2024-09-25 13:39:40.833'",
                "2, TIMESTAMP '2024-09-25 13:39:40.837'",
                "3, TIMESTAMP '2024-09-25 13:39:40.837'")) {
            database.execute("INSERT INTO src VALUES (" + row + ")");

            assertThat(load.run().succeeded()).containsEntry("read", 1);
            assertThat(load.run().isSilent()).isTrue();
        }
        assertThat(database.rows("SELECT * FROM tgt" + ALL)).isEqualTo(database.rows("SELECT * FROM src" + ALL));
    }

    @DatabaseTest
    @OnStandIns(except = StandIn.HIVE)
    void parametersAreValuesInAFilter(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, s VARCHAR(9), ts DATETIME(6)");
        database.execute("""
                INSERT INTO src VALUES (1, 'O''B', TIMESTAMP '2024-01-01 00:00:00.000001'),
                  (2, 'O''B', TIMESTAMP '2024-01-01 00:00:00.000002'), (3, 'OB', TIMESTAMP '2024-01-02 00:00:00')""");
        Load load = Load.query(
                database,
                Map.of("$$S", "parameter string = O'B", "$$D", "parameter datetime = 2024-01-01 00:00:00.000001"),
                "SELECT * FROM src WHERE s = '$$S' AND ts > $$D");

        load.run().succeeded();

        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("2");
    }

    @DatabaseTest
    @OnStandIns
    void namesThatNeedQuotingWork(Database database) {
        String quote = database.engine() == Engine.MARIADB ? "`" : "\"";
        String columns = " ('order' INT PRIMARY KEY, 'Größe ?' INT, 'a''b%' INT)";
        database.execute(
                ("CREATE TABLE 'from me'" + columns).replace("'", quote),
                ("CREATE TABLE 'Select_'" + columns).replace("'", quote),
                ("CREATE TABLE 'Select1'" + columns).replace("'", quote),
                "INSERT INTO 'from me' VALUES (1, 2, 3)".replace("'", quote));
        Load load = Load.query(database, "SELECT * FROM 'from me'".replace("'", quote));
        load.target.set(Map.of("Table Name", "Select_"));

        assertThat(load.run().succeeded()).containsEntry("inserted", 1);
        assertThat(load.flagging("DD_UPDATE").run().succeeded()).containsEntry("updated", 1);
        assertThat(database.rows("SELECT * FROM 'Select_'".replace("'", quote))).containsExactly("1|2|3");
    }

    @DatabaseTest
    @OnStandIns
    void useMergeUpdatesElseInserts(Database database) {
        Load.createTables(database, "n INT, id INT, v VARCHAR(9)");
        database.execute(
                "CREATE UNIQUE INDEX by_id ON tgt (id)",
                "INSERT INTO tgt VALUES (0, 1, 'old')",
                "INSERT INTO src VALUES (1, 1, 'a'), (2, 2, 'b'), (3, 2, NULL), (4, 3, 'd')");
        Load load = Load.query(database, "SELECT * FROM src ORDER BY n").flagging("DD_UPDATE");
        load.target.set(Map.of("Update Columns", "id", "Use Merge", "true", "Update Mode", "Update else Insert"));

        assertThat(load.run().succeeded()).containsEntry("inserted", 2).containsEntry("updated", 2);
        assertThat(database.rows("SELECT * FROM tgt" + ALL)).containsExactly("1|1|a", "3|2|NULL", "4|3|d");
    }

    @DatabaseTest
    @OnStandIns({StandIn.DB2, StandIn.DB2_Z_OS, StandIn.ORACLE, StandIn.SQL_SERVER})
    void anIdentityKeepsItsValuesAndAComputedColumnIsLeftOut(Database database) {
        boolean overridable = StandIn.of(database).orElse(StandIn.SQL_SERVER) == StandIn.SQL_SERVER;
        String identity = database.engine() == Engine.MARIADB
                ? "AUTO_INCREMENT"
                : "GENERATED " + (overridable ? "ALWAYS" : "BY DEFAULT") + " AS IDENTITY";
        database.execute(
                "CREATE TABLE src (id INT, v INT, twice INT)",
                "INSERT INTO src VALUES (70, 1, 2), (80, 2, 4)",
                "CREATE TABLE tgt (id INT " + identity + " PRIMARY KEY, v INT, twice INT GENERATED ALWAYS AS (v * 2)"
                        + (database.engine() == Engine.H2 ? ")" : " STORED)"));
        Load load = Load.query(database, "SELECT * FROM src");

        assertThat(load.run().succeeded()).containsEntry("inserted", 2);
        database.execute("UPDATE src SET v = 3, twice = 6 WHERE id = 80");
        assertThat(load.flagging("DD_UPDATE").run().succeeded()).containsEntry("updated", 2);

        assertThat(database.rows("SELECT * FROM tgt" + ALL)).containsExactly("70|1|2", "80|3|6");
    }

    @DatabaseTest
    @OnStandIns
    void truncateTableEmptiesTheTableOnceARun(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY");
        database.execute("INSERT INTO tgt VALUES (9)", "INSERT INTO src VALUES (1), (2)");
        Load load = Load.query(database, "SELECT * FROM src");
        load.source.set(Map.of("Rows Per Batch", "1"));
        load.target.set(Map.of("Truncate Table", "true"));

        load.run().succeeded();

        assertThat(database.rows("SELECT * FROM tgt" + ALL)).containsExactly("1", "2");
    }
}
