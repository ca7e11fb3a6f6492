package dev.nifimapping.system.source;

import static dev.nifimapping.system.mock.Load.COUNTS;
import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Random;

/** Overlaps, backfills and the checkpoints of a long load. */
class CatchingUpIT {
    @DatabaseTest
    void anOverlapCatchesRowsThatAreStampedLateAndRepeatsNone(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        database.execute(
                "INSERT INTO src VALUES (1, '2024-01-01 11:40:00'), (2, '2024-01-01 11:55:00'), (3, '2024-01-01 12:00:00')");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Overlap", "10 min"));
        load.run().succeeded();

        database.execute(
                "INSERT INTO src VALUES (4, '2024-01-01 11:50:00'), (5, '2024-01-01 11:49:59'), (6, '2024-01-01 12:03:00')");
        load.run().succeeded();
        assertThat(load.run().isSilent()).isTrue();
        load.source.set(Map.of("Overlap", "1 day"));
        assertThat(load.run().isSilent()).isTrue();
        load.source.unset("Overlap");
        database.execute("INSERT INTO src VALUES (7, '2024-01-01 12:03:00')");
        load.run().succeeded();

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows(IDS)).containsExactly("1", "2", "3", "4", "6", "7");
    }

    @DatabaseTest(Engine.H2)
    void aLargeOverlapSlidesOnAndIsSentAgainOnlyWhenItChanges(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts INT");
        database.execute(Load.series("src", 1, 2000, n -> n + ", " + n));
        Load load = Load.incremental(database);
        load.source.set(Map.of("Overlap", "1500"));
        load.run().succeeded();

        database.execute("INSERT INTO src VALUES (2001, 2100)");
        assertThat(load.run().succeeded()).containsEntry("read", 1);
        database.execute("INSERT INTO src VALUES (2002, 2050)");
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 1403, "updated", 1402, "inserted", 1));
    }

    /** Time passes here by moving the Time Zone east. */
    @DatabaseTest(Engine.H2)
    void anyMixOfTiesNullsAndLateAndFutureRowsArrivesOnce(Database database) {
        LocalDateTime origin = LocalDateTime.now(ZoneOffset.UTC).minusMinutes(1).withNano(0);
        for (int seed = 0; seed < 2; seed++) {
            database.execute("DROP ALL OBJECTS");
            Load.createTables(database, "id INT, ts DATETIME(0)");
            Load load = Load.incremental(database);
            Random random = new Random(seed);
            int overlapHours = seed % 2 * 2;
            if (overlapHours > 0) {
                load.source.set(Map.of("Overlap", overlapHours + " hours"));
            }
            int rows = 0;
            for (int hour = -12; hour <= 12; hour += random.nextInt(2)) {
                for (int more = random.nextInt(5); more > 0; more--) {
                    int off = random.nextInt(-overlapHours, 5);
                    String time = off == 4 ? "NULL" : "'" + origin.plusHours(hour + off) + "'";
                    database.execute("INSERT INTO src VALUES (" + ++rows + ", " + time + ")");
                }
                load.source.set(Map.of(
                        "Time Zone", ZoneOffset.ofHours(hour).getId(), "Rows Per Run", "" + random.nextInt(1, 6)));
                if (!load.run().isSilent()) {
                    load.ending.succeeded();
                }
            }
            while (!load.run().isSilent()) {
                load.ending.succeeded();
            }

            assertThat(database.rows(COUNTS)).as("seed %s", seed).containsExactly(rows + "|" + rows);
        }
    }

    @DatabaseTest
    void aBackfillSendsItsRangeAndLeavesTheWatermarkAlone(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts DATE");
        database.execute(Load.series("src", 1, 5, n -> n + ", '2024-01-0" + n + "'"));
        Load load = Load.incremental(database, Map.of("$$From", "parameter string", "$$Until", "parameter string"));
        load.source.set(Map.of("Start Value", "2024-01-04", "Backfill From", "$$From", "Backfill Until", "$$Until"));
        load.run().succeeded();
        database.execute("INSERT INTO src VALUES (6, '2024-01-05'), (7, '2024-01-06')");

        assertThat(load.trigger(
                                load.source,
                                Map.of("mapping.set.From", "2024-01-02", "mapping.set.Until", "2024-01-03"))
                        .succeeded())
                .isEqualTo(Map.of("read", 1, "inserted", 1));
        assertThat(load.trigger(load.source, Map.of("mapping.set.From", "2024-01-03"))
                        .succeeded())
                .isEqualTo(Map.of("read", 3, "inserted", 1, "updated", 2));
        assertThat(load.mapping.state()).containsValue("2024-01-05");
        assertThat(load.trigger(load.source, Map.of()).succeeded()).isEqualTo(Map.of("read", 2, "inserted", 2));
        assertThat(database.rows(IDS)).containsExactly("2", "3", "4", "5", "6", "7");
    }

    @DatabaseTest
    void aLoadThatIsCutIntoRunsGoesOnFromTheLastThatSucceeded(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute(Load.series("src", 1, 100, n -> n + ", " + (n == 100 ? "NULL" : n / 4)));
        Load load = Load.incremental(database).flagging("IIF(id = 45, ABORT('no'), DD_INSERT)");
        load.source.set(Map.of("Rows Per Run", "40", "Rows Per Batch", "10"));

        assertThat(load.run().succeeded()).containsEntry("read", 44);
        load.run().failed();
        assertThat(load.flagging("DD_INSERT").run().succeeded()).containsEntry("read", 40);
        assertThat(load.run().succeeded()).containsEntry("read", 16);

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows(COUNTS)).containsExactly("100|100");
    }

    @DatabaseTest(Engine.H2)
    void shorterRunsAfterAFailedOneDoNotCollideWithItsRows(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts INT");
        database.execute(Load.series("src", 1, 100, n -> n + ", " + n));
        Load load = Load.incremental(database).flagging("IIF(id = 95, ABORT('no'), DD_INSERT)");
        load.source.set(Map.of("Rows Per Batch", "10"));
        load.source.trigger();
        for (int batch = 1; batch <= 9; batch++) {
            load.strategy.trigger();
            load.target.trigger();
        }
        load.mapping.drain();
        load.ending.failed();

        load.flagging("DD_INSERT").source.set(Map.of("Rows Per Run", "50"));
        load.run().succeeded();

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 50, "updated", 40, "inserted", 10));
        database.execute("INSERT INTO src VALUES (101, 101)", "INSERT INTO tgt VALUES (101, 0)");
        assertThat(load.run().succeeded()).containsEntry("errors", 1);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aReadThatLosesItsConnectionGoesOnFromItsCheckpoint(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute("INSERT INTO src SELECT n, NULLIF(n / 7, 3) FROM generate_series(1, 4000) n");
        Load load = BrokenRead.of(database, "ts");

        assertThat(load.run().succeeded()).containsEntry("read", 4000);

        assertThat(load.source.bulletins()).singleElement().asString().contains("checkpoint");
        assertThat(database.rows(COUNTS)).containsExactly("4000|4000");
        assertThat(Long.parseLong(database.rows("SELECT last_value FROM given").getFirst()))
                .isLessThan(7000);
    }

    @DatabaseTest(Engine.H2)
    void aRunThatBreaksWithinATieLosesNoneOfIt(Database database) {
        Load.createTables(database, "id INT, ts DATE");
        database.execute("INSERT INTO src SELECT x, DATE '2024-01-01' FROM SYSTEM_RANGE(1, 10000)");
        Load load = Load.incremental(database).flagging("IIF(id = 5001, ABORT('no'), DD_INSERT)");
        load.source.set(Map.of("Rows Per Batch", "1000", "Rows Per Run", "2000"));
        load.run().failed();

        load.flagging("DD_INSERT").run().succeeded();

        assertThat(database.rows(COUNTS)).containsExactly("10000|10000");
    }
}
