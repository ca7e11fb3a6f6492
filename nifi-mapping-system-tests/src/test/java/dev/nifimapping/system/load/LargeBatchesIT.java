package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** Batches of the default size, which a target writes in several chunks. */
class LargeBatchesIT {
    private static final String NUMBERS = "generate_series(1, 35000) n";

    @DatabaseTest(Engine.POSTGRESQL)
    void chunksKeepTheirOrderAndTheirErrors(Database database) {
        database.execute("CREATE TABLE tgt (id INT PRIMARY KEY, turn INT CHECK (turn % 9000 <> 0))");
        Load load = Load.query(database, "SELECT n % 7000 AS id, n AS turn FROM " + NUMBERS + " ORDER BY n");
        load.target.set(Map.of("Treat Rows As", "Upsert"));

        assertThat(load.run().succeeded())
                .containsAllEntriesOf(Map.of("inserted", 7000, "updated", 27_997, "errors", 3));
        assertThat(database.rows("SELECT count(*), min(turn) FROM tgt")).containsExactly("7000|28001");
        assertThat(Rows.of(load.rejected, "turn")).containsExactly("9000", "18000", "27000");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void theHeadOfABatchIsAppliedOnceAndKeepsItsErrors(Database database) {
        database.execute("CREATE TABLE tgt (id SMALLINT CHECK (id % 2000 <> 5))");
        Load load = Load.query(
                database,
                "SELECT n, CASE WHEN n IN (7, 2501) THEN 99999 ELSE n END AS id FROM generate_series(1, 6000) n");
        load.source.set(Map.of("Rows Per Batch", "3000"));
        load.target.set(Map.of("Excluded Fields", "n"));

        assertThat(load.run().succeeded()).containsAllEntriesOf(Map.of("inserted", 5995, "errors", 5));
        assertThat(database.rows(Load.COUNTS)).containsExactly("5995|5995");
        assertThat(Rows.of(load.rejected, "n")).containsExactly("5", "7", "2005", "2501", "4005");
    }

    /** The new key takes a name that the row after it wants, which only its own turn allows. */
    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aNewKeyAfterManyThatWereFoundIsInsertedInItsTurn(Database database) {
        database.execute(
                "CREATE TABLE src (id INT, name INT)",
                Load.series("src", 1, 20_100, n -> n + ", " + -n),
                "CREATE TABLE tgt (id INT PRIMARY KEY, name INT UNIQUE)",
                "INSERT INTO tgt SELECT id, id FROM src WHERE id <> 20050",
                "UPDATE src SET name = -20050 WHERE id = 20051");
        Load load = Load.query(database, "SELECT * FROM src ORDER BY id");
        load.target.set(Map.of("Treat Rows As", "Upsert"));

        assertThat(load.run().succeeded()).containsAllEntriesOf(Map.of("inserted", 1, "updated", 20_098, "errors", 1));
        assertThat(database.rows("SELECT * FROM tgt WHERE name <> -id")).containsExactly("20051|20051");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aFaultInOneChunkUndoesTheBatch(Database database) {
        database.execute(
                "CREATE TABLE tgt (id INT PRIMARY KEY)",
                "CREATE FUNCTION halt() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN DELETE FROM missing; END'",
                "CREATE TRIGGER halt BEFORE INSERT ON tgt FOR EACH ROW WHEN (NEW.id = 10001) EXECUTE FUNCTION halt()");
        Load load = Load.query(database, "SELECT n AS id FROM " + NUMBERS);

        assertThat(load.run().failed()).contains("missing");
        assertThat(database.rows(Load.COUNTS)).containsExactly("0|0");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRetryWithSmallerBatchesStillSkipsItsChunks(Database database) {
        database.execute(
                "CREATE TABLE tgt (id INT PRIMARY KEY, n INT, op INT)",
                "INSERT INTO tgt SELECT generate_series(1, 15000)");
        Load load = Load.query(
                database,
                "SELECT (n - 1) % 15000 + 1 AS id, n, 1 + (n - 1) / 15000 AS op FROM generate_series(1, 30001) n");
        load.source.set(Map.of("Rows Per Batch", "30000"));
        load.failAt("n = 30001", "IIF(op = 3, DD_INSERT, op)");
        database.execute("INSERT INTO tgt VALUES (0)");
        load.source.set(Map.of("Rows Per Batch", "10000"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 30_001, "skipped", 30_000, "inserted", 1));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void wideRowsEndABatchSooner(Database database) {
        Load load = Load.query(database, "SELECT repeat('x', 1 << 20) AS body FROM generate_series(1, 20)");
        List<MockFlowFile> batches = load.source.sink("success");
        load.source.trigger();

        assertThat(batches)
                .extracting(batch -> batch.getAttribute("record.count"))
                .containsExactly("16", "4");
    }

    /** Uncompressed, the reasons are more than the 16 MB that MariaDB takes at once. */
    @DatabaseTest(Engine.MARIADB)
    void aWholeBatchCanBeInError(Database database) {
        String column = "\u9577".repeat(64);
        database.execute("CREATE TABLE tgt (" + column + " CHAR(1))");
        Load load = Load.query(database, "SELECT 'too long' AS " + column + " FROM seq_1_to_50001");
        load.mapping.set("Error Threshold", "100000");

        assertThat(load.run().succeeded()).containsEntry("errors", 50_001);
        assertThat(Rows.of(load.rejected, "_reject_reason")).hasSize(50_001);
    }
}
