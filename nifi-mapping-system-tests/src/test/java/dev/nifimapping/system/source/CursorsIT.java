package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Read;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;

/** What IncrementalExtract can follow and select. The target has no key unless a test gives it one. */
class CursorsIT {
    private static final String IDS = "SELECT id FROM tgt ORDER BY id";

    private static String stamp(LocalDateTime time) {
        return "'" + time.withNano(0).toLocalDate() + " " + time.withNano(0).toLocalTime() + "'";
    }

    @DatabaseTest
    void anExpressionOverTwoColumnsIsACursor(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, created DATETIME(6), modified DATETIME(6)");
        Load load = Load.incremental(database).flagging("DD_UPDATE");
        load.source.set(Map.of(
                "Cursor Column", "COALESCE(src.modified, created) -- whichever", "Source Filter", "id > 0 WITH UR"));
        database.execute("INSERT INTO src VALUES (1, '2024-01-01 00:00:00', NULL)");
        load.run().succeeded();

        database.execute(
                "INSERT INTO src VALUES (2, '2024-01-02 00:00:00', NULL)",
                "UPDATE src SET modified = '2024-01-02 00:00:00.000001' WHERE id = 1");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 2, "inserted", 1, "updated", 1));
        assertThat(load.run().isSilent()).isTrue();
    }

    @DatabaseTest
    void aColumnListNeedNotHoldTheCursorAndAStartValueCountsOnce(Database database) {
        database.execute(
                "CREATE TABLE src (id INT, secret CHAR(9), ts DECIMAL(30,10))",
                "CREATE TABLE tgt (id BIGINT)",
                "INSERT INTO src VALUES (1, 'a', 10000000000000000.0000000001), (2, 'b', 10000000000000000.0000000002)");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Columns", "id bigint", "Start Value", "10000000000000000.0000000002"));
        load.run().succeeded();

        load.source.set(Map.of("Start Value", "0"));
        database.execute("INSERT INTO src VALUES (3, 'c', 10000000000000000.0000000003)");
        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("2", "3");
        load.source.set(Map.of("Start Value", "yesterday"));
        assertThat(load.run().failed()).contains("Start Value does not suit");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aStartValueWithNoOffsetIsInTheTimeZone(Database database) {
        Load.createTables(database, "id INT, ts TIMESTAMPTZ");
        database.execute("INSERT INTO src VALUES (1, '2024-01-01 10:59:59+00'), (2, '2024-01-01 11:00:00+00')");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Start Value", "2024-01-01 12:00:00", "Time Zone", "Europe/Berlin"));

        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("2");
        assertThat(load.mapping.state()).containsValue("2024-01-01 11:00:00");
        assertThat(load.mapping.state().values())
                .anyMatch(entry -> entry.matches("\\d+ d \\d+ h \\d+ min \\d+ s old at .*"));
    }

    @DatabaseTest
    void aColumnThatAQueryComputesFromTheTimeDoesNotMakeATieLookNew(Database database) {
        database.execute(
                "CREATE TABLE src (id INT, ts INT)",
                "CREATE TABLE tgt (id INT, ts INT, seen VARCHAR(40), began VARCHAR(40))",
                "INSERT INTO src VALUES (1, 5), (2, NULL)");
        Load load = Load.incremental(database);
        load.source.runner().removeProperty("Table Name");
        load.source.set(Map.of("SQL Query", """
                SELECT id, ts, CAST(moment AS CHAR(26)) AS seen, '$$$SessStartTime' began
                FROM (SELECT src.*, LOCALTIMESTAMP(6) moment FROM src) timed"""));
        load.run().succeeded();
        assertThat(load.run().isSilent()).isTrue();

        database.execute("INSERT INTO src VALUES (3, 5)");
        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("1", "2", "3");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void theVolatileColumnOfAViewCanBeListed(Database database) {
        database.execute(
                "CREATE VIEW src AS SELECT 1 AS id, 5 AS ts, random() AS luck",
                "CREATE TABLE tgt (id INT, ts INT, luck FLOAT)");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Volatile Columns", "LUCK"));

        load.run().succeeded();

        assertThat(load.run().isSilent()).isTrue();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aCachedSequenceIsRefusedInAnExpressionAndInAQuery(Database database) {
        Load.createTables(database, "id INT, ts BIGINT GENERATED BY DEFAULT AS IDENTITY (CACHE 20)");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Cursor Column", "ts + 0"));
        assertThat(load.run().failed()).contains("CACHE 20");

        load.source.runner().removeProperty("Table Name");
        load.source.set(Map.of("Cursor Column", "ts", "SQL Query", "SELECT s.* FROM src s"));

        assertThat(load.run().failed()).contains("CACHE 20");
        assertThat(Read.verify(load.source)).anyMatch(line -> line.matches("FAILED Late commits.*CACHE 20.*"));
    }

    @DatabaseTest(Engine.MARIADB)
    void anUnsignedWatermarkRisesPastTheLargestLong(Database database) {
        Load.createTables(database, "ts BIGINT UNSIGNED, n INT UNSIGNED");
        Load load = Load.incremental(database);

        for (String id : new String[] {"9223372036854775807", "9223372036854775808", "18446744073709551615"}) {
            database.execute("INSERT INTO src VALUES (" + id + ", 4176160650)");
            assertThat(load.run().succeeded()).containsEntry("read", 1);
            assertThat(load.mapping.state()).containsValue(id);
        }

        assertThat(database.rows("SELECT * FROM tgt")).isEqualTo(database.rows("SELECT * FROM src"));
    }

    @DatabaseTest(Engine.MARIADB)
    void aZeroDateInTheCursorIsNamedAndAFilterLetsTheOtherRowsFlow(Database database) {
        Load.createTables(database, "id INT, ts DATETIME NOT NULL");
        database.execute(
                "SET sql_mode = ''", "INSERT INTO src VALUES (1, '0000-00-00'), (2, '2021-00-00'), (3, '2024-01-01')");
        Load load = Load.incremental(database);
        assertThat(load.run().failed()).contains("The column ts");

        load.source.set(Map.of("Source Filter", "MONTH(ts) > 0 AND DAY(ts) > 0"));
        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("3");
    }

    @DatabaseTest
    void theZoneOfTheJvmHasNoEffectOnTheWatermark(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        Load load = Load.incremental(database);
        TimeZone before = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
            database.execute("INSERT INTO src VALUES (1, '2018-03-25 02:00:00')");
            assertThat(load.run().succeeded()).containsEntry("read", 1);
            database.execute("INSERT INTO src VALUES (2, '2018-03-25 02:30:00')");
            assertThat(load.run().succeeded()).containsEntry("read", 1);

            TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));

            assertThat(load.run().isSilent()).isTrue();
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @DatabaseTest(Engine.H2)
    void theLagCountsInTheZoneOfTheColumn(Database database) {
        for (String zone : new String[] {"Asia/Tokyo", "America/Los_Angeles"}) {
            database.execute("DROP ALL OBJECTS");
            Load.createTables(database, "id INT, ts DATETIME(6)");
            database.execute("INSERT INTO src VALUES (1, " + stamp(LocalDateTime.now(ZoneId.of(zone))) + ")");
            Load load = Load.incremental(database);

            load.source.set(Map.of("Time Zone", zone, "Lag", "10 min"));
            assertThat(load.run().isSilent()).as(zone).isTrue();
            load.source.set(Map.of("Lag", "10 millis"));
            assertThat(load.run().succeeded()).as(zone).containsEntry("inserted", 1);
        }
    }

    /** A MariaDB whose clock stands at this instant. */
    private static Database at(Database database, Instant now) {
        String url = database.url() + (database.url().contains("?") ? "&" : "?") + "sessionVariables=timestamp=";
        return database.withUrl(url + now.getEpochSecond());
    }

    @DatabaseTest(Engine.MARIADB)
    void theHourThatIsRepeatedLosesAndRepeatsNothing(Database database) {
        Load.createTables(database, "id INT, ts DATETIME");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Time Zone", "Europe/Berlin"));

        for (int step = 0; step < 8; step++) {
            Instant now = Instant.parse("2024-10-26T23:45:00Z").plusSeconds(step * 1500L);
            String time = stamp(LocalDateTime.ofInstant(now, ZoneId.of("Europe/Berlin")));
            database.execute(Load.series("src", step * 600, step * 600 + 599, n -> n + ", " + time));
            load.mapping.pool().use(at(database, now));
            if (!load.run().isSilent()) {
                load.ending.succeeded();
            }
        }

        assertThat(database.rows(IDS)).hasSize(4800).doesNotHaveDuplicates();
    }

    @DatabaseTest(Engine.H2)
    void aDatetimeVariableHoldsTheWatermarkOfADate(Database database) {
        Load.createTables(database, "id INT, ts DATE");
        database.execute("INSERT INTO src VALUES (1, '2024-01-01'), (2, '2024-01-03')");
        Load load = Load.incremental(database, Map.of("$$Last", "variable datetime max = 2024-01-02"));
        load.source.set(Map.of("Watermark Variable", "$$Last"));

        assertThat(load.run().succeeded()).containsEntry("read", 1);
        assertThat(load.run().isSilent()).isTrue();
    }

    @DatabaseTest(Engine.MARIADB)
    void theDatabasesClockDecidesAndNotNiFis(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        Instant behind = Instant.now().minusSeconds(300);
        Load load = Load.query(
                database,
                Map.of("$$Last", "variable datetime max"),
                "SELECT * FROM src WHERE ts > $$Last AND ts <= $$$SessStartTime");
        load.flagging("IIF(ISNULL(SETMAXVARIABLE($$Last, SESSSTARTTIME)), DD_REJECT, DD_INSERT)");

        for (int id = 1; id <= 2; id++) {
            Database skewed = at(database, behind.plusSeconds(id));
            load.mapping.pool().use(skewed);
            skewed.execute("INSERT INTO src VALUES (" + id + ", NOW(6))");
            assertThat(load.run().succeeded()).containsEntry("inserted", 1);
        }
    }

    @DatabaseTest(Engine.H2)
    void rowsThatWaitTheirTurnAreNotSentWithThoseFromTheFuture(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);
        database.execute("INSERT INTO src VALUES (0, " + stamp(now.minusHours(1)) + ")");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Time Zone", "-05:00"));
        load.run().succeeded();
        database.execute(Load.series("src", 1, 1100, n -> n + ", " + stamp(now.minusSeconds(n))));

        load.source.set(Map.of("Time Zone", "UTC", "Lag", "1 hour"));
        assertThat(load.run().isSilent()).isTrue();
        database.execute("INSERT INTO src VALUES (1101, " + stamp(now) + ")");
        load.source.set(Map.of("Lag", "1 millis"));

        assertThat(load.run().succeeded()).containsEntry("inserted", 1101);
    }

    @DatabaseTest(Engine.H2)
    void rowsWrittenWhileAPollWaitsAreNotTakenForTheFuture(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);
        database.execute(
                "INSERT INTO src VALUES (0, '2024-01-01 00:00:00')",
                Load.series("src", 1, 1100, n -> n + ", " + stamp(now.plusSeconds(9))));
        Load load = Load.incremental(database);
        load.source.set(Map.of("Time Zone", "UTC"));
        load.run().succeeded();

        database.execute("INSERT INTO src VALUES (1101, " + stamp(now.plusSeconds(10)) + ")");
        load.source.set(Map.of("Time Zone", "+01:00"));
        load.run().succeeded();

        assertThat(database.rows(IDS)).hasSize(1102).doesNotHaveDuplicates();
    }

    @DatabaseTest
    void verifyTellsOfTheWatermarkAndOfLateCommits(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute("INSERT INTO src VALUES (1, 7)");
        Load load = Load.incremental(database);
        load.run().succeeded();

        assertThat(Read.verify(load.source))
                .allMatch(line -> line.startsWith("SUCCESSFUL"))
                .contains("SUCCESSFUL Watermark: It is 7")
                .anyMatch(line -> line.contains("Open transactions can be seen"));
        load.source.set(Map.of("Cursor Column", "id"));
        assertThat(Read.verify(load.source)).anyMatch(line -> line.matches("FAILED Watermark.*belongs to.*"));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aCachedSequenceIsRefusedThroughViewsAndUnderAnotherName(Database database) {
        database.execute(
                "CREATE TABLE stored (id BIGINT GENERATED BY DEFAULT AS IDENTITY (CACHE 20), n INT)",
                "CREATE VIEW renamed AS SELECT id AS ts, n FROM stored",
                "CREATE VIEW src AS SELECT * FROM renamed");
        Load load = Load.incremental(database);
        assertThat(load.run().failed()).contains("CACHE 20");
        load.source.set(Map.of("Cursor Column", "n"));
        assertThat(Read.verify(load.source)).allMatch(line -> line.startsWith("SUCCESSFUL"));

        load.source.runner().removeProperty("Table Name");
        load.source.set(Map.of("Cursor Column", "ts", "SQL Query", "SELECT id AS ts FROM stored"));
        assertThat(load.run().failed()).contains("CACHE 20");
    }

    @DatabaseTest(Engine.H2)
    void aRowLimitThatWouldHideRowsFromTheCursorIsRefused(Database database) {
        Load.createTables(database, "id INT, ts INT");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Source Filter", "id > 0 ORDER BY ts LIMIT 100"));

        assertThat(load.run().failed()).contains("row limit", "Rows Per Run");
    }
}
