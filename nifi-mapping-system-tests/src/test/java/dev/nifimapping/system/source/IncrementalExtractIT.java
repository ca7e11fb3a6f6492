package dev.nifimapping.system.source;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;

/** The target has no key unless a test gives it one, so a row that is sent twice shows. */
class IncrementalExtractIT {
    private static final Map<String, String> LAST = Map.of("$$Last", "variable datetime max");

    @DatabaseTest
    void aTieWithTheWatermarkArrivesOnce(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(0)");
        Load load = Load.incremental(database);
        database.execute("INSERT INTO src VALUES (1, '2024-01-01 12:00:02')");
        load.run().succeeded();

        database.execute("INSERT INTO src VALUES (2, '2024-01-01 12:00:02'), (3, '2024-01-01 12:00:03')");
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 2, "inserted", 2));
        database.execute("INSERT INTO src VALUES (3, '2024-01-01 12:00:03')");
        load.run().succeeded();

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows(IDS)).containsExactly("1", "2", "3", "3");
    }

    @DatabaseTest
    void nullAndFutureCursorsArriveAndNeverBecomeTheWatermark(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        Load load = Load.incremental(database, LAST);
        load.source.set(Map.of("Watermark Variable", "$$last"));
        assertThat(load.run().isSilent()).isTrue();
        database.execute("INSERT INTO src VALUES (1, NULL), (2, '2999-01-01 00:00:00')");
        load.run().succeeded();
        assertThat(load.mapping.state()).doesNotContainKey("$$Last");

        database.execute(
                "INSERT INTO src VALUES (3, NULL), (4, '2024-01-01 00:00:00.000001'), (5, '2998-01-01 00:00:00')");
        load.run().succeeded();

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows(IDS)).containsExactly("1", "2", "3", "4", "5");
        assertThat(load.mapping.state()).containsEntry("$$Last", "2024-01-01 00:00:00.000001");
    }

    @DatabaseTest
    void aRowSentAheadOfTheClockIsNotSentAgainWhenItsTimeComes(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        Load load = Load.incremental(database);
        database.execute("INSERT INTO src VALUES (1, '"
                + LocalDateTime.now(ZoneOffset.UTC).withNano(0).toString().replace('T', ' ') + "')");
        load.source.set(Map.of("Time Zone", "-05:00"));
        load.run().succeeded();

        load.source.set(Map.of("Time Zone", "+05:00"));

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows(IDS)).containsExactly("1");
    }

    @DatabaseTest
    void aTransactionThatCommitsLateIsNotMissed(Database database) throws SQLException {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        Load load = Load.incremental(database);
        try (Connection slow = database.connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO src VALUES (1, '2024-01-01 10:00:00')");
            database.execute("INSERT INTO src VALUES (2, '2024-01-01 10:00:05')");

            assertThat(load.run().isSilent()).isTrue();
            assertThat(load.source.bulletins()).singleElement().asString().contains("wait for", "transaction");
            slow.commit();
        }

        load.run().succeeded();
        assertThat(database.rows(IDS)).containsExactly("1", "2");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aUserWhoMayOnlySelectSeesATransactionThatHasNotWrittenYet(Database database) throws SQLException {
        Load.createTables(database, "id INT, ts TIMESTAMPTZ DEFAULT now()");
        database.execute(
                "CREATE USER reader PASSWORD 'reader'",
                "GRANT SELECT ON src TO reader",
                "GRANT ALL ON tgt TO reader",
                "GRANT CREATE ON SCHEMA public TO reader");
        Load load = Load.incremental(database);
        load.mapping.pool().use(database.withLogin("reader", "reader"));
        try (Connection slow = database.connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("SELECT 1");
            database.execute("INSERT INTO src VALUES (2)");
            assertThat(load.run().isSilent()).isTrue();
            statement.execute("INSERT INTO src VALUES (1)");
            slow.commit();
        }

        load.run().succeeded();
        assertThat(database.rows("SELECT id FROM tgt ORDER BY ts")).containsExactly("1", "2");
    }

    @DatabaseTest(Engine.MARIADB)
    void whereTransactionsCannotBeSeenALagApplies(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        database.execute("CREATE USER blind IDENTIFIED BY 'blind'", "GRANT ALL ON * TO blind");
        Load load = Load.incremental(database);
        load.mapping.pool().use(database.withLogin("blind", "blind"));

        load.run();
        load.run();
        assertThat(load.source.bulletins()).singleElement().asString().contains("cannot be seen", "Lag");

        database.execute("INSERT INTO src VALUES (1, '2024-01-01 10:00:00')");
        load.source.set(Map.of("Lag", "1 hour"));
        assertThat(load.run().isSilent()).isTrue();
        load.source.set(Map.of("Lag", "100 millis"));
        assertThat(load.run().succeeded()).containsEntry("inserted", 1);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aCachedSequenceIsRefusedWithoutALag(Database database) {
        database.execute(
                "CREATE TABLE src (id INT, ts BIGINT GENERATED BY DEFAULT AS IDENTITY (CACHE 20))",
                "CREATE TABLE tgt (id INT, ts BIGINT)",
                "INSERT INTO src VALUES (1)");
        Load load = Load.incremental(database);

        assertThat(load.run().failed()).contains("CACHE 20", "Set Lag");
        load.source.set(Map.of("Lag", "1 millis"));
        assertThat(load.run().succeeded()).containsEntry("inserted", 1);
    }

    @DatabaseTest
    void aLargeTieIsSentAgainOnlyWhenItChanges(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts DATE");
        database.execute(Load.series("src", 1, 1500, n -> n + ", '2024-01-01'"));
        Load load = Load.incremental(database);
        load.run().succeeded();
        assertThat(load.run().isSilent()).isTrue();
        assertThat(load.mapping.state().values()).allMatch(entry -> entry.length() < 2000);

        database.execute("INSERT INTO src VALUES (1501, '2024-01-01')");
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 1501, "updated", 1500, "inserted", 1));
        database.execute("INSERT INTO src VALUES (1502, '2024-01-02')");
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 1, "inserted", 1));
    }

    @DatabaseTest(Engine.H2)
    void aLargeTieThatChangesStopsATargetWithNoKey(Database database) {
        Load.createTables(database, "id INT, ts DATE");
        database.execute(Load.series("src", 1, 1500, n -> n + ", '2024-01-01'"));
        Load load = Load.incremental(database);
        load.run().succeeded();
        database.execute("INSERT INTO src VALUES (1501, '2024-01-01')");

        assertThat(load.run().failed()).contains("no unique key");
        assertThat(database.rows(IDS)).hasSize(1500);
    }

    @DatabaseTest
    void anIntegerCursorStartsBelowZeroAndObeysTheFilter(Database database) {
        Load.createTables(database, "id INT, ts BIGINT");
        Load load =
                Load.incremental(database, Map.of("$$Last", "variable bigint max", "$$Skip", "parameter integer = 2"));
        load.source.set(Map.of("Watermark Variable", "$$Last", "Source Filter", "src.id <> $$Skip -- not this one"));
        database.execute("INSERT INTO src VALUES (1, -9), (2, -8)");
        load.run().succeeded();
        database.execute("INSERT INTO src VALUES (3, -1)");
        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("1", "3");
        assertThat(load.mapping.state()).containsEntry("$$Last", "-1");
    }

    @DatabaseTest(Engine.H2)
    void aWatermarkIsNeverUsedAgainstAnotherColumnOrFilter(Database database) {
        Load.createTables(database, "id INT, ts BIGINT");
        database.execute("INSERT INTO src VALUES (1, 5000)");
        Load load = Load.incremental(database);
        load.run().succeeded();

        load.source.set(Map.of("Cursor Column", "id"));

        assertThat(load.run().failed()).contains("belongs to TS of PUBLIC.SRC in TEST_", "not to ID of PUBLIC.SRC");
        load.source.set(Map.of("Cursor Column", "ts", "Source Filter", "id > 0"));
        assertThat(load.run().failed()).contains("not to TS of PUBLIC.SRC (SQL ");
    }

    @DatabaseTest(Engine.H2)
    void theWatermarkStartsAtItsInitialValueAndCanBeRewound(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts DATETIME(6)");
        database.execute(Load.series("src", 1, 4, n -> n + ", '2024-01-0" + n + "'"));
        Load load = Load.incremental(database, Map.of("$$Last", "variable datetime max = 2024-01-03"));
        load.source.set(Map.of("Watermark Variable", "$$Last"));
        load.run().succeeded();
        assertThat(database.rows(IDS)).containsExactly("3", "4");

        MockStep rewind = load.mapping.add(new SetVariables(), Map.of("Assignments", "SET $$Last = '2024-01-02'"));
        rewind.connect("success", load.source);
        rewind.enqueue(new byte[0], Map.of());
        load.mapping.drain();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 3, "inserted", 1, "updated", 2));
        assertThat(load.mapping.state()).containsEntry("$$Last", "2024-01-04 00:00:00");
    }
}
