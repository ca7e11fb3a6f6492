package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A run fails after two of three batches into a table with two unique indexes. Then something changes. */
class ResumptionIT {
    private static final String TABLE = "SELECT id, v FROM tgt ORDER BY id";
    private static final List<String> ALL = List.of("1|1", "2|2", "3|3", "4|4", "5|5", "6|6");

    private static Load failed(Database database, String... before) {
        database.execute(
                "CREATE TABLE src (seq INT, op INT, id INT, v INT)",
                "CREATE TABLE tgt (id INT PRIMARY KEY, v INT UNIQUE)",
                Load.series("src", 1, 6, n -> n + ", 0, " + n + ", " + n));
        database.execute(before);
        Load load = Load.query(database, "SELECT * FROM src ORDER BY seq");
        load.source.set(Map.of("Rows Per Batch", "2"));
        load.target.set(Map.of("Excluded Fields", "seq, op"));
        load.failAt("seq = 5", "op");
        return load;
    }

    @DatabaseTest
    void anEmptiedTableIsLoadedAgain(Database database) {
        Load load = failed(database);
        database.execute("DELETE FROM tgt");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "inserted", 6));
        assertThat(database.rows(TABLE)).isEqualTo(ALL);
    }

    @DatabaseTest
    void aSkippedRowThatWasAlteredFailsOneRun(Database database) {
        Load load = failed(database);
        database.execute("UPDATE tgt SET v = 0 WHERE id = 1");

        assertThat(load.run().failed()).contains("cannot be shown to hold them");

        load.run().succeeded();
        assertThat(database.rows(TABLE)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void aRowThatIsMissingFromTheLastBatchIsLoadedAtOnce(Database database) {
        Load load = failed(database);
        database.execute("DELETE FROM tgt WHERE id = 3");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "skipped", 3, "inserted", 3));
        assertThat(database.rows(TABLE)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void rowsThatHaveChangedAreApplied(Database database) {
        Load load = failed(database);
        database.execute("UPDATE src SET v = 9 WHERE id = 3");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "skipped", 2, "updated", 2, "inserted", 2));
        assertThat(database.rows(TABLE)).contains("3|9");
    }

    @DatabaseTest(Engine.H2)
    void anErrorThatALaterChangeOvertookIsRejectedAgain(Database database) {
        Load load = failed(database, "UPDATE src SET op = 1, id = 3 WHERE seq = 1");

        assertThat(load.run().succeeded()).containsEntry("rejected", 1);
        assertThat(Rows.of(load.rejected, "_reject_reason")).last().asString().contains("a later change of its key");
        assertThat(database.rows(TABLE)).isEqualTo(ALL.subList(1, 6));
    }

    @DatabaseTest(Engine.H2)
    void anErrorThatNoChangeFollowsIsTriedAgain(Database database) {
        Load load = failed(database, "INSERT INTO tgt VALUES (9, 1)");
        database.execute("DELETE FROM tgt WHERE id = 9");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "skipped", 3, "inserted", 3));
        assertThat(database.rows(TABLE)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void rowsThatAreAppliedAgainLeaveTheSameTable(Database database) {
        for (Consumer<Load> change : List.<Consumer<Load>>of(
                load -> load.source.set(Map.of("Rows Per Batch", "1")),
                load -> load.target.set(Map.of("Pre SQL", "DELETE FROM tgt WHERE id = 2")),
                load -> load.target.set(Map.of("Update Override", "UPDATE tgt SET v = :TU.v WHERE id = :TU.id")))) {
            database.execute("DROP TABLE IF EXISTS src, tgt");
            Load load = failed(database);
            change.accept(load);

            assertThat(load.run().succeeded()).containsKey("updated").doesNotContainKeys("skipped", "rejected");
            assertThat(database.rows(TABLE)).isEqualTo(ALL);
        }
    }
}
