package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.Changes.KEYED;
import static dev.nifimapping.system.load.Changes.TARGET;
import static dev.nifimapping.system.load.Changes.changes;
import static dev.nifimapping.system.load.Changes.failAtSecondRow;
import static dev.nifimapping.system.load.Changes.runWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.UpdateStrategy;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.util.Map;

/** What DataDrivenTarget does once a run: Truncate Table, Pre SQL and Post SQL. */
class TargetCommandsIT {
    @DatabaseTest
    void truncationHappensOnceARunAndAFailedRunStartsOver(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "0, 2, 'b'");
        database.execute("INSERT INTO tgt VALUES (0, 9, 'old')");
        load.target.set(Map.of("Truncate Table", "true", "Field Mapping", "name -> nom"));
        load.run().failed();
        assertThat(database.rows(TARGET)).containsExactly("9|old");
        load.target.set(Map.of("Field Mapping", "name -> name"));
        failAtSecondRow(load);

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 2, "inserted", 2));
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|b");
    }

    @DatabaseTest(Engine.H2)
    void truncationIsRefusedForAnIncrementalSource(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute("INSERT INTO src VALUES (2, 2)", "INSERT INTO tgt VALUES (1, 1)");
        Load load = Load.incremental(database);
        load.target.set(Map.of("Truncate Table", "true"));

        assertThat(load.run().failed()).contains("Truncate Table would erase");
        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("1");
    }

    @DatabaseTest(Engine.H2)
    void twoTargetsOfOneTableTruncateItOnceOrNotAtAll(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'");
        MockStep second = load.mapping.add(
                "second", new DataDrivenTarget(), Map.of("Table Name", "tgt", "Truncate Table", "true"));
        load.strategy.connect("success", second).connect("success", load.ending.step());
        load.ending.step().set(Map.of("Targets", "DataDrivenTarget, second"));
        assertThat(load.run().failed()).contains("Turn Truncate Table on for every target");

        assertThat(runWith(database, load, Map.of("Truncate Table", "true"))).containsExactly("1|a", "1|a");
    }

    @DatabaseTest
    void preAndPostSqlRunOnceAroundAllBranchesAndBatches(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "0, 2, 'b'");
        database.execute("CREATE TABLE audit (what VARCHAR(9), loaded INT)");
        load.source.set(Map.of("Rows Per Batch", "1"));
        MockStep slow = load.mapping.add("slow", new UpdateStrategy(), Map.of("Update Strategy Expression", "op"));
        load.source.connect("success", slow).connect("success", load.target);
        load.target.set(Map.of(
                "Pre SQL", "DELETE FROM tgt; INSERT INTO audit SELECT 'before', COUNT(*) FROM tgt",
                "Post SQL", "INSERT INTO audit SELECT 'after', COUNT(*) FROM tgt"));
        slow.setStopped(true);
        load.run();
        slow.setStopped(false);

        load.mapping.drain();

        load.ending.succeeded();
        assertThat(database.rows("SELECT * FROM audit ORDER BY loaded")).containsExactly("before|0", "after|4");
    }

    @DatabaseTest(Engine.H2)
    void preSqlCannotRemoveRowsThatARetrySkips(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "0, 2, 'b'");
        load.target.set(Map.of("Pre SQL", "DELETE FROM tgt"));
        failAtSecondRow(load);

        load.run().succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|b");
        load.run().succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|b");
    }

    @DatabaseTest(Engine.H2)
    void postSqlThatFailsFailsTheRunBeforeTheSourcesRuns(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'");
        load.target.set(Map.of("Post SQL", "DELETE FROM nowhere"));
        load.source.set(Map.of("Post SQL", "DELETE FROM src"));

        assertThat(load.run().failed()).contains("target's Post SQL failed", "Statement 1");
        assertThat(database.rows("SELECT id FROM src")).containsExactly("1");
    }
}
