package dev.nifimapping.load;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.nifimapping.sql.Catalog;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of the recovery table that belong to one instance of a mapping and one target table: one for each branch. */
public final class RecoveryTable extends Recovery {
    /** The name that opts out. */
    public static final String NONE = "none";

    /** Stands for the branch in a row that is about none. */
    private static final String TASK = "task";

    private final Database database;
    private final String table;
    private final TableName target;
    private final String loadId;

    public RecoveryTable(Database database, TableName table, String mappingId, String instance, TableName target) {
        this.database = database;
        this.table = database.quote(table);
        this.target = target;
        this.loadId = hash(mappingId + '\0' + instance + '\0' + target);
    }

    static String hash(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }

    @Override
    public Mark mark(String task) throws SQLException {
        RecoveryRow row = new RecoveryRow(database, table, hash(loadId + '\0' + task), TASK);
        String lastRun = row.stamp();
        return new Mark(lastRun, run -> row.replace(lastRun, run, RecoveryRow.NO_PROGRESS));
    }

    @Override
    void lockTarget() throws SQLException {
        new RecoveryRow(database, table, hash(target.toString()), TASK).lock();
    }

    /** Finds the table beside the target, unless its name has a schema, and creates it on first use. */
    public static TableName prepare(Database database, String name, TableName target) throws SQLException {
        Catalog catalog = database.catalog();
        int dot = name.indexOf('.');
        String schema = dot < 0 ? target.qualifier() : catalog.folded(name.substring(0, dot));
        String table = name.substring(dot + 1);
        Optional<TableName> existing = catalog.findTable(schema, table);
        TableName found = existing.isPresent() ? existing.get() : create(database, schema, table);
        database.dialect().requireTransactions(found);
        return found;
    }

    private static TableName create(Database database, @Nullable String schema, String table) throws SQLException {
        Catalog catalog = database.catalog();
        String ddl = database.dialect()
                .createTableSql(
                        new TableName(null, schema, catalog.folded(table)),
                        "load_id VARCHAR(64) NOT NULL, branch_id VARCHAR(16) NOT NULL, format_version INTEGER NOT NULL,"
                                + " last_batch VARCHAR(64) NOT NULL, progress "
                                + database.dialect().largeTextType() + " NOT NULL",
                        "load_id, branch_id");
        try {
            database.execute(ddl);
            database.commit();
        } catch (SQLException e) {
            database.rollback();
            // Another target may have created it meanwhile.
            if (catalog.findTable(schema, table).isEmpty()) {
                throw new SQLException(
                        "The Recovery Table cannot be created (" + e.getMessage() + "). Name one in a schema that"
                                + " this user may write to, set Recovery Table to " + NONE
                                + ", or have it created: " + ddl,
                        e.getSQLState(),
                        e);
            }
        }
        return catalog.table(schema, table);
    }

    @Override
    Optional<Progress> read(String branch) throws SQLException {
        return select(" AND branch_id = ?", loadId, branch).stream().findFirst();
    }

    @Override
    List<Progress> readAll() throws SQLException {
        return select("", loadId);
    }

    private List<Progress> select(String condition, Object... parameters) throws SQLException {
        String sql = "SELECT format_version, progress FROM " + table + " WHERE load_id = ?" + condition;
        return database.rows(sql, this::progress, parameters);
    }

    private Progress progress(ResultSet row) throws SQLException {
        String format = row.getString(1);
        checkArgument(
                format.equals(RecoveryRow.FORMAT),
                "%s has a row of format %s, and this release reads format %s. Install the release that wrote it",
                table,
                format,
                RecoveryRow.FORMAT);
        return Progress.of(row.getString(2));
    }

    @Override
    void write(String branch, @Nullable Progress before, Progress after) throws SQLException {
        new RecoveryRow(database, table, loadId, branch)
                .replace(before == null ? null : lastBatch(before), lastBatch(after), after.stored());
    }

    @Override
    void forget() throws SQLException {
        database.execute(deleteSql());
    }

    @Override
    Optional<String> forgetSql() {
        return Optional.of(deleteSql());
    }

    private String deleteSql() {
        return "DELETE FROM " + table + " WHERE load_id = '" + loadId + "'";
    }

    private static String lastBatch(Progress progress) {
        return progress.run() + "/" + progress.batch();
    }
}
