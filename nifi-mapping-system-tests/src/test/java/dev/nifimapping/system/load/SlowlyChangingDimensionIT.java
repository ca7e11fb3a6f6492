package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.DimensionLoad.DATED;
import static dev.nifimapping.system.load.DimensionLoad.VERSIONS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** The versions that each kind of change leaves. */
class SlowlyChangingDimensionIT {
    private Database database;
    private DimensionLoad dim;

    @BeforeEach
    void createTables(Database database) {
        this.database = database;
        dim = DimensionLoad.withNewTables(database);
    }

    @DatabaseTest
    void aKeyTwiceInABatchGivesTouchingVersionsAndAReplayAddsNothing() {
        dim.target.set(DATED);
        String[] rows = {"0, '101', 'Ada', 1000, '2024-01-01'", "0, '101', 'Ada', 1500, '2024-01-02'"};

        assertThat(dim.load(rows)).isEqualTo(Map.of("read", 2, "inserted", 2));
        assertThat(dim.load(rows)).isEqualTo(Map.of("read", 2, "unchanged", 2));

        assertThat(database.rows(VERSIONS))
                .containsExactly("101|Ada|1000|2024-01-01|2024-01-02|N", "101|Ada|1500|2024-01-02|NULL|Y");
    }

    @DatabaseTest
    void aTypeOneChangeOverwritesEveryVersionAndAddsNone() {
        dim.loadOn("20240101", "0, 'a', 'Ada', 1, NULL");
        dim.loadOn("20240102", "1, 'a', 'Ada', 2, NULL");

        assertThat(dim.loadOn("20240103", "1, 'a', 'Eve', 2, NULL")).isEqualTo(Map.of("read", 1, "updated", 1));

        assertThat(database.rows(VERSIONS))
                .containsExactly("a|Eve|1|2024-01-01|2024-01-02|N", "a|Eve|2|2024-01-02|NULL|Y");
    }

    @DatabaseTest
    void aKeyThatReturnsAfterItsDeleteHasAGap() {
        dim.loadOn("20240101", "0, 'a', 'foo', 1, NULL");
        assertThat(dim.loadOn("20240102", "2, 'a', 'too long', NULL, NULL", "2, 'b', NULL, NULL, NULL"))
                .isEqualTo(Map.of("read", 2, "deleted", 1, "unmatched", 1));
        dim.loadOn("20240105", "0, 'a', 'foo', 1, NULL");

        assertThat(database.rows(VERSIONS))
                .containsExactly("a|foo|1|2024-01-01|2024-01-02|N", "a|foo|1|2024-01-05|NULL|Y");
    }

    @DatabaseTest
    void aRefusedVersionLeavesTheCurrentOneOpen() {
        dim.target.set(DATED);
        dim.load("0, 'a', 'x', 1, '2024-01-05'", "0, 'b', 'x', 1, '2024-01-05'");

        assertThat(dim.load(
                        "1, 'a', 'y', -1, '2024-01-06'",
                        "1, 'b', 'x', -1, '2024-01-06'",
                        "1, 'b', 'x', 2, '2024-01-07'",
                        "1, 'a', 'x', 9, '2024-01-01'",
                        "1, NULL, 'x', 9, '2024-01-08'",
                        "1, 'a', 'x', 9, NULL",
                        "3, 'a', 'x', 9, '2024-01-09'"))
                .isEqualTo(Map.of("read", 7, "inserted", 1, "rejected", 6, "errors", 5));

        assertThat(database.rows(VERSIONS))
                .containsExactly("a|x|1|2024-01-05|NULL|Y", "b|x|1|2024-01-05|2024-01-07|N", "b|x|2|2024-01-07|NULL|Y");
        assertThat(Rows.of(dim.rejected, "_reject_reason").get(2)).contains("dated before the last change");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void dataMigratorsVariablesSetTheDates() {
        dim.loadOn("20080101", "0, 'a', 'x', 1, NULL");
        Map<String, String> dates = Map.of(
                "mapping.global.CM__SCDATE", "20080601",
                "mapping.global.CM__SCDEIDT", "20080531",
                "mapping.global.CM__SCDEADT", "30000101");

        dim.load(dates, "0, 'a', 'x', 2, NULL").succeeded();

        assertThat(database.rows(VERSIONS))
                .containsExactly("a|x|1|2008-01-01|2008-05-31|N", "a|x|2|2008-06-01|3000-01-01|Y");
        assertThat(dim.load(Map.of("mapping.global.CM__SCDATE", "20081301"), "0, 'a', 'x', 3, NULL")
                        .failed())
                .contains("&&CM__SCDATE is '20081301'");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRowThatIsGoneFromTheSourceClosesItsVersionToday() {
        database.execute("INSERT INTO src VALUES (1, 0, 'a', 'x', 1, '2024-01-01'), (2, 0, 'b', 'x', 1, '2024-01-01')");
        MockStep extract = dim.mapping.add(
                new IncrementalExtract(),
                Map.of(
                        "Table Name", "src",
                        "Cursor Column", "seq",
                        "Key Columns", "code",
                        "Detect Deletes In", "dim",
                        "Target Filter", "live = 'Y'"));
        extract.connect("success", dim.strategy);
        dim.target.set(Map.of("Effective Date Field", "since", "Excluded Fields", "op, seq"));
        dim.mapping.run(extract);
        dim.ending.succeeded();
        database.execute("DELETE FROM src WHERE code = 'a'");

        dim.mapping.run(extract);

        assertThat(dim.ending.succeeded()).isEqualTo(Map.of("read", 1, "deleted", 1));
        assertThat(database.rows("SELECT code, live FROM dim WHERE ended >= CURRENT_DATE - 1"))
                .containsExactly("a|N");
    }
}
