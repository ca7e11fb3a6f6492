package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.util.Map;

class HardDeletesIT {
    private static Load mirror(Database database) {
        Load load = Load.incremental(database).flagging("DD_UPDATE");
        load.source.set(Map.of("Detect Deletes In", "tgt"));
        return load;
    }

    @DatabaseTest
    void deletedKeysAreSentFirstAndKeepTheirFlagInLittleMemory(Database database) {
        Load.createTables(
                database, "id INT, part VARCHAR(5), ts INT, code INT NOT NULL UNIQUE, PRIMARY KEY (id, part)");
        database.execute(Load.series("src", 1, 600, n -> n / 3 + ", '" + "a_Z".charAt(n % 3) + "', " + n + ", " + n));
        Load load = mirror(database);
        load.source.set(Map.of("Cache Size", "20 KB"));
        load.run().succeeded();
        assertThat(load.run().isSilent()).isTrue();

        database.execute(
                "DELETE FROM src WHERE MOD(ts, 50) = 0 OR ts = 1", "INSERT INTO src VALUES (999, 'a', 601, 50)");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 14, "deleted", 13, "inserted", 1));
        assertThat(database.rows("SELECT * FROM tgt ORDER BY ts"))
                .isEqualTo(database.rows("SELECT * FROM src ORDER BY ts"));
        assertThat(load.run().isSilent()).isTrue();
    }

    @DatabaseTest
    void aKeyThatTheTargetSpellsOtherwiseIsNotDeleted(Database database) {
        String insensitive = switch (database.engine()) {
            case H2 -> "VARCHAR_IGNORECASE(5)";
            case MARIADB -> "VARCHAR(5) COLLATE utf8mb4_general_ci";
            default -> "CHAR(5)";
        };
        boolean caseless = database.engine() != Engine.POSTGRESQL;
        database.execute(
                "CREATE TABLE src (code VARCHAR(5), n INT, ts INT)",
                "CREATE TABLE tgt (code " + insensitive + ", n DECIMAL(9,2), ts INT, PRIMARY KEY (code, n))",
                "INSERT INTO src VALUES ('ab', 1, 1)",
                "INSERT INTO tgt VALUES ('" + (caseless ? "AB" : "ab") + "', 1, 1), ('" + (caseless ? "ac" : "AB")
                        + "', 1, 1)");
        Load load = mirror(database);
        assertThat(load.run().failed()).contains("no primary key", "Key Columns");

        load.source.set(Map.of("Key Columns", "code, n"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 2, "deleted", 1, "updated", 1));
        assertThat(load.run().isSilent()).isTrue();
    }

    @DatabaseTest(Engine.H2)
    void onlyRowsThatAreGoneAndCameFromThisSourceAreDeleted(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts INT");
        database.execute("INSERT INTO src VALUES (1, 1), (2, 2)", "INSERT INTO tgt VALUES (1, 1), (3, 3), (100, 100)");
        Load load = mirror(database);
        load.source.set(Map.of(
                "Source Filter",
                "id > 1",
                "Target Filter",
                "id < 100",
                "Delete Check Interval",
                "1 hour",
                "Target Connection Pooling Service",
                load.mapping.pool().getIdentifier()));
        load.run().succeeded();
        assertThat(database.rows("SELECT id FROM tgt ORDER BY id")).containsExactly("1", "2", "100");
        assertThat(load.run().isSilent()).isTrue();

        database.execute("DELETE FROM src WHERE id = 1");

        assertThat(load.run().isSilent()).isTrue();
        assertThat(load.source.verify()).anyMatch(line -> line.startsWith("SUCCESSFUL Deletes"));
    }

    @DatabaseTest(Engine.H2)
    void aSourceThatHasBeenEmptiedDoesNotEmptyTheTargetUnasked(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts INT");
        database.execute(Load.series("tgt", 1, 30, n -> n + ", 1"));
        Load load = mirror(database);
        load.target.set(Map.of("Data Driven Condition", "DD_UPDATE"));

        assertThat(load.run().failed()).contains("30 of the 30 keys", "Delete Limit");
        load.source.set(Map.of("Delete Limit", "100"));
        assertThat(load.run().succeeded()).containsEntry("deleted", 30);
        load.source.set(Map.of("Detect Deletes In", "src"));
        assertThat(load.run().failed()).contains("the source's own table");
    }

    @DatabaseTest(Engine.MARIADB)
    void aKeyThatTheTargetsCollationExpandsIsNotDeleted(Database database) {
        Load.createTables(database, "code VARCHAR(9) COLLATE utf8mb4_unicode_ci PRIMARY KEY, ts INT");
        database.execute("INSERT INTO src VALUES ('Straße', 1)", "INSERT INTO tgt VALUES ('Strasse', 1)");

        assertThat(mirror(database).run().succeeded()).isEqualTo(Map.of("read", 1, "updated", 1));
    }

    @DatabaseTest(Engine.H2)
    void aSensitiveValueShowsInNoLineOfVerify(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts INT");
        Load load = Load.incremental(database, Map.of("SENSITIVE.$$Key", "hunter2"));
        load.source.set(Map.of(
                "Detect Deletes In", "tgt",
                "Target Filter", "missing = '$$Key'"));

        assertThat(load.source.verify())
                .anyMatch(line -> line.startsWith("FAILED Deletes"))
                .noneMatch(line -> line.contains("hunter2"));
    }
}
