package dev.nifimapping.sql.dialect;

import com.google.common.primitives.Ints;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.ColumnRules;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Dialect;
import dev.nifimapping.sql.Merge;
import dev.nifimapping.sql.OpenWork;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.TableStatements;
import dev.nifimapping.sql.Upsert;
import dev.nifimapping.sql.text.Quoting;
import dev.nifimapping.sql.type.ColumnMapping;
import dev.nifimapping.sql.type.ColumnType;
import dev.nifimapping.sql.type.PostgreSqlMappings;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

final class PostgreSqlDialect extends Dialect {
    /** The key of a shared advisory lock. It blocks nothing, and every user can see who holds it. */
    private static final int SOURCE_LOCK = 1_835_102_320;

    /** pg_stat_activity hides other users' transactions, but each one holds a lock on its own virtual id. */
    private static final String TRANSACTIONS = """
            SELECT 'transaction ' || held.virtualxid || ' of process ' || held.pid
            FROM pg_locks held JOIN pg_stat_activity session USING (pid)
            WHERE held.locktype = 'virtualxid' AND held.virtualxid = held.virtualtransaction
              AND session.datname = current_database() AND session.usesysid IS NOT NULL
              AND held.pid <> pg_backend_pid()
              AND NOT EXISTS (SELECT FROM pg_locks mark
                              WHERE mark.pid = held.pid AND mark.locktype = 'advisory' AND mark.objid = %d)
            """.formatted(SOURCE_LOCK);

    private static final String PREPARED =
            "SELECT 'prepared transaction ' || transaction FROM pg_prepared_xacts WHERE database = current_database()";

    private static final String TRUNCATABLE = """
            SELECT 1 FROM pg_class
            WHERE oid = ?::regclass AND relkind IN ('r', 'p') AND NOT relrowsecurity
              AND has_table_privilege(oid, 'TRUNCATE')
              AND NOT EXISTS (SELECT FROM pg_constraint WHERE confrelid = pg_class.oid AND conrelid <> confrelid)
            """;

    private static final String MERGEABLE =
            "SELECT 1 FROM pg_class WHERE oid = ?::regclass AND relkind IN ('r', 'p') AND NOT relhasrules";

    private static final String LIMIT_LOCK_WAITS =
            "SELECT set_config('lock_timeout', ?, false) WHERE current_setting('lock_timeout') = '0'";

    private final @Nullable PostgreSqlDriver driver;
    private boolean limitsLockWaits;

    PostgreSqlDialect(Database database) {
        super(database);
        driver = PostgreSqlDriver.behind(database.connection()).orElse(null);
    }

    @Override
    protected void limitLockWaits(Duration limit) throws SQLException {
        String millis = Integer.toString(Ints.saturatedCast(limit.toMillis()));
        limitsLockWaits = !database.strings(LIMIT_LOCK_WAITS, millis).isEmpty();
    }

    @Override
    protected void restoreSession() throws SQLException {
        if (limitsLockWaits) {
            database.execute("SET lock_timeout = 0");
        }
    }

    @Override
    protected ColumnMapping mapping(ColumnType column) {
        return PostgreSqlMappings.of(column);
    }

    /** The driver's own query matches patterns, for which it reads the whole catalog. */
    @Override
    protected Optional<TableName> findTable(@Nullable List<String> places, List<String> names) throws SQLException {
        String sql = """
            SELECT current_database(), nspname, relname
            FROM unnest(%s) WITH ORDINALITY place (name, rank) JOIN pg_namespace ON nspname = place.name
            JOIN pg_class ON relnamespace = pg_namespace.oid
            WHERE relname IN (?, ?) ORDER BY rank, relname <> ?
            """.formatted(places == null ? "current_schemas(false)" : "ARRAY[?, ?]::text[]");
        List<String> values =
                new ArrayList<>(places == null ? List.of() : List.of(places.getFirst(), places.getLast()));
        values.addAll(List.of(names.getFirst(), names.getLast(), names.getFirst()));
        return database
                .rows(sql, row -> new TableName(row.getString(1), row.getString(2), row.getString(3)), values.toArray())
                .stream()
                .findFirst();
    }

    /** The driver remembers a NOT NULL for as long as the connection lives. */
    @Override
    public boolean mayBeNull(TableName table, Column column) throws SQLException {
        String notNull = "SELECT 1 FROM pg_attribute WHERE attrelid = ?::regclass AND attname = ? AND attnotnull";
        return column.nullable()
                || database.strings(notNull, database.quote(table), column.name())
                        .isEmpty();
    }

    @Override
    protected Quoting quoting() throws SQLException {
        String setting = "standard_conforming_strings";
        String value = driver == null ? database.strings("SHOW " + setting).getFirst() : driver.reported(setting);
        return new Quoting(value.equals("off"), Quoting.Syntax.STANDARD);
    }

    @Override
    public String largeTextType() {
        return "TEXT";
    }

    @Override
    public void checkConstraintsAtOnce() throws SQLException {
        database.execute("SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    protected boolean releasesSavepoints() {
        return true;
    }

    @Override
    protected String overridingIdentity() {
        return OVERRIDING;
    }

    /** TRUNCATE can be rolled back, but needs its own right and is refused where a foreign key points to the table. */
    @Override
    public void empty(TableName table) throws SQLException {
        String name = database.quote(table);
        if (database.strings(TRUNCATABLE, name).isEmpty()) {
            super.empty(table);
        } else {
            database.execute("TRUNCATE " + name);
        }
    }

    @Override
    public ColumnRules columnRules(TableName table) throws SQLException {
        String columns = "SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass AND ";
        return new ColumnRules(
                database.strings(columns + "attgenerated <> ''", database.quote(table)),
                database.strings(columns + "attidentity = 'a'", database.quote(table)));
    }

    @Override
    public Optional<Merge> merge(TableLayout layout) throws SQLException {
        boolean merges = database.connection().getMetaData().getDatabaseMajorVersion() >= 15
                && !database.strings(MERGEABLE, database.quote(layout.table())).isEmpty();
        return merges ? Optional.of(new Merge(database, layout, ONE_ROW)) : Optional.empty();
    }

    @Override
    public Optional<? extends Upsert> mergeAtOnce(TableLayout layout) throws SQLException {
        Optional<Merge> single = merge(layout);
        return single.isPresent() && driver != null && PostgreSqlWireType.coversAll(layout.columns())
                ? Optional.of(new PostgreSqlMerge(database, layout, driver))
                : single;
    }

    @Override
    public Coupling coupling(TableName table, List<String> key) throws SQLException {
        return PostgreSqlCoupling.of(database, table, key);
    }

    @Override
    public Optional<Upsert> upsert(TableLayout layout) throws SQLException {
        return PostgreSqlUpsert.of(database, layout);
    }

    @Override
    public TableStatements statements(TableLayout layout, Coupling coupling) throws SQLException {
        if (driver == null || !PostgreSqlWireType.coversAll(layout.columns())) {
            return coupling == Coupling.ANY
                    ? new PostgreSqlStatements(database, layout)
                    : super.statements(layout, coupling);
        }
        return coupling == Coupling.ANY
                ? new PostgreSqlArrayStatements(database, layout, driver)
                : new PostgreSqlSetStatements(database, layout, driver, coupling);
    }

    /** The comment keeps the driver from reusing a plan that an ALTER TABLE has outdated, and from turning to binary. */
    @Override
    protected PreparedStatement prepareRead(String sql) throws SQLException {
        return super.prepareRead(sql + "\n/* " + UUID.randomUUID() + " */");
    }

    /**
     * Asks for binary transfer, which saves printing and parsing each value. The driver would print other types itself,
     * and not always as the server does. It turns to binary for any statement that it has described, so another one is.
     */
    @Override
    protected void expectManyRows(PreparedStatement statement, String sql) throws SQLException {
        if (driver == null) {
            return;
        }
        try (PreparedStatement described = prepareRead(sql)) {
            ResultSetMetaData result = described.getMetaData();
            if (result != null && PostgreSqlWireType.coversAll(database.columns(result))) {
                driver.useBinaryTransfer(statement);
            }
        }
    }

    @Override
    public Instant now() throws SQLException {
        return database.epochSeconds("SELECT extract(epoch FROM clock_timestamp())");
    }

    /** The driver gives the session this zone, and reports every time at UTC. */
    @Override
    protected ZoneId zone() {
        return ZoneId.systemDefault();
    }

    @Override
    protected void markAsSource() throws SQLException {
        database.execute("SELECT pg_advisory_xact_lock_shared(" + SOURCE_LOCK + ")");
    }

    @Override
    public List<String> shareSnapshot() throws SQLException {
        String oneSnapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ";
        database.rollback();
        database.execute(oneSnapshot);
        String snapshot = database.strings("SELECT pg_export_snapshot()").getFirst();
        return List.of(oneSnapshot, "SET TRANSACTION SNAPSHOT '" + snapshot + "'");
    }

    @Override
    public List<OpenWork> openWork() throws SQLException {
        boolean standby =
                !database.strings("SELECT 1 WHERE pg_is_in_recovery()").isEmpty();
        return standby ? List.of() : List.of(() -> database.strings(TRANSACTIONS), () -> database.strings(PREPARED));
    }

    @Override
    public Optional<String> cursorHazard(TableName table, Column column) throws SQLException {
        // Through views, it follows the columns of the same name, or else all that the view uses.
        String cachedSequence = """
                WITH RECURSIVE origin (rel, name) AS (
                  SELECT ?::regclass::oid, ?::name COLLATE "C"
                  UNION
                  SELECT used.attrelid, used.attname FROM origin, LATERAL (
                    SELECT attrelid, attname, bool_or(attname = origin.name) OVER () AS has_namesake
                    FROM pg_rewrite r
                    JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
                    JOIN pg_attribute ON attrelid = d.refobjid AND attnum = d.refobjsubid
                    WHERE r.ev_class = origin.rel AND r.ev_type = '1' AND attrelid <> origin.rel) used
                  WHERE used.attname = origin.name OR NOT used.has_namesake)
                SELECT 'its sequence ' || seqrelid::regclass || ' has CACHE ' || seqcache
                FROM origin, pg_sequence, pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
                WHERE attrelid = origin.rel AND attname = origin.name AND seqcache > 1 AND EXISTS (
                  SELECT FROM pg_depend
                  WHERE (objid = seqrelid AND refobjid = attrelid AND refobjsubid = attnum)
                     OR (objid = pg_attrdef.oid AND refobjid = seqrelid))
                """;
        return database.strings(cachedSequence, database.quote(table), column.name()).stream()
                .findFirst();
    }
}
