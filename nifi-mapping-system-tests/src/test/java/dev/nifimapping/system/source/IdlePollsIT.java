package dev.nifimapping.system.source;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.state.Scope;

/** After a poll that found nothing, the next ones open no run unless they must. */
class IdlePollsIT {

    /** Polls twice. The second poll would raise a bulletin if it wrote to the state. */
    private static void goIdle(Load load) {
        assertThat(load.run().isSilent()).isTrue();
        load.mapping.stateManager().setFailOnStateSet(Scope.CLUSTER, true);
        List<String> before = load.source.bulletins();
        assertThat(load.run().isSilent()).isTrue();
        assertThat(load.source.bulletins()).isEqualTo(before);
        load.mapping.stateManager().setFailOnStateSet(Scope.CLUSTER, false);
    }

    @DatabaseTest
    void everyKindOfNewRowEndsThem(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        Load load = Load.incremental(database);
        String tie = "(1, '2024-01-01 12:00:02.000001')";
        for (String row : List.of(
                tie, tie, "(2, NULL)", "(3, '2999-01-01 00:00:00')", "(4, '2024-01-02 00:00:00')", "(5, NULL)")) {
            goIdle(load);
            database.execute("INSERT INTO src VALUES " + row);
            assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 1, "inserted", 1));
        }
        goIdle(load);
        database.execute("UPDATE src SET id = 6 WHERE id = 4");
        load.run().succeeded();
        assertThat(database.rows(IDS)).containsExactly("1", "1", "2", "3", "4", "5", "6");
    }

    @DatabaseTest
    void aTieOfSeveralFetchesNeedsNoRun(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute(Load.series("src", 1, 50, n -> n + ", 7"));
        Load load = Load.incremental(database);
        load.run().succeeded();
        goIdle(load);
        database.execute("INSERT INTO src VALUES (51, 7)");
        assertThat(load.run().succeeded()).containsEntry("read", 1);
    }

    @DatabaseTest
    void aChangedTableIsNoticedAtOnce(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        database.execute("INSERT INTO src VALUES (1, '2024-01-01 00:00:00')");
        Load load = Load.incremental(database);
        load.run().succeeded();
        goIdle(load);
        database.execute("ALTER TABLE src DROP COLUMN ts");
        assertThat(load.run().failed()).contains("has no column ts");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aSequenceThatIsGivenACacheIsNoticedAtOnce(Database database) {
        database.execute("CREATE TABLE src (ts SERIAL)", "CREATE TABLE tgt (ts INT)");
        Load load = Load.incremental(database);
        goIdle(load);
        database.execute("ALTER SEQUENCE src_ts_seq CACHE 20");
        assertThat(load.run().failed()).contains("CACHE 20");
    }

    @DatabaseTest(Engine.H2)
    void aWatermarkThatAnOperatorResetsEndsThem(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, ts DATETIME(6)");
        database.execute("INSERT INTO src VALUES (1, '2024-01-01 00:00:00'), (2, '2024-01-02 00:00:00')");
        Load load = Load.incremental(database);
        load.run().succeeded();
        goIdle(load);
        database.execute("DELETE FROM tgt");
        load.mapping.add(new SetVariables(), Map.of("Action", "Reset")).runOnce();
        load.run().succeeded();
        assertThat(database.rows(IDS)).containsExactly("1", "2");
    }

    @DatabaseTest(Engine.H2)
    void preSqlRunsAtEveryPoll(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Pre SQL", "INSERT INTO tgt (id) VALUES (0)"));
        for (int poll = 0; poll < 3; poll++) {
            assertThat(load.run().isSilent()).isTrue();
        }
        assertThat(database.rows(IDS)).hasSize(3);
    }
}
