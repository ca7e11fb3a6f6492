package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.SlowlyChangingDimension;
import dev.nifimapping.processors.UpdateStrategy;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import dev.nifimapping.system.server.Wait;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;

/** Rows are written op, code, name, salary, since. The name is Type 1, and the salary Type 2. */
class SlowlyChangingDimensionIT {
    private static final String VERSIONS = "SELECT code, name, salary, began, ended, live FROM dim ORDER BY code, sk";
    private static final Map<String, String> DATED = Map.of("Effective Date Field", "since");

    private Database database;
    private MockStep source;
    private MockStep strategy;
    private MockStep dimension;
    private MockMapping mapping;
    private Ending ending;
    private List<MockFlowFile> rejected;

    @BeforeEach
    void build(Database database) {
        database.execute(
                "CREATE TABLE src (seq INT, op INT, code VARCHAR(9), name VARCHAR(9), salary INT, since DATE)",
                dimensionTable("dim", ""));
        connect(database);
    }

    private static String dimensionTable(String table, String keyDefault) {
        return "CREATE TABLE " + table + " (sk INT " + keyDefault + " PRIMARY KEY, code VARCHAR(9), name VARCHAR(5),"
                + " salary INT CHECK (salary > 0), began DATE, ended DATE, live CHAR(1))";
    }

    private void connect(Database database) {
        this.database = database;
        mapping = new MockMapping(database, Map.of());
        source = mapping.add(
                new ParameterizedSourceQualifier(),
                Map.of("SQL Query", "SELECT op, code, name, salary, since FROM src ORDER BY seq"));
        strategy = mapping.add(new UpdateStrategy(), Map.of("Update Strategy Expression", "op"));
        dimension = mapping.add(
                new SlowlyChangingDimension(),
                Map.of(
                        "Table Name", "dim",
                        "Natural Key", "code",
                        "Type 1 Columns", "name",
                        "Begin Date Column", "began",
                        "End Date Column", "ended",
                        "Current Flag Column", "live",
                        "Excluded Fields", "op, since"));
        ending = new Ending(mapping, Map.of());
        source.connect("success", strategy).connect("success", dimension).connect("success", ending.step());
        rejected = dimension.sink("rejected");
    }

    private Ending load(Map<String, String> attributes, String... rows) {
        database.execute("DELETE FROM src", Load.series("src", 0, rows.length - 1, n -> n + ", " + rows[n]));
        source.enqueue(new byte[0], attributes);
        mapping.drain();
        return ending;
    }

    private Map<String, Integer> load(String... rows) {
        return load(Map.of(), rows).succeeded();
    }

    private Map<String, Integer> loadOn(String day, String... rows) {
        return load(Map.of("mapping.global.CM__SCDATE", day), rows).succeeded();
    }

    @DatabaseTest
    void aKeyTwiceInABatchGivesTouchingVersionsAndAReplayAddsNothing() {
        dimension.set(DATED);
        String[] rows = {"0, '101', 'Ada', 1000, '2024-01-01'", "0, '101', 'Ada', 1500, '2024-01-02'"};

        assertThat(load(rows)).isEqualTo(Map.of("read", 2, "inserted", 2));
        assertThat(load(rows)).isEqualTo(Map.of("read", 2, "unchanged", 2));

        assertThat(database.rows(VERSIONS))
                .containsExactly("101|Ada|1000|2024-01-01|2024-01-02|N", "101|Ada|1500|2024-01-02|NULL|Y");
    }

    @DatabaseTest
    void aTypeOneChangeOverwritesEveryVersionAndAddsNone() {
        loadOn("20240101", "0, 'a', 'Ada', 1, NULL");
        loadOn("20240102", "1, 'a', 'Ada', 2, NULL");

        assertThat(loadOn("20240103", "1, 'a', 'Eve', 2, NULL")).isEqualTo(Map.of("read", 1, "updated", 1));

        assertThat(database.rows(VERSIONS))
                .containsExactly("a|Eve|1|2024-01-01|2024-01-02|N", "a|Eve|2|2024-01-02|NULL|Y");
    }

    @DatabaseTest
    void aSurrogateKeyWithASequenceAsItsDefaultIsNumberedByIt() {
        String next = database.engine() == Engine.MARIADB ? "nextval(numbers)" : "nextval('numbers')";
        database.execute("CREATE SEQUENCE numbers START WITH 500", dimensionTable("dim_staff", "DEFAULT " + next));
        dimension.set(Map.of("Table Name", "dim_staff"));

        load("0, 'a', 'Ada', 1, NULL");

        assertThat(database.rows("SELECT sk, code FROM dim_staff")).containsExactly("500|a");
    }

    @DatabaseTest({Engine.H2, Engine.POSTGRESQL})
    void aDefaultInASchemaWithASimilarNameIsIgnored() {
        database.execute(
                "CREATE SCHEMA dw1a",
                "CREATE SCHEMA dw_a",
                "CREATE SEQUENCE numbers",
                dimensionTable("dw1a.dim", "DEFAULT nextval('numbers')"),
                dimensionTable("dw_a.dim", ""));
        dimension.set(Map.of("Table Name", "dw_a.dim"));

        assertThat(load("0, 'a', 'Ada', 1, NULL")).isEqualTo(Map.of("read", 1, "inserted", 1));

        assertThat(database.rows("SELECT sk, code FROM dw_a.dim")).containsExactly("1|a");
    }

    @DatabaseTest
    void aKeyThatReturnsAfterItsDeleteHasAGap() {
        loadOn("20240101", "0, 'a', 'foo', 1, NULL");
        assertThat(loadOn("20240102", "2, 'a', 'too long', NULL, NULL", "2, 'b', NULL, NULL, NULL"))
                .isEqualTo(Map.of("read", 2, "deleted", 1, "unmatched", 1));
        loadOn("20240105", "0, 'a', 'foo', 1, NULL");

        assertThat(database.rows(VERSIONS))
                .containsExactly("a|foo|1|2024-01-01|2024-01-02|N", "a|foo|1|2024-01-05|NULL|Y");
    }

    @DatabaseTest
    void changesOfOneDayAreAllKeptAndNotRepeatedByALaterRun() {
        String[] rows = {"0, 'a', 'x', 1, NULL", "0, 'a', 'x', 2, NULL", "0, 'a', 'x', 1, NULL"};
        loadOn("20240101", rows);

        assertThat(loadOn("20240102", rows)).isEqualTo(Map.of("read", 3, "unchanged", 3));
        loadOn("20240103", "0, 'a', 'x', 2, NULL");

        assertThat(database.rows(VERSIONS))
                .containsExactly(
                        "a|x|1|2024-01-01|2024-01-01|N",
                        "a|x|2|2024-01-01|2024-01-01|N",
                        "a|x|1|2024-01-01|2024-01-03|N",
                        "a|x|2|2024-01-03|NULL|Y");
    }

    @DatabaseTest
    void changesOfOneDayAreNotRepeatedWhenTheySpanBatches() {
        dimension.set(DATED);
        source.set(Map.of("Rows Per Batch", "1"));
        String[] rows = {"0, 'a', 'x', 1, '2024-01-01'", "0, 'a', 'x', 2, '2024-01-01'", "0, 'a', 'x', 3, '2024-01-01'"
        };
        load(Arrays.copyOf(rows, 2));

        assertThat(load(rows)).isEqualTo(Map.of("read", 3, "unchanged", 2, "inserted", 1));
        assertThat(load(rows)).isEqualTo(Map.of("read", 3, "unchanged", 3));

        assertThat(database.rows("SELECT salary FROM dim ORDER BY sk")).containsExactly("1", "2", "3");
    }

    @DatabaseTest
    void partsOfKeysAndOfValuesNeverRunTogether() {
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (sk INT PRIMARY KEY, code VARCHAR(9), name VARCHAR(9), x VARCHAR(9), y VARCHAR(9),"
                        + " began DATE, ended DATE, live CHAR(1))",
                "DROP TABLE src",
                "CREATE TABLE src (seq INT, code VARCHAR(9), name VARCHAR(9), x VARCHAR(9), y VARCHAR(9))");
        source.set(Map.of("SQL Query", "SELECT 0 AS op, code, name, x, y FROM src ORDER BY seq"));
        dimension.runner().removeProperty("Type 1 Columns");
        dimension.set(Map.of("Natural Key", "code, name"));
        load("'a', 'bc', 'a', 'bc'", "'1', '23', NULL, 'z'");

        assertThat(load("'ab', 'c', 'a', 'bc'", "'12', '3', NULL, 'z'")).containsEntry("inserted", 2);
        assertThat(database.rows("SELECT live FROM dim")).containsExactly("Y", "Y", "Y", "Y");
        assertThat(load("'a', 'bc', 'ab', 'c'", "'1', '23', '', 'z'", "'12', '3', NULL, 'z'"))
                .isEqualTo(Map.of("read", 3, "inserted", 2, "unchanged", 1));
    }

    @DatabaseTest
    void aRefusedVersionLeavesTheCurrentOneOpen() {
        dimension.set(DATED);
        load("0, 'a', 'x', 1, '2024-01-05'", "0, 'b', 'x', 1, '2024-01-05'");

        assertThat(load(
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
        assertThat(Rows.of(rejected, "_reject_reason").get(2)).contains("dated before the last change");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void dataMigratorsVariablesSetTheDates() {
        loadOn("20080101", "0, 'a', 'x', 1, NULL");
        Map<String, String> dates = Map.of(
                "mapping.global.CM__SCDATE", "20080601",
                "mapping.global.CM__SCDEIDT", "20080531",
                "mapping.global.CM__SCDEADT", "30000101");

        load(dates, "0, 'a', 'x', 2, NULL").succeeded();

        assertThat(database.rows(VERSIONS))
                .containsExactly("a|x|1|2008-01-01|2008-05-31|N", "a|x|2|2008-06-01|3000-01-01|Y");
        assertThat(load(Map.of("mapping.global.CM__SCDATE", "20081301"), "0, 'a', 'x', 3, NULL")
                        .failed())
                .contains("&&CM__SCDATE is '20081301'");
    }

    @DatabaseTest
    void theDatabaseNumbersVersionsAndTheRunDatesThem() {
        String columns = switch (database.engine()) {
            case MARIADB -> "sk INT AUTO_INCREMENT PRIMARY KEY, began DATETIME(3), ended DATETIME(3), live BOOLEAN";
            default ->
                "sk INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, began TIMESTAMP(3), ended TIMESTAMP(3), live BOOLEAN";
        };
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (code CHAR(4), name CHAR(5), salary DECIMAL(9,2), " + columns + ")");
        dimension.set(Map.of("Open End Date", "9999-12-31"));
        load("0, 'a', 'x', 1, NULL");

        assertThat(load("0, 'a', 'x', 1, NULL")).containsEntry("unchanged", 1);
        dimension.runner().removeProperty("Current Flag Column");
        dimension.set(Map.of());
        load("0, 'a', 'x', 2, NULL");

        assertThat(
                        database.rows(
                                "SELECT d1.sk, d2.sk, EXTRACT(YEAR FROM d2.ended) FROM dim d1, dim d2"
                                        + " WHERE d1.ended = d2.began AND d1.began < d2.began AND d2.began <= LOCALTIMESTAMP + INTERVAL '1' DAY"))
                .containsExactly("1|2|9999");
    }

    @DatabaseTest(Engine.MARIADB)
    void keysThatTheCollationTakesForOneShareAHistory() {
        loadOn("20240101", "0, 'ab', 'x', 1, NULL", "0, 'AB ', 'x', 2, NULL", "0, 'c', 'x', 1, NULL");
        loadOn("20240102", "0, 'C', 'x', 2, NULL", "0, 'd', 'x', 1, NULL");

        assertThat(database.rows("SELECT code FROM dim WHERE live = 'Y' ORDER BY code"))
                .containsExactly("AB ", "C", "d");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aValueThatTheDatabaseRespellsIsNoChange() {
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (sk UUID DEFAULT gen_random_uuid() PRIMARY KEY, code UUID, name TEXT, doc JSONB,"
                        + " rate NUMERIC, raw BYTEA, began TIMESTAMPTZ, ended TIMESTAMPTZ, live SMALLINT)");
        String query = "SELECT 0 AS op, 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' AS code, 'x' AS name,"
                + " '{\"b\":1.50,\"a\":[]}' AS doc, %s AS rate, 'raw'::bytea AS raw";
        source.set(Map.of("SQL Query", query.formatted("1.5")));
        assertThat(load("0, NULL, NULL, NULL, NULL")).containsEntry("inserted", 1);

        source.set(Map.of("SQL Query", query.formatted("1.500")));

        assertThat(load("0, NULL, NULL, NULL, NULL")).containsEntry("unchanged", 1);
    }

    @DatabaseTest
    void theNaturalKeyAndTheBeginCanStandInForASurrogateKey() {
        database.execute(
                "DROP TABLE dim",
                "CREATE TABLE dim (code VARCHAR(9), name VARCHAR(5), salary INT, since DATE, began DATE, ended DATE,"
                        + " live CHAR(1), PRIMARY KEY (code, began))");
        dimension.set(Map.of("Effective Date Field", "since", "Excluded Fields", "op"));
        load("0, 'a', 'x', 1, '2024-01-01'");

        load("0, 'a', 'x', 1, '2024-01-02'", "0, 'a', 'x', 2, '2024-01-03'");

        assertThat(database.rows("SELECT salary, since, began, ended FROM dim ORDER BY began"))
                .containsExactly("1|2024-01-02|2024-01-01|2024-01-03", "2|2024-01-03|2024-01-03|NULL");
    }

    @DatabaseTest(Engine.H2)
    void withNoEndAndNoFlagEveryChangeOverwrites() {
        List.of("End Date Column", "Current Flag Column").forEach(dimension.runner()::removeProperty);
        dimension.set(Map.of());
        loadOn("20240101", "0, 'a', 'x', 1, NULL");

        assertThat(loadOn("20240102", "0, 'a', 'y', 2, NULL", "2, 'a', NULL, NULL, NULL"))
                .isEqualTo(Map.of("read", 2, "updated", 1, "rejected", 1, "errors", 1));
        assertThat(database.rows(VERSIONS)).containsExactly("a|y|2|2024-01-01|NULL|NULL");
    }

    @DatabaseTest
    void twoMappingsTakeTurnsOnOneDimension() {
        source.set(Map.of("Rows Per Batch", "10"));
        load("0, 'first', 'x', 1, NULL");
        database.execute("DELETE FROM src", Load.series("src", 1, 150, n -> n + ", 0, 'k" + n + "', 'x', 1, NULL"));
        SlowlyChangingDimensionIT other = new SlowlyChangingDimensionIT();
        other.connect(database);
        other.source.set(Map.of("Rows Per Batch", "7"));

        CompletableFuture<Map<String, Integer>> elsewhere = CompletableFuture.supplyAsync(other::runToItsEnd);

        assertThat(List.of(runToItsEnd(), elsewhere.join())).noneMatch(counts -> counts.containsKey("errors"));
        assertThat(database.rows("SELECT COUNT(*), COUNT(DISTINCT code), MAX(sk) FROM dim"))
                .containsExactly("151|151|151");
    }

    private Map<String, Integer> runToItsEnd() {
        source.enqueue(new byte[0], Map.of());
        Wait.until(
                "the run to end",
                () -> {
                    mapping.drain();
                    return !ending.isSilent();
                },
                () -> dimension.bulletins().toString());
        return ending.succeeded();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRowThatIsGoneFromTheSourceClosesItsVersionToday() {
        database.execute("INSERT INTO src VALUES (1, 0, 'a', 'x', 1, '2024-01-01'), (2, 0, 'b', 'x', 1, '2024-01-01')");
        MockStep extract = mapping.add(
                new IncrementalExtract(),
                Map.of(
                        "Table Name", "src",
                        "Cursor Column", "seq",
                        "Key Columns", "code",
                        "Detect Deletes In", "dim",
                        "Target Filter", "live = 'Y'"));
        extract.connect("success", strategy);
        dimension.set(Map.of("Effective Date Field", "since", "Excluded Fields", "op, seq"));
        mapping.run(extract);
        ending.succeeded();
        database.execute("DELETE FROM src WHERE code = 'a'");

        mapping.run(extract);

        assertThat(ending.succeeded()).isEqualTo(Map.of("read", 1, "deleted", 1));
        assertThat(database.rows("SELECT code, live FROM dim WHERE ended >= CURRENT_DATE - 1"))
                .containsExactly("a|N");
    }

    @DatabaseTest(Engine.H2)
    void aSetUpThatCannotWorkIsExplained() {
        dimension.set(Map.of("Field Mapping", "op -> sk"));
        assertThat(load(Map.of(), "0, 'a', 'x', 1, NULL").failed()).contains("SK, which the dimension keeps itself");

        dimension.set(Map.of("Type 2 Columns", "name"));
        assertThat(load(Map.of(), "0, 'a', 'x', 1, NULL").failed()).contains("NAME is given two parts");

        dimension.runner().removeProperty("End Date Column");
        dimension.runner().removeProperty("Current Flag Column");
        assertThat(dimension.validationErrors()).singleElement().asString().contains("need an End Date Column");
    }

    @DatabaseTest
    void neitherBatchSizesNorReplaysChangeTheHistory() {
        dimension.set(DATED);
        Random random = new Random(20_270_102);
        String[] rows = new String[240];
        Arrays.setAll(
                rows,
                n -> "%d, 'k%d', 'n%d', %d, '%s'"
                        .formatted(
                                random.nextInt(6) == 0 ? 2 : 1,
                                random.nextInt(12),
                                random.nextInt(3),
                                random.nextInt(25) == 0 ? -1 : 1 + random.nextInt(3),
                                LocalDate.of(2024, 1, 1).plusDays(n)));
        List<String> expected = history(rows);

        for (String size : List.of("240", "17")) {
            database.execute("DELETE FROM dim");
            source.set(Map.of("Rows Per Batch", size));
            load(Arrays.copyOf(rows, 100));
            load(rows);
            assertThat(database.rows(VERSIONS)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(load(rows)).doesNotContainKeys("inserted", "deleted");
            assertThat(database.rows(VERSIONS)).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @DatabaseTest
    void aFailedRunAndItsRetryGiveTheHistoryOfOneCleanRun() {
        Random random = new Random(20_270_103);
        String[] rows = new String[60];
        Arrays.setAll(
                rows,
                n -> "%d, 'k%d', 'n%d', %d, '%s'"
                        .formatted(
                                random.nextInt(6) == 0 ? 2 : 1,
                                random.nextInt(4),
                                random.nextInt(3),
                                random.nextInt(10) == 0 ? -1 : 1 + random.nextInt(3),
                                LocalDate.of(2024, 1, 1).plusDays(n / 5)));
        source.set(Map.of("Rows Per Batch", "10"));
        Map<String, String> day = Map.of("mapping.global.CM__SCDATE", "2024-02-01");
        for (Map<String, String> dating : List.of(Map.<String, String>of(), DATED)) {
            dimension.set(dating);
            database.execute("DELETE FROM dim");
            load(day, rows).succeeded();
            List<String> clean = database.rows(VERSIONS);

            database.execute("DELETE FROM dim");
            strategy.set(Map.of("Update Strategy Expression", "IIF(TO_CHAR(since, 'DD') = '09', ABORT('halt'), op)"));
            source.enqueue(new byte[0], day);
            source.trigger();
            while (strategy.trigger() && dimension.trigger()) {}
            mapping.drain();
            ending.failed();
            assertThat(database.rows(VERSIONS)).isNotEmpty().isNotEqualTo(clean);
            strategy.set(Map.of("Update Strategy Expression", "op"));
            load(day, rows).succeeded();

            assertThat(database.rows(VERSIONS)).as("%s", dating).isEqualTo(clean);
        }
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
