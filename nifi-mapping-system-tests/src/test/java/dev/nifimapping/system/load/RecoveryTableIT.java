package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.SixRows.ALL;
import static dev.nifimapping.system.load.SixRows.failAtRow;
import static dev.nifimapping.system.load.SixRows.sixRows;
import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.state.Scope;

/** Loads that may not create the recovery table, or do without it. */
class RecoveryTableIT {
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

    @DatabaseTest
    void aRowOfALaterFormatIsRefused(Database database) {
        Load load = sixRows(database, "", Map.of());
        failAtRow(3, load);
        database.execute("UPDATE nifi_mapping_recovery SET format_version = 2, progress = 'unknown'");

        assertThat(load.run().failed()).contains("has a row of format 2, and this release reads format 1");
        assertThat(database.rows(IDS)).containsExactly("1", "2");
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
        assertThat(load.ending.await().failed()).contains("a commit was in doubt");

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

        assertThat(load.ending.await().failed()).contains("NiFi was restarted");
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 6, "updated", 2, "inserted", 4));
        assertThat(database.rows(IDS)).isEqualTo(ALL);
    }
}
