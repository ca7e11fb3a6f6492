package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.Map;

/** Updates and deletes that are sent many at once do only what each would alone. */
class SetStatementsIT {
    @DatabaseTest
    void columnsThatAreNotGivenKeepTheirValues(Database database) {
        for (String kept : new String[] {"kept INT NOT NULL", "kept INT DEFAULT 0 CHECK (kept > 0)", "kept INT"}) {
            Load load = updating(database, "name VARCHAR(5), " + kept);

            assertThat(load.run().succeeded()).as(kept).containsEntry("updated", 2);
            assertThat(database.rows("SELECT * FROM tgt ORDER BY id")).containsExactly("1|new|7", "2|new|8");
            assertThat(Rows.of(load.rejected, "id")).containsExactly("3");
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void anUpdateNeedsNoRightToInsert(Database database) {
        Load load = updating(database, "name VARCHAR(5), kept INT");
        database.execute(
                "CREATE OR REPLACE USER updater IDENTIFIED BY 'updater'", "GRANT SELECT, UPDATE ON * TO updater");
        load.mapping.pool().use(database.withLogin("updater", "updater"));
        load.target.set(Map.of("Recovery Table", "none"));

        assertThat(load.run().succeeded()).containsEntry("updated", 2);
        assertThat(database.rows("SELECT DISTINCT name FROM tgt")).containsExactly("new");
    }

    @DatabaseTest
    void aKeyOfSeveralColumnsMatchesOnAll(Database database) {
        database.execute(
                "CREATE TABLE src (op INT, a INT, b DECIMAL(25, 2), c DATE, name VARCHAR(5))",
                "CREATE TABLE tgt (a INT, b DECIMAL(25, 2), c DATE, name VARCHAR(5), PRIMARY KEY (a, b, c))",
                Load.series("tgt", 0, 999, n -> key(n) + ", 'old'"),
                Load.series("src", 200, 1199, n -> (1 + n % 2) + ", " + key(n) + ", 'new'"));
        Load load = Load.query(database, Map.of("Error Threshold", "100"), "SELECT * FROM src")
                .flagging("op");
        load.target.set(Map.of("Excluded Fields", "op"));

        assertThat(load.run().succeeded())
                .containsAllEntriesOf(Map.of("updated", 400, "deleted", 400, "unmatched", 200, "errors", 100));
        assertThat(database.rows("SELECT name, count(*) FROM tgt GROUP BY name ORDER BY name"))
                .containsExactly("new|400", "old|200");
    }

    /** The decimals differ beyond a double's digits. */
    private static String key(int n) {
        return n % 10 + ", 1000000000000000000000" + n / 10 % 10 + ".5, DATE '20" + (10 + n / 100) + "-01-01'";
    }

    private static Load updating(Database database, String columns) {
        database.execute(
                "DROP TABLE IF EXISTS tgt",
                "DROP TABLE IF EXISTS ids",
                "CREATE TABLE ids (id INT)",
                "INSERT INTO ids VALUES (1), (2), (3)",
                "CREATE TABLE tgt (id INT PRIMARY KEY, " + columns + ")",
                "INSERT INTO tgt VALUES (1, 'old', 7), (2, 'old', 8)");
        return Load.query(database, "SELECT id, 'new' AS name FROM ids").flagging("DD_UPDATE");
    }
}
