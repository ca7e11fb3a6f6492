package dev.nifimapping.system.source;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TimeZone;

/** Cursors that hold times, under the zones and clocks of NiFi and the database. The target has no key. */
class CursorClocksIT {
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

    private static String stamp(LocalDateTime time) {
        return "'" + time.withNano(0).toLocalDate() + " " + time.withNano(0).toLocalTime() + "'";
    }

    /** A MariaDB whose clock stands at this instant. */
    static Database at(Database database, Instant now) {
        return database.withOptions("sessionVariables=timestamp=" + now.getEpochSecond());
    }
}
