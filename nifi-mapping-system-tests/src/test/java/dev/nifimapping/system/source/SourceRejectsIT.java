package dev.nifimapping.system.source;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Read;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** A value that a source cannot carry keeps only its own row out. */
class SourceRejectsIT {
    @DatabaseTest(Engine.MARIADB)
    void theRowIsRejectedWithItsValueOnceSomethingIsConnected(Database database) {
        Load.createTables(database, "id INT, odd DATE");
        database.execute("INSERT INTO src VALUES (1, '2020-01-01'), (2, '0000-00-00'), (3, '2021-00-00'), (4, NULL)");
        Load load = Load.query(database, "SELECT * FROM src ORDER BY id");
        assertThat(load.run().failed())
                .contains("The column odd", "Nothing is connected to rejected")
                .doesNotContain("0000-00");

        List<MockFlowFile> rejected = load.source.sink("rejected");

        assertThat(load.run().succeeded())
                .containsAllEntriesOf(Map.of("read", 4, "inserted", 2, "rejected", 2, "errors", 2));
        assertThat(database.rows(IDS)).containsExactly("1", "4");
        assertThat(Rows.of(rejected, "id", "_reject_reason"))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("2|The column odd").endsWith("The value is 0000-00-00"),
                        row -> assertThat(row).startsWith("3|The column odd").endsWith("The value is 2021-00-00"));
    }

    @DatabaseTest
    void aValueTooBigForItsTypeInColumnsIsRejectedFromEveryPartition(Database database) {
        Load.createTables(database, "id INT, pay INT");
        database.execute("INSERT INTO src VALUES (1, 1000), (2, 2), (3, 3), (4, 4000)");
        Read read = Read.of(database, "Table Name", "src", "Columns", "id, pay decimal(2,0)", "Partition Column", "id");
        List<MockFlowFile> rejected = read.source.sink("rejected");

        assertThat(read.rows()).containsExactlyInAnyOrder("2|2", "3|3");
        assertThat(Rows.of(rejected, "_reject_reason"))
                .satisfiesExactlyInAnyOrder(
                        reason -> assertThat(reason).endsWith("The value is 1000"),
                        reason -> assertThat(reason).endsWith("The value is 4000"));
    }

    @DatabaseTest(Engine.MARIADB)
    void aTiedRowIsRejectedOnceAndLoadedWhenItIsMended(Database database) {
        Load.createTables(database, "id INT, ts DATETIME, born DATE");
        database.execute(
                "SET sql_mode = ''",
                "INSERT INTO src VALUES (1, '2024-01-01', '2000-01-01'), (2, '2024-01-01', '0000-00-00'),"
                        + " (3, '2024-01-01', '2021-00-00')");
        Load load = Load.incremental(database);
        List<MockFlowFile> rejected = load.source.sink("rejected");
        load.run().succeeded();
        assertThat(load.run().isSilent()).isTrue();

        database.execute("UPDATE src SET born = NULL WHERE id = 2");
        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("1", "2");
        assertThat(Rows.of(rejected, "id", "_reject_reason"))
                .satisfiesExactlyInAnyOrder(
                        row -> assertThat(row).startsWith("2|").endsWith("0000-00-00"),
                        row -> assertThat(row).startsWith("3|").endsWith("2021-00-00"));
    }

    @DatabaseTest(Engine.MARIADB)
    void aZeroDateInTheCursorIsRejectedOnce(Database database) {
        Load.createTables(database, "id INT, ts DATETIME");
        database.execute(
                "SET sql_mode = ''",
                "INSERT INTO src VALUES (1, NULL), (2, '0000-00-00'), (3, '2020-01-01'), (4, '2021-00-00'),"
                        + " (5, '2024-01-01'), (6, '2999-00-00')");
        Load load = Load.incremental(database);
        List<MockFlowFile> rejected = load.source.sink("rejected");

        load.run().succeeded();

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows(IDS)).containsExactly("1", "3", "5");
        assertThat(Rows.of(rejected, "id")).containsExactly("2", "4", "6");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aResumedReadRejectsEachRowOnceAndStillReadsNullCursors(Database database) {
        Load.createTables(database, "id INT, ts NUMERIC, odd NUMERIC");
        database.execute(
                "INSERT INTO src SELECT n, n / 7, CASE n % 5 WHEN 0 THEN 'NaN'::numeric END FROM generate_series(1, 4000) n",
                "INSERT INTO src VALUES (4001, '-Infinity', 1), (4002, NULL, 1)");
        Load load = BrokenRead.of(database, "ts, odd");
        load.source.set(Map.of("Columns", "id, ts, odd integer"));
        List<MockFlowFile> rejected = load.source.sink("rejected");

        assertThat(load.run().succeeded()).containsAllEntriesOf(Map.of("read", 4002, "inserted", 3202));

        assertThat(load.source.bulletins()).anyMatch(bulletin -> bulletin.contains("checkpoint"));
        assertThat(Rows.of(rejected, "id")).hasSize(800).doesNotHaveDuplicates();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRunOfMostlyUnreadableRowsFails(Database database) {
        Load.createTables(database, "id INT, odd NUMERIC");
        database.execute(Load.series("src", 1, 100, n -> n + (n > 49 ? ", 'NaN'" : ", 1")));
        Load load = Load.query(database, "SELECT * FROM src");
        load.source.set(Map.of("Columns", "id, odd integer")).sink("rejected");

        assertThat(load.run().failed()).contains("51 of the 100 rows");
    }
}
