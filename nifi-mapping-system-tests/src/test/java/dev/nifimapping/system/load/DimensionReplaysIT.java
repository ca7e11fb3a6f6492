package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.DimensionLoad.DATED;
import static dev.nifimapping.system.load.DimensionLoad.VERSIONS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;

/** A dimension has one history, however often and in whatever batches its rows come. */
class DimensionReplaysIT {
    private Database database;
    private DimensionLoad dim;

    @BeforeEach
    void createTables(Database database) {
        this.database = database;
        dim = DimensionLoad.withNewTables(database);
    }

    @DatabaseTest
    void changesOfOneDayAreAllKeptAndNotRepeatedByALaterRun() {
        String[] rows = {"0, 'a', 'x', 1, NULL", "0, 'a', 'x', 2, NULL", "0, 'a', 'x', 1, NULL"};
        dim.loadOn("20240101", rows);

        assertThat(dim.loadOn("20240102", rows)).isEqualTo(Map.of("read", 3, "unchanged", 3));
        dim.loadOn("20240103", "0, 'a', 'x', 2, NULL");

        assertThat(database.rows(VERSIONS))
                .containsExactly(
                        "a|x|1|2024-01-01|2024-01-01|N",
                        "a|x|2|2024-01-01|2024-01-01|N",
                        "a|x|1|2024-01-01|2024-01-03|N",
                        "a|x|2|2024-01-03|NULL|Y");
    }

    /** A replay is known by all of a key's changes at once, so a batch of this size must not be written in parts. */
    @DatabaseTest(Engine.POSTGRESQL)
    void aKeysChangesAreKnownAgainFromBothEndsOfAFullBatch() {
        String[] rows = new String[10_000];
        Arrays.setAll(rows, n -> "0, 'k" + n + "', 'x', 1, NULL");
        rows[0] = "0, 'a', 'x', 1, NULL";
        rows[rows.length - 1] = "0, 'a', 'x', 2, NULL";
        database.execute("CREATE INDEX ON dim (code)");
        dim.loadOn("20240101", rows);

        assertThat(dim.loadOn("20240102", rows)).isEqualTo(Map.of("read", rows.length, "unchanged", rows.length));
    }

    @DatabaseTest
    void changesOfOneDayAreNotRepeatedWhenTheySpanBatches() {
        dim.target.set(DATED);
        dim.source.set(Map.of("Rows Per Batch", "1"));
        String[] rows = {"0, 'a', 'x', 1, '2024-01-01'", "0, 'a', 'x', 2, '2024-01-01'", "0, 'a', 'x', 3, '2024-01-01'"
        };
        dim.load(Arrays.copyOf(rows, 2));

        assertThat(dim.load(rows)).isEqualTo(Map.of("read", 3, "unchanged", 2, "inserted", 1));
        assertThat(dim.load(rows)).isEqualTo(Map.of("read", 3, "unchanged", 3));

        assertThat(database.rows("SELECT salary FROM dim ORDER BY sk")).containsExactly("1", "2", "3");
    }

    @DatabaseTest
    void twoMappingsTakeTurnsOnOneDimension() {
        dim.source.set(Map.of("Rows Per Batch", "10"));
        dim.load("0, 'first', 'x', 1, NULL");
        database.execute("DELETE FROM src", Load.series("src", 1, 150, n -> n + ", 0, 'k" + n + "', 'x', 1, NULL"));
        DimensionLoad other = new DimensionLoad(database);
        other.source.set(Map.of("Rows Per Batch", "7"));

        CompletableFuture<Map<String, Integer>> elsewhere = CompletableFuture.supplyAsync(() -> runToItsEnd(other));

        assertThat(List.of(runToItsEnd(dim), elsewhere.join())).noneMatch(counts -> counts.containsKey("errors"));
        assertThat(database.rows("SELECT COUNT(*), COUNT(DISTINCT code), MAX(sk) FROM dim"))
                .containsExactly("151|151|151");
    }

    @DatabaseTest
    void neitherBatchSizesNorReplaysChangeTheHistory() {
        dim.target.set(DATED);
        String[] rows = randomRows(new Random(20_270_102), 240, 12, 25, 1);
        List<String> expected = history(rows);

        for (String size : List.of("240", "17")) {
            database.execute("DELETE FROM dim");
            dim.source.set(Map.of("Rows Per Batch", size));
            dim.load(Arrays.copyOf(rows, 100));
            dim.load(rows);
            assertThat(database.rows(VERSIONS)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(dim.load(rows)).doesNotContainKeys("inserted", "deleted");
            assertThat(database.rows(VERSIONS)).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @DatabaseTest
    void aFailedRunAndItsRetryGiveTheHistoryOfOneCleanRun() {
        String[] rows = randomRows(new Random(20_270_103), 60, 4, 10, 5);
        dim.source.set(Map.of("Rows Per Batch", "10"));
        Map<String, String> day = Map.of("mapping.global.CM__SCDATE", "2024-02-01");
        for (Map<String, String> dating : List.of(Map.<String, String>of(), DATED)) {
            dim.target.set(dating);
            database.execute("DELETE FROM dim");
            dim.load(day, rows).succeeded();
            List<String> clean = database.rows(VERSIONS);

            database.execute("DELETE FROM dim");
            dim.strategy.set(
                    Map.of("Update Strategy Expression", "IIF(TO_CHAR(since, 'DD') = '09', ABORT('halt'), op)"));
            dim.source.enqueue(new byte[0], day);
            dim.source.trigger();
            while (dim.strategy.trigger() && dim.target.trigger()) {}
            dim.mapping.drain();
            dim.ending.failed();
            assertThat(database.rows(VERSIONS)).isNotEmpty().isNotEqualTo(clean);
            dim.strategy.set(Map.of("Update Strategy Expression", "op"));
            dim.load(day, rows).succeeded();

            assertThat(database.rows(VERSIONS)).as("%s", dating).isEqualTo(clean);
        }
    }

    private static Map<String, Integer> runToItsEnd(DimensionLoad dimension) {
        dimension.source.enqueue(new byte[0], Map.of());
        return dimension.ending.await().succeeded();
    }

    /** One row in six is a delete. */
    private static String[] randomRows(Random random, int count, int keys, int oneRefusedIn, int rowsADay) {
        String[] rows = new String[count];
        Arrays.setAll(
                rows,
                n -> "%d, 'k%d', 'n%d', %d, '%s'"
                        .formatted(
                                random.nextInt(6) == 0 ? 2 : 1,
                                random.nextInt(keys),
                                random.nextInt(3),
                                random.nextInt(oneRefusedIn) == 0 ? -1 : 1 + random.nextInt(3),
                                LocalDate.of(2024, 1, 1).plusDays(n / rowsADay)));
        return rows;
    }

    /** Applies the rows one by one to a list of versions. */
    private static List<String> history(String[] rows) {
        List<String[]> versions = new ArrayList<>();
        for (String text : rows) {
            String[] row = text.replace("'", "").split(", ", -1);
            boolean deletes = row[0].equals("2");
            if (!deletes && row[3].equals("-1")) {
                continue;
            }
            List<String[]> own = versions.stream()
                    .filter(version -> version[0].equals(row[1]))
                    .toList();
            boolean open = !own.isEmpty() && own.getLast()[5].equals("Y");
            if (open && (deletes || !own.getLast()[2].equals(row[3]))) {
                own.getLast()[4] = row[4];
                own.getLast()[5] = "N";
                open = false;
            }
            if (!deletes) {
                own.forEach(version -> version[1] = row[2]);
                if (!open) {
                    versions.add(new String[] {row[1], row[2], row[3], row[4], "NULL", "Y"});
                }
            }
        }
        return versions.stream().map(version -> String.join("|", version)).toList();
    }
}
