package dev.nifimapping.system.source;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.mock.Load;
import java.util.Map;

/** An incremental load from PostgreSQL that loses its connection at the 3,000th row. The sequence given counts rows. */
final class BrokenRead {
    private BrokenRead() {}

    /** Puts a view in place of src, with its id and these columns. */
    static Load of(Database database, String columns) {
        database.execute(
                "ALTER TABLE src RENAME TO stored",
                "CREATE INDEX ON stored (ts)",
                "ALTER DATABASE " + database.rows("SELECT current_database()").getFirst() + " SET enable_sort = off",
                "CREATE SEQUENCE given",
                """
                CREATE FUNCTION counted(id int) RETURNS int LANGUAGE sql STABLE COST 10000 AS
                  'SELECT CASE WHEN nextval(''given'') = 3000 AND pg_terminate_backend(pg_backend_pid()) THEN 0 ELSE id END'""",
                "CREATE VIEW src AS SELECT counted(id) AS id, " + columns + " FROM stored");
        Load load = Load.incremental(database);
        // So that rows are not sorted by it, which would compute it for all before the first is given.
        load.source.set(Map.of("Volatile Columns", "id"));
        return load;
    }
}
