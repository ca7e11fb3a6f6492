package dev.nifimapping.system.faults;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.server.Wait;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** Holds up PostgreSQL statements that call {@code gate()}, with no open transaction that a source would wait for. */
public final class Gate implements AutoCloseable {
    private final Database database;
    private final Connection holder;

    public Gate(Database database) throws SQLException {
        this.database = database;
        this.holder = database.connect();
        try (Statement statement = holder.createStatement()) {
            statement.execute("SELECT pg_advisory_lock(1)");
            statement.execute("CREATE FUNCTION gate() RETURNS boolean LANGUAGE sql"
                    + " AS 'SELECT pg_advisory_xact_lock_shared(1); SELECT true'");
            statement.execute("CREATE FUNCTION at_gate() RETURNS trigger LANGUAGE plpgsql"
                    + " AS 'BEGIN PERFORM gate(); RETURN NEW; END'");
        }
    }

    public void holdInsert(String table, int id) {
        database.execute(
                "CREATE TRIGGER gate BEFORE INSERT ON %s FOR EACH ROW WHEN (NEW.id = %s) EXECUTE FUNCTION at_gate()"
                        .formatted(table, id));
    }

    /** Holds a source's read of a {@link LogFlow} after its first fetch. The source must not have connected yet. */
    void holdRead(Processor source) {
        // So that rows come as they are found, and those before the gate do not wait for a sort.
        String name = database.rows("SELECT current_database()").getFirst();
        database.execute(
                "ALTER DATABASE " + name + " SET enable_sort = off",
                "ALTER DATABASE " + name + " SET enable_seqscan = off");
        source.set(Map.of("Source Filter", "CASE id WHEN 45 THEN gate() ELSE true END"));
    }

    public void awaitWaiting(int statements) {
        String waiting = "SELECT query FROM pg_stat_activity WHERE wait_event = 'advisory'"
                + " AND datname = current_database()";
        Wait.until(
                statements + " statement(s) at the gate",
                () -> database.rows(waiting).size() >= statements,
                () -> "Waiting: " + database.rows(waiting));
    }

    @Override
    public void close() throws SQLException {
        holder.close();
    }
}
