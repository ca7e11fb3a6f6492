package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.DatabaseServer;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.util.MockFlowFile;

/** Six rows in three batches, through the faults that a load meets. */
class RecoveryIT {
    private static final String IDS = "SELECT id FROM tgt ORDER BY id";
    private static final List<String> ALL = List.of("1", "2", "3", "4", "5", "6");

    private static Load sixRows(Database database, String key, Map<String, String> service) {
        Load.createTables(database, "id INT " + key + ", ts INT");
        database.execute(Load.series("src", 1, 6, n -> n + ", " + n));
        Load load = Load.incremental(database, service);
        load.source.set(Map.of("Rows Per Batch", "2"));
        return load;
    }

    /** Leaves the first batch with the target, and fails the run on the row that begins the second. */
    private static void failAtRow(int id, Load load) {
        load.flagging("IIF(id = " + id + ", 1 / 0, DD_INSERT)").source.trigger();
        load.strategy.trigger();
        load.target.trigger();
        load.mapping.drain();
        assertThat(load.ending.failed()).contains("Row 1 of batch 2", "nothing is connected to rejected");
        load.flagging("DD_INSERT");
    }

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

    @DatabaseTest
    void aBatchThatReturnsAfterItsCommitIsReportedAgainAndNotApplied(Database database) {
        Load load = sixRows(database, "", Map.of());
        database.execute("ALTER TABLE tgt ADD CHECK (id <> 2)");
        List<MockFlowFile> batches = load.strategy.sink("success");
        load.source.trigger();
        load.strategy.trigger();
        load.target.trigger();
        // A crash before the session's commit undoes the target's output and brings the batch back.
        load.ending.step().emptyQueue();
        load.rejected.clear();
        load.target.enqueue(batches.getFirst());

        load.mapping.drain();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 6, "inserted", 5, "rejected", 1, "errors", 1));
        assertThat(database.rows(IDS)).containsExactly("1", "3", "4", "5", "6");
        assertThat(Rows.of(load.rejected, "id")).containsExactly("2");
    }

    @DatabaseTest(Engine.H2)
    void aBatchWaitsForTheOneBeforeIt(Database database) {
        Load load = sixRows(database, "", Map.of());
        List<MockFlowFile> batches = load.source.sink("success");
        load.source.trigger();
        load.strategy.emptyQueue();
        load.strategy.enqueue(batches.get(2));
        load.strategy.enqueue(batches.get(1));
        load.mapping.drain();
        assertThat(database.rows(IDS)).isEmpty();

        load.strategy.enqueue(batches.get(0));
        load.mapping.drain();

        load.ending.succeeded();
        assertThat(database.rows("SELECT id FROM tgt ORDER BY _ROWID_")).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void aBatchOfARunThatHasEndedIsNotApplied(Database database) {
        Load load = sixRows(database, "", Map.of());
        List<MockFlowFile> batches = load.strategy.sink("success");
        List<MockFlowFile> failure = load.target.sink("failure");
        load.run().succeeded();

        load.target.enqueue(batches.getFirst());
        load.mapping.drain();

        assertThat(failure).hasSize(1);
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void anEmptiedQueueFailsTheRunInTimeAndTheNextCatchesUp(Database database) {
        Load load = sixRows(database, "", Map.of());
        load.source.trigger();
        load.strategy.trigger();
        load.strategy.emptyQueue();
        load.mapping.drain();
        load.mapping.set("Run Timeout", "100 ms");

        assertThat(load.drainUntilEnded().failed()).contains("Run Timeout");
        load.mapping.set("Run Timeout", "1 hour");
        assertThat(load.mapping.state().keySet()).noneMatch(key -> key.contains("position"));
        load.run().succeeded();
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest
    void anOutageIsWaitedOut(Database database, DatabaseServer server) {
        Load load = sixRows(database, "", Map.of());
        load.source.trigger();
        server.stop();
        load.mapping.drain();
        assertThat(load.ending.isSilent()).isTrue();
        assertThat(load.target.queued()).isEqualTo(3);
        assertThat(load.target.bulletins()).first().asString().contains("will try again");

        server.start();
        load.drainUntilEnded();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 6, "inserted", 6));
    }

    @DatabaseTest
    void aLockTimeOutIsWaitedOut(Database database) throws SQLException {
        Load load = sixRows(database, "PRIMARY KEY", Map.of()).flagging("DD_UPDATE");
        database.execute("INSERT INTO tgt VALUES (1, 0)");
        String impatient = switch (database.engine()) {
            case POSTGRESQL -> "?options=-c%20lock_timeout=100";
            case MARIADB -> "?sessionVariables=innodb_lock_wait_timeout=1";
            case H2 -> ";LOCK_TIMEOUT=100";
        };
        load.mapping.pool().use(database.withUrl(database.url() + impatient));
        load.source.trigger();
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("UPDATE tgt SET ts = -1");
            load.mapping.drain();
            assertThat(load.target.bulletins()).first().asString().contains("will try again");
            other.rollback();
        }

        load.drainUntilEnded();

        assertThat(load.ending.succeeded()).isEqualTo(Map.of("read", 6, "updated", 1, "inserted", 5));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void withoutTheRightToCreateTheRecoveryTableItsDdlIsGiven(Database database) {
        Load load = sixRows(database, "", Map.of());
        database.execute("CREATE USER loader PASSWORD 'loader'", "GRANT SELECT, INSERT ON src, tgt TO loader");
        load.mapping.pool().use(database.withLogin("loader", "loader"));
        String reason = load.run().failed();

        database.execute(
                reason.substring(reason.indexOf("CREATE TABLE")), "GRANT ALL ON nifi_mapping_recovery TO loader");

        assertThat(load.run().succeeded()).containsEntry("inserted", 6);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aLoginThatMayCreateNothingCanOptOut(Database database) {
        Load load = sixRows(database, "PRIMARY KEY", Map.of());
        database.execute("CREATE USER guest PASSWORD 'guest'", "GRANT SELECT, INSERT, UPDATE ON src, tgt TO guest");
        load.mapping.pool().use(database.withLogin("guest", "guest"));
        assertThat(load.run().failed()).contains("set Recovery Table to none");

        load.target.set(Map.of("Recovery Table", "none"));
        failAtRow(3, load);

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "updated", 2, "inserted", 4));
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void withNoRecoveryTableATableWithNoKeyMustBeTruncated(Database database) {
        sixRows(database, "", Map.of());
        Load load = Load.query(database, "SELECT * FROM src");
        load.source.set(Map.of("Rows Per Batch", "2"));
        load.target.set(Map.of("Recovery Table", "none"));
        assertThat(load.run().failed()).contains("would apply rows twice");

        load.target.set(Map.of("Truncate Table", "true"));
        load.run().succeeded();
        load.run().succeeded();

        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void withNoRecoveryTableACommitInDoubtFailsTheRun(Database database) {
        Load load = sixRows(database, "PRIMARY KEY", Map.of());
        load.target.set(Map.of("Recovery Table", "none"));
        database.execute(
                "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN"
                        + " SET CONSTRAINTS late DEFERRED; RETURN NEW; END'",
                "CREATE FUNCTION clash() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE serialization_failure; END'",
                "CREATE TRIGGER early BEFORE INSERT ON tgt FOR EACH ROW EXECUTE FUNCTION stall()",
                "CREATE CONSTRAINT TRIGGER late AFTER INSERT ON tgt DEFERRABLE FOR EACH ROW EXECUTE FUNCTION clash()");
        load.source.trigger();
        load.drainUntilEnded();
        assertThat(load.ending.failed()).contains("a commit was in doubt");

        database.execute("DROP FUNCTION stall, clash CASCADE");

        load.run().succeeded();
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void withNoRecoveryTableProgressThatARestartLostFailsTheRun(Database database) throws IOException {
        Load load = sixRows(database, "PRIMARY KEY", Map.of());
        load.target.set(Map.of("Recovery Table", "none"));
        List.of(load.source, load.strategy, load.target).forEach(MockStep::trigger);

        // After a restart, the state names a memory that is gone.
        Map<String, String> state = new HashMap<>(load.mapping.state());
        state.replaceAll((key, value) -> key.startsWith("memory of") ? "gone" : value);
        load.mapping.stateManager().setState(state, Scope.CLUSTER);

        assertThat(load.drainUntilEnded().failed()).contains("NiFi was restarted");
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "updated", 2, "inserted", 4));
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.H2)
    void aReceiptIsKeptWhileTheStateCannotBeWritten(Database database) {
        Load load = sixRows(database, "", Map.of());
        load.ending.step().setStopped(true);
        load.run();
        load.ending.step().setStopped(false);
        load.mapping.stateManager().setFailOnStateSet(Scope.CLUSTER, true);
        load.mapping.drain();
        assertThat(load.ending.step().queued()).isEqualTo(3);

        load.mapping.stateManager().setFailOnStateSet(Scope.CLUSTER, false);
        load.drainUntilEnded();

        assertThat(load.ending.succeeded()).containsEntry("inserted", 6);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aReadThatFailsPartWayReleasesNothing(Database database) {
        Load.createTables(database, "id INT");
        Load load = Load.query(database, "SELECT 1 / (2500 - n) AS id FROM generate_series(1, 3000) n");
        load.source.set(Map.of("Rows Per Batch", "100"));

        assertThat(load.run().failed()).contains("division by zero");
        assertThat(database.rows(IDS)).isEmpty();
    }
}
