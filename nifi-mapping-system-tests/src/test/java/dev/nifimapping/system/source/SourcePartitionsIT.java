package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Read;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

class SourcePartitionsIT {
    private static void createBuckets(Database database) {
        Load.createTables(database, "bucket INT, id INT, seen DATETIME(6), code VARCHAR(5)");
        database.execute(Load.series(
                "src",
                1,
                100,
                n -> n % 10 == 0
                        ? "NULL, " + n + ", NULL, NULL"
                        : (n * 37 % 41 - 9) + ", " + n + ", '" + (1950 + n) + "-01-01 00:00:00', '"
                                + (char) ('a' + n % 26) + "'"));
    }

    @DatabaseTest
    void everyRowIsReadOnce(Database database) {
        createBuckets(database);
        Read read = Read.of(database, "Table Name", "src", "Partition Column", "bucket");

        assertThat(read.rows("id")).hasSize(100).doesNotHaveDuplicates();
        assertThat(read.batches).hasSize(5);
        read.source.set(Map.of("Partition Column", "seen", "Number Of Partitions", "3"));
        assertThat(read.rows("id")).hasSize(100).doesNotHaveDuplicates();
        assertThat(read.batches).hasSize(4);
        read.source.set(Map.of("Partition Column", "code", "Partition Boundaries", "t, f, x"));
        assertThat(read.rows("id")).hasSize(100).doesNotHaveDuplicates();

        database.execute("UPDATE src SET bucket = 5 WHERE bucket IS NOT NULL");
        assertThat(Read.of(database, "SQL Query", "SELECT * FROM src", "Partition Column", "bucket")
                        .rows("id"))
                .hasSize(100)
                .doesNotHaveDuplicates();
    }

    @DatabaseTest
    void sortedPortsHoldAcrossPartitionsOrAreRefused(Database database) {
        createBuckets(database);
        Read read = Read.of(
                database,
                "Table Name",
                "src",
                "Partition Column",
                "bucket",
                "Number Of Sorted Ports",
                "2",
                "Rows Per Batch",
                "7");

        assertThat(read.rows("id")).isEqualTo(database.rows("SELECT id FROM src ORDER BY COALESCE(bucket, 99), id"));
        read.source.set(Map.of("Partition Column", "id"));
        assertThat(read.failure()).contains("Partitions cannot keep");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void partitionsAreReadSideBySideFromOneSnapshot(Database database) {
        createBuckets(database);
        // No range gives a row until all three are being read.
        database.execute("CREATE SEQUENCE arrived", """
                CREATE FUNCTION together() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
                  IF current_query() LIKE '%WHERE 1 = 0' THEN RETURN true; END IF;
                  PERFORM nextval('arrived');
                  FOR attempt IN 1..3600 LOOP
                    IF (SELECT last_value FROM arrived) >= 3 THEN
                      RETURN true;
                    END IF;
                    PERFORM pg_sleep(0.05);
                  END LOOP;
                  RETURN false;
                END $$""");
        Read read = Read.of(
                database,
                "Partition Column",
                "id",
                "Partition Boundaries",
                "30, 60",
                "SQL Query",
                "SELECT id, current_setting('transaction_isolation') AS isolation, pg_current_snapshot()::text AS sees FROM src WHERE (SELECT together())");

        List<String> views = read.rows("isolation", "sees");
        assertThat(views).hasSize(100).containsOnly(views.getFirst()).allMatch(view -> view.startsWith("repeatable"));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aUserWithOneConnectionReadsThemInTurnAndAFailedOneReleasesNothing(Database database) {
        createBuckets(database);
        database.execute("CREATE USER single PASSWORD 'single' CONNECTION LIMIT 1", "GRANT SELECT ON src TO single");
        Read read = Read.of(database, "SQL Query", "SELECT id, 1 / (id - 99) FROM src", "Partition Column", "id");
        assertThat(read.failure()).contains("division by zero");
        assertThat(read.batches).isEmpty();

        read.mapping.pool().use(database.withLogin("single", "single"));
        read.source.set(Map.of("SQL Query", "SELECT id FROM src"));
        assertThat(read.rows()).hasSize(100).doesNotHaveDuplicates();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void repeatableOutputIsReleasedAsItIsReadAndARetryLoadsNothingTwice(Database database) {
        Load.createTables(database, "id INT");
        database.execute(Load.series("src", 1, 500, Integer::toString));
        Load load = Load.query(database, "SELECT id + 0 / (id - 450) AS id FROM (SELECT id FROM src ORDER BY id) s");
        load.source.set(
                Map.of("Output Is Deterministic", "true", "Output Is Repeatable", "true", "Rows Per Batch", "50"));
        List<MockFlowFile> released = load.source.sink("success");
        assertThat(load.run().failed()).contains("division by zero");
        assertThat(released).isNotEmpty();

        load.source.set(Map.of("SQL Query", "SELECT id FROM src ORDER BY id"));
        assertThat(load.run().succeeded()).containsEntry("read", 500);
        assertThat(database.rows("SELECT count(*), count(DISTINCT id) FROM tgt"))
                .containsExactly("500|500");
    }
}
