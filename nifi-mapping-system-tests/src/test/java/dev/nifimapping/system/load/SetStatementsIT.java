package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.DatabaseServer;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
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

    @DatabaseTest(Engine.POSTGRESQL)
    void aMergeOfKeysAloneAddsThoseThatAreNew(Database database) {
        database.execute(
                "CREATE TABLE tgt (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, kept INT DEFAULT 7)",
                "INSERT INTO tgt (kept) VALUES (1)");
        Load load = Load.query(database, "SELECT id FROM unnest(ARRAY[1, 5, 6, 5]) id");
        load.target.set(Map.of("Treat Rows As", "Upsert", "Use Merge", "true"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 4, "inserted", 2, "updated", 2));
        assertThat(database.rows("SELECT * FROM tgt ORDER BY id")).containsExactly("1|1", "5|7", "6|7");
    }

    /** The table is large enough for its index to be used. */
    @DatabaseTest(Engine.POSTGRESQL)
    void aDeleteCascadesBeforeTheNext(Database database) {
        for (String wayBack : List.of(
                "ALTER TABLE tgt ADD FOREIGN KEY (line) REFERENCES lines ON DELETE CASCADE",
                "CREATE TRIGGER next AFTER DELETE ON lines FOR EACH ROW EXECUTE FUNCTION next()")) {
            database.execute(
                    "DROP TABLE IF EXISTS tgt, lines",
                    "CREATE TABLE tgt (id INT PRIMARY KEY, line INT)",
                    "INSERT INTO tgt SELECT id, CASE id WHEN 2 THEN 1 END FROM generate_series(1, 2000) id",
                    "CREATE TABLE lines (id INT PRIMARY KEY REFERENCES tgt ON DELETE CASCADE)",
                    "INSERT INTO lines VALUES (1)",
                    "CREATE OR REPLACE FUNCTION next() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN DELETE FROM tgt WHERE id = 2; RETURN NULL; END'",
                    wayBack);
            Load load =
                    Load.query(database, "SELECT generate_series(1, 2) AS id").flagging("DD_DELETE");

            assertThat(load.run().succeeded()).as(wayBack).isEqualTo(Map.of("read", 2, "deleted", 1, "unmatched", 1));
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

    @DatabaseTest(Engine.MARIADB)
    void anUpdateThatMissesTakesNoNumber(Database database) {
        Load load = updating(database, "name VARCHAR(5), kept INT");
        database.execute("ALTER TABLE tgt MODIFY id INT AUTO_INCREMENT");

        assertThat(load.run().succeeded()).containsEntry("updated", 2);

        database.execute("INSERT INTO tgt (name) VALUES ('next')");
        assertThat(database.rows("SELECT id FROM tgt WHERE name = 'next'")).containsExactly("3");
    }

    /** Its history row could make one change count as much as the row that is missing. */
    @DatabaseTest(Engine.MARIADB)
    void anUpdateAddsNoRowToATableWithHistory(Database database) {
        Load load = updating(database, "name VARCHAR(5), kept INT");
        database.execute("DELETE FROM ids WHERE id = 2", "ALTER TABLE tgt ADD SYSTEM VERSIONING");

        assertThat(load.run().succeeded()).containsEntry("updated", 1).containsEntry("unmatched", 1);
        assertThat(database.rows("SELECT * FROM tgt ORDER BY id")).containsExactly("1|new|7", "2|old|8");
    }

    @DatabaseTest
    void anUpdateThatChangesNothingStillMatches(Database database) {
        Load load = updating(database, "name VARCHAR(5), kept INT");
        database.execute("INSERT INTO tgt VALUES (3, 'old', 9)");

        for (String run : List.of("changing", "not changing")) {
            assertThat(load.run().succeeded()).as(run).isEqualTo(Map.of("read", 3, "updated", 3));
            assertThat(database.rows("SELECT * FROM tgt ORDER BY id")).containsExactly("1|new|7", "2|new|8", "3|new|9");
        }
    }

    @DatabaseTest
    void updatesThatLaterOnesOverwriteAreStillCheckedAndCounted(Database database) {
        database.execute(
                "CREATE TABLE src (seq INT, id INT, qty INT)",
                "CREATE TABLE known (qty INT PRIMARY KEY)",
                "CREATE TABLE tgt (id INT PRIMARY KEY, qty INT CHECK (qty <> 20), FOREIGN KEY (qty) REFERENCES known (qty))",
                Load.series("known", 0, 59, n -> "" + n),
                "DELETE FROM known WHERE qty IN (31, 59)",
                Load.series("src", 0, 59, n -> n + ", " + n % 3 + ", " + n));
        Load load = Load.query(database, "SELECT id, qty FROM src ORDER BY seq");
        load.target.set(Map.of("Treat Rows As", "Upsert"));
        if (database.engine() == Engine.POSTGRESQL) {
            load.mapping.pool().use(database.withOptions("defaultRowFetchSize=1"));
        }

        assertThat(load.run().succeeded()).containsAllEntriesOf(Map.of("inserted", 3, "updated", 54, "errors", 3));
        assertThat(Rows.of(load.rejected, "qty")).containsExactly("20", "31", "59");
        assertThat(database.rows("SELECT * FROM tgt ORDER BY id")).containsExactly("0|57", "1|58", "2|56");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void anOrphanValueCannotComeBackAfterOverwrittenUpdates(Database database) {
        database.execute(
                "CREATE TABLE known AS SELECT 5 AS qty",
                "ALTER TABLE known ADD PRIMARY KEY (qty)",
                "CREATE TABLE tgt (id INT PRIMARY KEY, qty INT)",
                "INSERT INTO tgt VALUES (1, 9)",
                "ALTER TABLE tgt ADD FOREIGN KEY (qty) REFERENCES known NOT VALID");
        Load load = Load.query(database, "SELECT 1 AS id, qty FROM unnest(ARRAY[9, 5, 9]) qty")
                .flagging("DD_UPDATE");

        assertThat(load.run().succeeded()).containsAllEntriesOf(Map.of("updated", 2, "errors", 1));
        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("1|5");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void logicalReplicationSeesEveryUpdate() {
        try (DatabaseServer own = Engine.POSTGRESQL.start()) {
            Database database = own.createDatabase("published");
            database.execute("ALTER SYSTEM SET wal_level = logical");
            own.stop();
            own.start();
            database.execute(
                    "CREATE TABLE tgt (id INT PRIMARY KEY, turn INT)",
                    "CREATE PUBLICATION orders FOR TABLE tgt",
                    "SELECT pg_create_logical_replication_slot('audit', 'pgoutput')");
            Load load = Load.query(database, "SELECT 1 AS id, turn FROM generate_series(0, 5) turn");
            load.target.set(Map.of("Treat Rows As", "Upsert"));

            assertThat(load.run().succeeded()).containsEntry("updated", 5);
            assertThat(database.rows("""
                            SELECT count(*) FROM pg_logical_slot_get_binary_changes(
                              'audit', NULL, NULL, 'proto_version', '1', 'publication_names', 'orders')
                            WHERE chr(get_byte(data, 0)) = 'U'
                            """)).containsExactly("5");
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void theSpellingsOfAUuidOrOfPaddedTextAreOneKey(Database database) {
        String uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
        Map.of(
                        "UUID",
                        List.of(uuid, "{" + uuid.replace("-", "").replace('a', 'A') + "}"),
                        "CHAR(3)",
                        List.of("a", "a "))
                .forEach((type, key) -> {
                    database.execute(
                            "DROP TABLE IF EXISTS tgt", "CREATE TABLE tgt (id " + type + " PRIMARY KEY, op INT)");
                    Load load = Load.query(
                                    database,
                                    "SELECT * FROM (VALUES ('%s', 1), ('%s', 0)) changes (id, op)"
                                            .formatted(key.getFirst(), key.getLast()))
                            .flagging("op");

                    assertThat(load.run().succeeded()).as(type).containsEntry("unmatched", 1);
                    assertThat(database.rows("SELECT op FROM tgt")).containsExactly("0");
                    assertThat(load.run().succeeded()).containsAllEntriesOf(Map.of("updated", 1, "duplicate", 1));
                });
    }

    /** The table is large enough for its index to be used. */
    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void updatesOfOneKeyInTwoSpellingsBothMatch(Database database) {
        if (database.engine() == Engine.POSTGRESQL) {
            database.execute(
                    "CREATE COLLATION utf8mb4_general_ci (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        }
        database.execute(
                "CREATE TABLE src (seq INT, id VARCHAR(5), turn INT)",
                "INSERT INTO src VALUES (1, 'k1', 0), (2, 'K1', 2), (3, 'k2', 3)",
                "CREATE TABLE tgt (id VARCHAR(5) COLLATE utf8mb4_general_ci PRIMARY KEY, turn INT)",
                Load.series("tgt", 1, 2000, n -> "'k" + n + "', 0"));
        Load load =
                Load.query(database, "SELECT id, turn FROM src ORDER BY seq").flagging("DD_UPDATE");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "updated", 3));
        assertThat(database.rows("SELECT * FROM tgt WHERE turn > 0 ORDER BY id"))
                .containsExactly("k1|2", "k2|3");
    }

    @DatabaseTest(Engine.MARIADB)
    void aKeyOfSeveralColumnsMatchesInAnyCharacterSet(Database database) {
        database.execute(
                "CREATE TABLE tgt (name VARCHAR(9) CHARACTER SET latin1, n INT, PRIMARY KEY (name, n))",
                "INSERT INTO tgt VALUES ('M\u00fcller', 1), ('M\u00fcller', 2), ('M\u00fcller', 3)");
        Load load = Load.query(database, "SELECT name, n FROM tgt WHERE n < 3").flagging("DD_DELETE");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 2, "deleted", 2));
        assertThat(database.rows("SELECT n FROM tgt")).containsExactly("3");
    }

    @DatabaseTest(Engine.MARIADB)
    void anUpdateDoesNotMatchOnAKeysIndexedPrefix(Database database) {
        database.execute(
                "CREATE TABLE tgt (id VARCHAR(5), turn INT, PRIMARY KEY (id(1)))",
                "INSERT INTO tgt VALUES ('a1', 0), ('b1', 0)");
        Load load = Load.query(database, "SELECT 'a2' AS id, 1 AS turn UNION ALL SELECT 'b1', 1")
                .flagging("DD_UPDATE");

        assertThat(load.run().succeeded()).containsEntry("unmatched", 1);
        assertThat(database.rows("SELECT * FROM tgt ORDER BY id")).containsExactly("a1|0", "b1|1");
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
