package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Service;
import dev.nifimapping.system.flow.Verification;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** IncrementalExtract in a real NiFi, poll by poll. Unless a test gives the target a key, a repeated row shows. */
@ExtendWith(SharedNiFi.class)
class CursorsInNiFiIT {
    private ProcessGroup group;
    private Database database;
    private RealFlow flow;
    private Processor source;
    private Queue summaries;

    @BeforeEach
    void enter(ProcessGroup group, Database database) {
        this.group = group;
        this.database = database;
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void tiesNullsAndFutureDatesArriveOnceAndAnOverlapFindsARowThatIsStampedLate() {
        // The first time does not exist in NiFi's zone.
        Load.createTables(database, "id INT, ts DATETIME(6)");
        database.execute("INSERT INTO src VALUES (1, '2024-03-31 02:30:00.000001'), (2, NULL), (3, '2999-01-01')");
        build(database, Map.of());
        assertThat(poll()).containsExactly("1", "2", "3");

        database.execute("INSERT INTO src VALUES (4, '2024-03-31 02:30:00.000001'), (5, NULL), (6, '2998-01-01')");
        assertThat(poll()).containsExactly("1", "2", "3", "4", "5", "6");
        assertThat(poll()).hasSize(6);
        assertThat(flow.mapping.state()).containsValue("2024-03-31 02:30:00.000001");
        assertThat(summaries.await(2)).hasSize(2);

        source.set(Map.of("Overlap", "1 hour"));
        database.execute("INSERT INTO src VALUES (7, '2024-04-02 12:00:00')");
        poll();
        database.execute("INSERT INTO src VALUES (8, '2024-04-02 11:30:00')");
        assertThat(poll()).containsExactly("1", "2", "3", "4", "5", "6", "7", "8");
    }

    @DatabaseTest(Engine.MARIADB)
    void aDecimalCursorOfAQueryIsExactFromItsStartValue() {
        database.execute(
                "CREATE TABLE src (id INT, price DECIMAL(30,10))",
                "CREATE TABLE tgt (id INT)",
                "INSERT INTO src VALUES (1, 10000000000000000.0000000001), (2, 10000000000000000.0000000002)");
        build(
                database,
                Map.of(
                        "Table Name",
                        "",
                        "SQL Query",
                        "SELECT id, price AS ts FROM src WHERE id <> 4",
                        "Columns",
                        "id",
                        "Start Value",
                        "10000000000000000.0000000002"));
        assertThat(poll()).containsExactly("2");

        database.execute("INSERT INTO src VALUES (3, 10000000000000000.0000000003), (4, 10000000000000001)");
        assertThat(poll()).containsExactly("2", "3");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aLargeTieOfDatesStaysSmallAndItsWatermarkOutlastsABackfillButServesNoOtherTable() {
        Load.createTables(database, "id INT PRIMARY KEY, ts DATE");
        database.execute(
                "INSERT INTO src SELECT n, DATE '2024-01-01' + LEAST(n, 3) FROM generate_series(1, 5000) n",
                "CREATE TABLE other (LIKE src)");
        build(database, Map.of("Source Filter", "id > 0"));
        poll();
        assertThat(poll()).hasSize(5000);
        assertThat(summaries.take().attributes()).containsEntry("mapping.rows.read", "5000");
        assertThat(flow.mapping.state().values()).contains("2024-01-04").allMatch(entry -> entry.length() < 2000);

        database.execute("DELETE FROM tgt");
        source.set(Map.of("Backfill From", "2024-01-03", "Backfill Until", "2024-01-04"));
        assertThat(poll()).containsExactly("2");
        assertThat(flow.mapping.state()).containsValue("2024-01-04");

        source.set(Map.of("Table Name", "other"));
        poll();
        awaitBulletin("The saved watermark belongs to ts of public.src");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aLateCommitIsNamedAndAwaitedByAUserWithFewRights() throws SQLException {
        Load.createTables(database, "id INT, ts INT");
        if (database.engine() == Engine.POSTGRESQL) {
            database.execute("CREATE USER watcher PASSWORD 'watcher'", "GRANT SELECT ON src TO watcher");
        } else {
            database.execute(
                    "CREATE USER watcher IDENTIFIED BY 'watcher'",
                    "GRANT SELECT ON src TO watcher",
                    "GRANT PROCESS ON *.* TO watcher");
        }
        build(database.withLogin("watcher", "watcher"), Map.of());

        try (Connection slow = database.connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO src VALUES (1, 1)");
            database.execute("INSERT INTO src VALUES (2, 2)");
            assertThat(poll()).isEmpty();
            awaitBulletin("wait for .*transaction.* \\d+");
            slow.commit();
        }

        assertThat(poll()).containsExactly("1", "2");
    }

    @DatabaseTest(Engine.MARIADB)
    void whereTransactionsCannotBeSeenVerifyAndABulletinTellOfTheLag() {
        Load.createTables(database, "id INT, ts INT");
        database.execute("CREATE USER unseeing IDENTIFIED BY 'unseeing'", "GRANT SELECT ON src TO unseeing");
        build(database.withLogin("unseeing", "unseeing"), Map.of());

        assertThat(source.verify())
                .map(Verification::explanation)
                .anyMatch(line -> line.contains("waits for 60 seconds"));
        poll();
        awaitBulletin("cannot be seen.*Set Lag");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aCachedSequenceIsRefusedUntilALagIsSet() {
        database.execute(
                "CREATE TABLE src (id INT, ts BIGINT GENERATED BY DEFAULT AS IDENTITY (CACHE 20))",
                "CREATE TABLE tgt (id INT, ts BIGINT)",
                "INSERT INTO src VALUES (1)");
        build(database, Map.of());
        assertThat(poll()).isEmpty();
        awaitBulletin("CACHE 20.*Set Lag");

        source.set(Map.of("Lag", "1 millis"));
        assertThat(poll()).containsExactly("1");
    }

    /** The database's clock is years behind NiFi's, and goes through the night in which Berlin's is put back. */
    @DatabaseTest(Engine.MARIADB)
    void aSkewedClockAndTheHourThatIsRepeatedLoseAndRepeatNothing() {
        Load.createTables(database, "id INT, ts DATETIME");
        build(database, Map.of("Time Zone", "Europe/Berlin"));
        List<String> ids = List.of();
        for (int step = 0; step < 5; step++) {
            Instant now = Instant.parse("2024-10-26T23:50:00Z").plusSeconds(step * 2400L);
            LocalDateTime shown = LocalDateTime.ofInstant(now, ZoneId.of("Europe/Berlin"));
            database.execute("INSERT INTO src VALUES (%s, '%s')".formatted(step, shown.minusMinutes(1)));
            Service pool = group.addConnectionPool(CursorClocksIT.at(database, now));
            pool.enable();
            source.set(Map.of("Database Connection Pooling Service", pool.id()));
            ids = poll();
        }

        assertThat(ids).containsExactly("0", "1", "2", "3", "4");
    }

    /** Starts all but the source, which has a pool of its own. An empty property is left unset. */
    private void build(Database reader, Map<String, String> properties) {
        flow = new RealFlow(group, database, Map.of());
        Map<String, String> all = new HashMap<>(Map.of("Table Name", "src", "Cursor Column", "ts"));
        all.putAll(properties);
        all.values().removeIf(String::isEmpty);
        source = flow.step("IncrementalExtract", all);
        source.set(Map.of(
                "Database Connection Pooling Service",
                group.addConnectionPool(reader).id()));
        Processor target = flow.step("DataDrivenTarget", Map.of("Table Name", "tgt"));
        Processor complete = flow.step("CompleteRun", Map.of());
        source.connect("success", target);
        target.connect("success", complete);
        target.sink("rejected");
        // NiFi ignores a Run Once while the processor yields.
        source.yieldFor(Duration.ZERO);
        target.yieldFor(Duration.ofMillis(10));
        complete.autoTerminate("failure");
        summaries = complete.sink("success");
        group.enableServices();
        List.of(target, complete).forEach(Processor::start);
    }

    /** Returns the target's ids once the poll's run is over. */
    private List<String> poll() {
        source.runOnce();
        group.await("the run to end", () -> !flow.mapping.state().containsKey("open run"));
        flow.mapping.awaitSummariesNoted();
        return database.rows(Load.IDS);
    }

    private void awaitBulletin(String pattern) {
        group.await(
                "a bulletin with " + pattern,
                () -> group.bulletins().stream().anyMatch(text -> text.matches("(?s).*" + pattern + ".*")));
    }
}
