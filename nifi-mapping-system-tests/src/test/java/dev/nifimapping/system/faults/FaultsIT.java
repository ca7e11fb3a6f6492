package dev.nifimapping.system.faults;

import static com.google.common.util.concurrent.Runnables.doNothing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.CommitProxy;
import dev.nifimapping.system.database.CommitProxy.Loss;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.DatabaseServer;
import dev.nifimapping.system.database.Deadlock;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.extension.ExtendWith;

/** What databases and operators do to a run that is under way. */
@ExtendWith(SharedNiFi.class)
class FaultsIT {

    @DatabaseTest(Engine.POSTGRESQL)
    void aDatabaseRestartIsWaitedOut(ProcessGroup group, Database database, DatabaseServer server) throws SQLException {
        LogFlow log = new LogFlow(group, database);
        try (Gate gate = new Gate(database)) {
            gate.holdInsert("tgt", 25);
            log.start();
            gate.awaitWaiting(1);
            server.stop();
        }
        server.start();

        assertWaitedOut(log);
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aConnectionThatIsCutDuringCommitIsWaitedOut(ProcessGroup group, Database database) {
        try (CommitProxy proxy = new CommitProxy(database)) {
            LogFlow log = new LogFlow(group, proxy.database());
            log.start();
            log.assertLoadedExactly();

            for (Loss loss : Loss.values()) {
                log.target.stop();
                log.addRows();
                proxy.cutCommit(loss, log.target::start, doNothing());
                assertWaitedOut(log);
            }
        }
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aDeadlockIsWaitedOut(ProcessGroup group, Database database) {
        LogFlow log = new LogFlow(group, database);
        Queue batches = log.source.connect("success", log.target);
        group.start();

        group.await("the target to lose a deadlock", () -> {
            log.assertLoadedExactly();
            log.target.stop();
            log.addRows();
            batches.await(1);
            return Deadlock.provoke(database, "tgt", log.target::start);
        });

        assertWaitedOut(log);
        log.awaitBulletin("eadlock");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aTargetThatHangsCanBeTerminated(ProcessGroup group, Database database) {
        try (CommitProxy proxy = new CommitProxy(database)) {
            LogFlow log = new LogFlow(group, proxy.database());
            log.start();
            log.assertLoadedExactly();

            // The first task never gets its answer, and outlives the run.
            proxy.cutCommit(Loss.ANSWER, log::addRows, () -> {
                log.target.terminate();
                log.target.start();
                log.assertLoadedExactly();
            });

            log.addRows();
            log.assertLoadedExactly();
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aConnectionThatFallsSilentIsGivenUp(ProcessGroup group, Database database) {
        try (CommitProxy proxy = new CommitProxy(database)) {
            LogFlow log = new LogFlow(group, proxy.database(), "tgt", LogFlow.SHORT_TIMEOUT);
            log.start();
            log.assertLoadedExactly();

            proxy.cutCommit(Loss.ANSWER, log::addRows, log::assertLoadedExactly);
        }
    }

    @DatabaseTest(Engine.H2)
    void aStatementThatHangsInADriverWithNoTimeOutFailsItsRun(ProcessGroup group, Database database)
            throws SQLException {
        Load.createTables(database, "id INT PRIMARY KEY");
        database.execute("INSERT INTO src VALUES (1), (2)", "SET DEFAULT_LOCK_TIMEOUT 3600000");
        RealFlow flow = new RealFlow(group, database, Map.of("Run Timeout", "2 sec"));
        Processor source = flow.step("ParameterizedSourceQualifier", Map.of("Table Name", "src"));
        source.scheduleEvery(Duration.ofMillis(300));

        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("INSERT INTO tgt VALUES (2)");
            flow.start(source, "success", Map.of());
            group.await("the run to fail", () -> flow.mapping.state().toString().contains("kept timing out"));
            other.rollback();
        }

        group.await("a run to succeed", () -> flow.mapping.state().containsKey("last success"));
        assertThat(database.rows(Load.IDS)).containsExactly("1", "2");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aSourceThatIsTerminatedFailsItsRunAndTheNextSucceeds(ProcessGroup group, Database database)
            throws SQLException {
        LogFlow log = new LogFlow(group, database);
        log.source.set(Map.of("Source Filter", "gate()"));
        try (Gate gate = new Gate(database)) {
            log.start();
            gate.awaitWaiting(1);
            log.source.terminate();
            log.source.start();
            assertThat(log.firstFailure()).contains("interrupted");
        }

        log.assertLoadedExactly();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aSourceThatIsTerminatedBetweenBatchesRepeatsNoRow(ProcessGroup group, Database database) throws SQLException {
        LogFlow log = new LogFlow(group, database);
        IntSupplier written = log.addUnlistedWriter();
        try (Gate gate = new Gate(database)) {
            gate.holdRead(log.source);
            log.start();
            gate.awaitWaiting(1);
            group.await("the first batch", () -> log.target.tasks().nanos() > 0);
            log.source.terminate();
            log.source.start();
            assertThat(log.firstFailure()).contains("interrupted");
        }

        log.assertLoadedExactly();
        assertThat(written.getAsInt()).isEqualTo(LogFlow.ROWS);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aFirstLoadThatFailsLateGoesOnFromItsCheckpoint(ProcessGroup group, Database database) throws SQLException {
        LogFlow log = new LogFlow(group, database);
        try (Gate gate = new Gate(database)) {
            gate.holdInsert("tgt", 35);
            database.execute(
                    "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE insufficient_privilege; END'",
                    "CREATE TRIGGER refuse AFTER INSERT ON tgt FOR EACH ROW WHEN (NEW.id = 35) EXECUTE FUNCTION refuse()");
            log.start();
            group.await(
                    "three batches to be delivered",
                    () -> log.state().getOrDefault("progress: waiting for", "").contains("batch 4"));
        }
        assertThat(log.firstFailure()).contains("insufficient_privilege");
        assertThat(log.state()).doesNotContainKey("$$Last");

        database.execute("DROP TRIGGER refuse ON tgt");

        log.assertLoadedExactly();
        assertThat(log.succeeded.take().attributes()).containsEntry("mapping.rows.read", "20");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aSourceStopsReadingWhenItsRunHasFailed(ProcessGroup group, Database database) throws SQLException {
        LogFlow log = new LogFlow(group, database);
        IntSupplier written = log.addUnlistedWriter();
        log.source.scheduleEvery(Duration.ofHours(1));
        database.execute("ALTER TABLE tgt RENAME id TO other");
        try (Gate gate = new Gate(database)) {
            gate.holdRead(log.source);
            log.start();
            assertThat(log.firstFailure()).contains("DataDrivenTarget");
        }

        log.awaitBulletin("The read was stopped, as its run has ended");
        assertThat(written.getAsInt()).isEqualTo(10);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void anEmptiedQueueFailsTheRunAndTheNextCatchesUp(ProcessGroup group, Database database) {
        LogFlow log = new LogFlow(group, database, "tgt", LogFlow.SHORT_TIMEOUT);
        Processor strategy = log.addStrategy();
        log.source.connect("success", strategy);
        Queue batches = strategy.connect("success", log.target);
        group.enableServices();
        log.source.runOnce();
        strategy.start();
        batches.await(5);
        List.of(1, 2, 3).forEach(batch -> log.target.runOnce());

        batches.drop();
        group.start();

        assertThat(log.firstFailure())
                .contains("Run Timeout", "last saw batch 4 leave IncrementalExtract > UpdateStrategy.");
        log.assertLoadedExactly();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aBatchThatIsReplayedFromProvenanceIsNotAppliedAgain(ProcessGroup group, Database database) {
        LogFlow log = new LogFlow(group, database);
        log.source.connect("success", log.target);
        // These copies keep the content that a replay needs, as this NiFi has no archive.
        log.source.sink("success");
        group.enableServices();
        log.target.start();
        log.source.start();
        group.await("the rows", () -> log.loaded("tgt").size() == LogFlow.ROWS);

        group.await("a replay while the run is open", log.target::replayLatest);
        log.complete.start();
        log.assertLoadedExactly();
        group.await("a replay after its end", log.target::replayLatest);

        log.addRows();
        log.assertLoadedExactly();
    }

    private static void assertWaitedOut(LogFlow log) {
        log.assertLoadedExactly();
        assertThat(log.failed.list()).isEmpty();
    }
}
