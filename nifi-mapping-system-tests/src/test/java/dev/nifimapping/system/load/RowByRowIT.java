package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.load.OneByOne.Change;
import dev.nifimapping.system.load.OneByOne.Result;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A load of random changes must end as the same changes do with one statement each. Try others with -Dseed=n. */
class RowByRowIT {
    private static final int ROWS = 150;
    private static final String REST = "name VARCHAR(5) NOT NULL, parent INT";

    private final Random random = new Random(Long.getLong("seed", 20_270_101));
    private Database database;
    private OneByOne oracle;

    private enum Mode {
        UPDATE,
        UPSERT,
        MERGE
    }

    private record Table(boolean textKey, Map<String, String> properties, List<String> ddl) {
        Table(String columns) {
            this(false, Map.of(), List.of("CREATE TABLE tgt (" + columns + ")"));
        }
    }

    @BeforeEach
    void use(Database database) {
        this.database = database;
        oracle = new OneByOne(database);
    }

    @DatabaseTest
    void keysThatRepeat() throws SQLException {
        check(new Table("id INT PRIMARY KEY, " + REST), true);
    }

    @DatabaseTest
    void aKeyThatNoIndexKeepsUnique() throws SQLException {
        check(
                new Table(false, Map.of("Update Columns", "id"), List.of("CREATE TABLE tgt (id INT, " + REST + ")")),
                false);
    }

    @DatabaseTest
    void aNaturalKeyBesideThePrimaryKey() throws SQLException {
        String table = "CREATE TABLE tgt (id INT UNIQUE, " + REST + ", PRIMARY KEY (name))";
        check(new Table(false, Map.of("Update Columns", "id"), List.of(table)), false);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void partitions() throws SQLException {
        List<String> plain = List.of(
                "CREATE TABLE tgt (id INT PRIMARY KEY, " + REST + ") PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF tgt FOR VALUES FROM (0) TO (9)",
                "CREATE TABLE high PARTITION OF tgt FOR VALUES FROM (9) TO (19)");
        List<String> trigger = Journal.triggers(Engine.POSTGRESQL).stream()
                .map(sql -> sql.replace("ON tgt", "ON high"))
                .toList();
        for (List<String> onOne : List.of(List.<String>of(), List.of("CREATE UNIQUE INDEX ON low (name)"), trigger)) {
            check(
                    new Table(
                            false,
                            Map.of(),
                            Stream.concat(plain.stream(), onOne.stream()).toList()),
                    false);
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void triggersOnStatements() throws SQLException {
        check(
                new Table(
                        false,
                        Map.of("Use Merge", "false"),
                        List.of(
                                "CREATE TABLE tgt (id INT PRIMARY KEY, " + REST + ")",
                                """
                                CREATE OR REPLACE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
                                'BEGIN INSERT INTO journal (id) VALUES (0); RETURN NULL; END'""",
                                "CREATE TRIGGER note AFTER INSERT ON tgt EXECUTE FUNCTION note()")),
                false);
    }

    @DatabaseTest
    void aFurtherUniqueIndex() throws SQLException {
        check(new Table("id INT PRIMARY KEY, " + REST + ", UNIQUE (name)"), false);
    }

    /** Rows that are never changed make PostgreSQL use its index, and so keep the order within one statement. */
    @DatabaseTest
    void aLargerTableThatAnotherRefersTo() throws SQLException {
        List<String> ddl = List.of(
                "CREATE TABLE tgt (id INT PRIMARY KEY, " + REST + ", UNIQUE (name))",
                Load.series("tgt", 17, 2000, n -> n + ", 'x" + n + "', NULL"),
                "CREATE TABLE child (id INT, FOREIGN KEY (id) REFERENCES tgt (id))",
                "INSERT INTO child VALUES (18), (19)");
        check(new Table(false, Map.of(), ddl), false);
    }

    @DatabaseTest
    void aForeignKeyToItself() throws SQLException {
        for (String action : List.of("", " ON DELETE CASCADE")) {
            check(
                    new Table("id INT PRIMARY KEY, " + REST + ", FOREIGN KEY (parent) REFERENCES tgt (id)" + action),
                    false);
        }
    }

    @DatabaseTest
    void keysThatAreEqualOnlyUnderTheirCollation() throws SQLException {
        String type = switch (database.engine()) {
            case H2 -> "VARCHAR_IGNORECASE(5)";
            case MARIADB -> "VARCHAR(5) COLLATE utf8mb4_general_ci";
            case POSTGRESQL -> {
                database.execute(
                        "CREATE COLLATION any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
                yield "VARCHAR(5) COLLATE any_case";
            }
        };
        String table = "CREATE TABLE tgt (id " + type + " PRIMARY KEY, " + REST;
        check(new Table(true, Map.of(), List.of(table + ")")), true);
        check(new Table(true, Map.of(), List.of(table + ", UNIQUE (name))")), false);
    }

    @DatabaseTest
    void triggersThatSeeTheOrder() throws SQLException {
        List<String> ddl = new ArrayList<>(List.of("CREATE TABLE tgt (id INT PRIMARY KEY, " + REST + ")"));
        ddl.addAll(Journal.triggers(database.engine()));
        check(new Table(false, Map.of(), ddl), false);
    }

    @DatabaseTest(Engine.MARIADB)
    void triggersThatTheUserMayNotChange() throws SQLException {
        database.execute("CREATE TABLE tgt (id INT PRIMARY KEY, " + REST + ")");
        database.execute(Journal.triggers(Engine.MARIADB).toArray(String[]::new));
        database.execute(
                "CREATE OR REPLACE USER row_writer IDENTIFIED BY 'writer'",
                "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE ON * TO row_writer");
        Load load = Load.query(database, "SELECT 1 AS id, 'a' AS name");
        load.mapping.pool().use(database.withLogin("row_writer", "writer"));
        load.target.set(Map.of("Tracing Level", "Verbose Initialization"));

        load.run().succeeded();

        assertThat(load.target.log().toString()).contains("Changes are sent in their order");
    }

    @DatabaseTest
    void aFailedRunAndItsRetryEndAsOneCleanRun() throws SQLException {
        String columns = "id INT PRIMARY KEY, " + REST;
        List<String> triggered = new ArrayList<>(new Table(columns).ddl);
        triggered.addAll(Journal.triggers(database.engine()));
        for (Table table : List.of(
                new Table(columns),
                new Table(columns + ", UNIQUE (name)"),
                new Table(columns + ", FOREIGN KEY (parent) REFERENCES tgt (id)"),
                new Table(false, Map.of(), triggered))) {
            List<Change> drawn = IntStream.range(0, 2 * ROWS)
                    .mapToObj(seq -> change(seq, table))
                    .toList();
            create(table);
            // Rows in error are tried again, and may land then.
            List<String> errors = oracle.apply(drawn, false).rejected();
            List<Change> changes = drawn.stream()
                    .filter(change -> !errors.contains("" + change.seq()))
                    .toList();
            create(table);
            Result expected = oracle.apply(changes, false);

            create(table);
            Load load = load(table, Mode.UPDATE, changes);
            load.source.set(Map.of("Rows Per Batch", "25"));
            load.failAt("seq = " + changes.getLast().seq(), "op");

            assertThat(load.run().succeeded()).containsKey("skipped");
            assertThat(oracle.result(Rows.of(load.rejected, "seq"), expected.counts()))
                    .isEqualTo(expected);
        }
    }

    /** The run fails after its last change, so its rows in error meet all the later ones when they come again. */
    @DatabaseTest
    void aRowInErrorNeverLandsOverALaterChange() throws SQLException {
        String columns = "id INT PRIMARY KEY, " + REST;
        for (Table table : List.of(
                new Table(columns),
                new Table(columns + ", UNIQUE (name)"),
                new Table(columns + ", FOREIGN KEY (parent) REFERENCES tgt (id)"),
                new Table(false, Map.of("Update Columns", "id"), new Table("id INT, " + REST).ddl))) {
            List<Change> changes = new ArrayList<>(
                    IntStream.range(0, ROWS).mapToObj(seq -> change(seq, table)).toList());
            changes.add(new Change(ROWS, 2, "-1", "NULL", "NULL"));
            create(table);
            Result clean = oracle.apply(changes, false);
            Map<String, Boolean> endsInError = new HashMap<>();
            // An insert into a table with no key leaves the turn of an earlier one free.
            changes.forEach(change -> endsInError.merge(
                    change.id(),
                    clean.rejected().contains("" + change.seq()),
                    (before, now) -> now || (before && change.op() == 0 && !table.properties.isEmpty())));
            Predicate<String> settled = row -> !endsInError.get(row.substring(0, row.indexOf('|')));

            create(table);
            Load load = load(table, Mode.UPDATE, changes);
            load.source.set(Map.of("Rows Per Batch", "25"));
            load.failAt("seq = " + ROWS, "op");
            load.run().succeeded();

            assertThat(oracle.result(List.of(), Map.of()).table().stream().filter(settled))
                    .as("%s", table)
                    .isNotEmpty()
                    .isEqualTo(clean.table().stream().filter(settled).toList());
        }
    }

    /** If repeatable, the table must also be right when a run fails part-way and the next reads the same rows. */
    private void check(Table table, boolean repeatable) throws SQLException {
        for (Mode mode : Mode.values()) {
            List<Change> changes =
                    IntStream.range(0, ROWS).mapToObj(seq -> change(seq, table)).toList();
            create(table);
            Result expected = oracle.apply(changes, mode != Mode.UPDATE);
            assertThat(expected.counts()).containsKeys("inserted", "updated", "deleted", "unmatched", "errors");

            create(table);
            Load load = load(table, mode, changes);
            Map<String, Integer> counts = new TreeMap<>(load.run().succeeded());
            counts.keySet().removeAll(List.of("read", "rejected", "duplicate"));
            assertThat(oracle.result(Rows.of(load.rejected, "seq"), counts))
                    .as("%s", mode)
                    .isEqualTo(expected);

            if (repeatable) {
                create(table);
                load.failAt("seq = " + (ROWS - 1), "op");
                assertThat(oracle.result(List.of(), counts).table()).isNotEmpty();
                load.run().succeeded();
                assertThat(oracle.result(List.of(), counts).table())
                        .as("%s, again", mode)
                        .isEqualTo(expected.table());
            }
        }
    }

    private Change change(int seq, Table table) {
        int id = random.nextInt(20);
        return new Change(
                seq,
                List.of(0, 0, 1, 1, 2).get(random.nextInt(5)),
                table.textKey ? (random.nextBoolean() ? "'k" : "'K") + id + "'" : Integer.toString(id),
                random.nextInt(20) == 0 ? "NULL" : "'n" + random.nextInt(40) + "'",
                random.nextInt(3) == 0 ? Integer.toString(random.nextInt(20)) : "NULL");
    }

    private void create(Table table) {
        List<String> ddl = new ArrayList<>(
                List.of("DROP TABLE IF EXISTS child", "DROP TABLE IF EXISTS tgt", "DELETE FROM journal"));
        ddl.addAll(table.ddl);
        database.execute(ddl.toArray(String[]::new));
    }

    private Load load(Table table, Mode mode, List<Change> changes) {
        database.execute(
                "DROP TABLE IF EXISTS src",
                "CREATE TABLE src (seq INT, op INT, id " + (table.textKey ? "VARCHAR(5)" : "INT")
                        + ", name VARCHAR(5), parent INT)",
                Load.series("src", 0, changes.size() - 1, n -> {
                    Change change = changes.get(n);
                    return String.join(
                            ", ", "" + change.seq(), "" + change.op(), change.id(), change.name(), change.parent());
                }));
        Load load = Load.query(database, Map.of("Error Threshold", "" + ROWS), "SELECT * FROM src ORDER BY seq")
                .flagging("op");
        load.source.set(Map.of("Rows Per Batch", "" + random.nextInt(30, 120)));
        Map<String, String> properties = new HashMap<>(table.properties);
        properties.put("Excluded Fields", "seq, op");
        properties.put("Update Mode", mode == Mode.UPDATE ? "Update as Update" : "Update else Insert");
        properties.putIfAbsent("Use Merge", "" + (mode == Mode.MERGE));
        load.target.set(properties);
        return load;
    }
}
