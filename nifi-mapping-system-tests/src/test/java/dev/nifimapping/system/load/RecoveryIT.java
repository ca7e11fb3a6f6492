package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.SixRows.ALL;
import static dev.nifimapping.system.load.SixRows.sixRows;
import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.DatabaseServer;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.util.MockFlowFile;

/** The faults that a load meets while its run is open. */
class RecoveryIT {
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

        assertThat(load.ending.await().failed()).contains("Run Timeout");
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
        assertThat(load.target.bulletins())
                .first()
                .asString()
                .contains("In StandardMappingVariableService, run 1 is waiting, and will try again");

        server.start();
        assertThat(load.ending.await().succeeded()).isEqualTo(Map.of("read", 6, "inserted", 6));
    }

    @DatabaseTest
    void aLockTimeOutIsWaitedOut(Database database) throws SQLException {
        Load load = sixRows(database, "PRIMARY KEY", Map.of()).flagging("DD_UPDATE");
        database.execute("INSERT INTO tgt VALUES (1, 0)");
        String impatient = switch (database.engine()) {
            case POSTGRESQL -> "options=-c%20lock_timeout=100";
            case MARIADB -> "sessionVariables=innodb_lock_wait_timeout=1";
            case H2 -> "LOCK_TIMEOUT=100";
        };
        load.mapping.pool().use(database.withOptions(impatient));
        load.source.trigger();
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("UPDATE tgt SET ts = -1");
            load.mapping.drain();
            assertThat(load.target.bulletins()).first().asString().contains("will try again");
            other.rollback();
        }

        assertThat(load.ending.await().succeeded()).isEqualTo(Map.of("read", 6, "updated", 1, "inserted", 5));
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
        assertThat(load.ending.await().succeeded()).containsEntry("inserted", 6);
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
