package dev.nifimapping.system.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.ColumnRules;
import dev.nifimapping.sql.Merge;
import dev.nifimapping.sql.Savepoint;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.TimeLimit;
import dev.nifimapping.sql.Undo;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

class DialectIT {
    @DatabaseTest
    @OnStandIns
    void mergeAppliesRowsInOrderAndCountsItsInserts(Database database) throws SQLException {
        database.execute(
                "CREATE TABLE tgt (id INT PRIMARY KEY, v VARCHAR(9))", "INSERT INTO tgt VALUES (1, 'old'), (2, 'old')");
        try (var session = borrow(database)) {
            Optional<Merge> merge = session.dialect().merge(layout(session));
            assertThat(merge.isPresent())
                    .isEqualTo(database.engine() != Engine.MARIADB
                            && StandIn.of(database).orElse(null) != StandIn.OTHER);
            if (merge.isPresent()) {
                List<Row> rows = LongStream.range(0, 600)
                        .mapToObj(n -> Row.of(2 + n % 200, "v" + n))
                        .toList();

                assertThat(merge.get().upsert(rows)).isEqualTo(199);

                session.commit();
                assertThat(database.rows("SELECT * FROM tgt WHERE id < 4 ORDER BY id"))
                        .containsExactly("1|old", "2|v400", "3|v401");
            }
        }
    }

    @DatabaseTest
    @OnStandIns(except = StandIn.HIVE)
    void emptyingATableCanBeTakenBack(Database database) throws SQLException {
        database.execute("CREATE TABLE tgt (id INT PRIMARY KEY)", "INSERT INTO tgt VALUES (1)");
        for (String child : List.of("child1 (id INT)", "child2 (id INT, FOREIGN KEY (id) REFERENCES tgt (id))")) {
            database.execute("CREATE TABLE " + child);
            try (var session = borrow(database)) {
                assertThat(session.dialect().undo()).isEqualTo(Undo.SAVEPOINT);
                Savepoint before = session.savepoint();

                session.dialect().empty(session.catalog().table(null, "tgt"));

                assertThat(session.strings("SELECT id FROM tgt")).isEmpty();
                before.rollBack();
                assertThat(session.strings("SELECT id FROM tgt")).containsExactly("1");
            }
        }
    }

    @DatabaseTest
    @OnStandIns(StandIn.SQL_SERVER)
    void identityAndComputedColumnsAreKnown(Database database) throws SQLException {
        boolean mariaDb = database.engine() == Engine.MARIADB;
        database.execute("CREATE TABLE tgt (id INT " + (mariaDb ? "AUTO_INCREMENT" : "GENERATED ALWAYS AS IDENTITY")
                + " PRIMARY KEY, v INT DEFAULT (1 + 1), twice INT GENERATED ALWAYS AS (v * 2)"
                + (database.engine() == Engine.H2 ? ")" : " STORED)"));
        try (var session = borrow(database)) {
            TableLayout all = layout(session);
            ColumnRules rules = session.dialect().columnRules(all.table());
            TableLayout written = new TableLayout(all.table(), all.columns().subList(0, 2), all.key());

            session.update(session.dialect().insertSql(written), 70, 4);

            assertThat(rules.computed()).containsExactly(session.catalog().folded("twice"));
            assertThat(rules.fixed()).hasSize(mariaDb ? 0 : 1).isSubsetOf("id", "ID");
            session.commit();
        }
        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("70|4|8");
    }

    @OnStandIns(StandIn.HIVE)
    void hiveNamesItsPartitionAndBucketColumns(Database database) throws SQLException {
        database.execute("CREATE TABLE tgt (id INT)", """
                INSERT INTO described VALUES (1, '# col_name            ', 'data_type'), (2, 'id', 'int'), (3, 'v', 'int'),
                  (4, '', NULL), (5, '# Partition Information', NULL), (6, '# col_name   ', 'data_type'),
                  (7, 'day    ', 'date'), (8, '', NULL), (9, '# Detailed Table Information', NULL),
                  (10, 'Database:  ', 'default'), (11, 'Bucket Columns:     ', '[id, region]   '),
                  (12, 'Sort Columns:', '[]')""");
        try (var session = borrow(database)) {
            assertThat(session.dialect().columnRules(layout(session).table()).fixed())
                    .containsExactlyInAnyOrder("day", "id", "region");
        }
    }

    /** Only H2 lets a test set the zone of the session alone. */
    @OnStandIns
    void theClockIsTheDatabasesOwn(Database database) throws SQLException {
        Database inTokyo = new Database(Engine.H2, database.url() + ";TIME ZONE=Asia/Tokyo", database.user(), "");
        try (var session = borrow(inTokyo)) {
            Instant now = session.dialect().now();

            assertThat(now).isCloseTo(Instant.now(), within(10, ChronoUnit.MINUTES));
            assertThat(session.dialect().localTime(now))
                    .isEqualTo(LocalDateTime.ofInstant(now, ZoneId.of("Asia/Tokyo")));
        }
    }

    static dev.nifimapping.sql.Database borrow(Database database) throws SQLException {
        Connection connection = database.connect();
        return dev.nifimapping.sql.Database.borrow(() -> connection, new TimeLimit(Duration.ofHours(1)));
    }

    private static TableLayout layout(dev.nifimapping.sql.Database session) throws SQLException {
        TableName table = session.catalog().table(null, "tgt");
        return new TableLayout(table, session.columnsOf(session.quote(table)), List.of(0));
    }
}
