package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.SixRows.ALL;
import static dev.nifimapping.system.load.SixRows.failAtRow;
import static dev.nifimapping.system.load.SixRows.sixRows;
import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.util.List;
import java.util.Map;

/** What the next run does with the rows that a failed run has loaded. */
class NextRunIT {
    @DatabaseTest
    void aTableWithAKeyTakesTheRowsOfAFailedRunAgain(Database database) {
        Load load = sixRows(database, "PRIMARY KEY", Map.of());
        failAtRow(3, load);

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "updated", 2, "inserted", 4));
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest
    void aTableWithNoKeySkipsWhatAFailedRunLoaded(Database database) {
        Load load = sixRows(database, "", Map.of());
        failAtRow(3, load);
        load.source.set(Map.of("Rows Per Batch", "1"));
        // A second failure, part-way through the rows that are to be skipped.
        failAtRow(2, load);
        load.source.set(Map.of("Rows Per Batch", "5"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "skipped", 2, "inserted", 4));
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest
    void aTableWithNoKeyWaitsForTheOperatorIfTheRowsHaveChanged(Database database) {
        Load load = sixRows(database, "", Map.of());
        failAtRow(3, load);
        database.execute("UPDATE src SET ts = 7 WHERE id = 1");

        String reason = load.run().failed();
        assertThat(reason).contains("does not begin with the same rows");
        assertThat(database.rows(IDS)).containsExactly("1", "2");

        database.execute("DELETE FROM tgt", reason.substring(reason.indexOf("DELETE FROM")));
        load.run().succeeded();
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void aTableWithNoKeyWaitsForTheOperatorIfItHasBeenEmptied(Database database) {
        Load load = sixRows(database, "", Map.of());
        failAtRow(3, load);
        database.execute("DELETE FROM tgt");

        String reason = load.run().failed();
        assertThat(reason).contains("is empty now");

        database.execute(reason.substring(reason.indexOf("DELETE FROM")));
        load.run().succeeded();
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest
    void aTableWithNoKeyWaitsForTheOperatorIfItLacksTheFirstOrLastRowToSkip(Database database) {
        Load load = sixRows(database, "", Map.of());
        database.execute("INSERT INTO tgt VALUES (0, 0)");
        failAtRow(3, load);

        for (int id : List.of(1, 2)) {
            database.execute("DELETE FROM tgt WHERE id = " + id);
            assertThat(load.run().failed()).contains("removed from the table");
            database.execute("INSERT INTO tgt VALUES (%s, %1$s)".formatted(id));
        }

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "skipped", 2, "inserted", 4));
    }

    @DatabaseTest
    void rowsThatWereInErrorAreTriedAgainAndNotSkipped(Database database) {
        Load load = sixRows(database, "", Map.of("Error Threshold", "0"));
        database.execute("ALTER TABLE tgt ADD CONSTRAINT picky CHECK (id <> 2)");
        assertThat(load.run().failed()).contains("Error Threshold");
        assertThat(load.run().failed()).contains("Error Threshold");

        database.execute("ALTER TABLE tgt DROP CONSTRAINT picky");

        load.run().succeeded();
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest
    void aRetryNeverOverwritesTheRowThatAnInsertCollidedWith(Database database) {
        Load load = sixRows(database, "PRIMARY KEY", Map.of("Error Threshold", "0"));
        database.execute("INSERT INTO tgt VALUES (2, -1)");

        load.run().failed();
        load.run().failed();
        load.run().failed();

        assertThat(database.rows("SELECT ts FROM tgt WHERE id = 2")).containsExactly("-1");
    }

    @DatabaseTest(Engine.H2)
    void anotherSourcesSuccessDoesNotEraseAFailure(Database database) {
        Load load = sixRows(database, "", Map.of());
        database.execute("CREATE TABLE more (id INT, ts INT)", "INSERT INTO more VALUES (7, 7)");
        MockStep other =
                load.mapping.add(new IncrementalExtract(), Map.of("Table Name", "more", "Cursor Column", "ts"));
        other.connect("success", load.strategy);
        failAtRow(3, load);
        load.mapping.run(other);
        load.ending.succeeded();

        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("1", "2", "3", "4", "5", "6", "7");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void tiesComeInTheSameOrderAfterAFailure(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute(Load.series("src", 1, 900, n -> n + ", " + n % 3));
        Load load = Load.incremental(database);
        load.source.set(Map.of("Rows Per Batch", "100"));
        failAtRow(303, load);
        database.execute("UPDATE src SET id = id WHERE id < 50", Load.series("src", 901, 950, n -> n + ", 3"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 950, "skipped", 100, "inserted", 850));
    }
}
