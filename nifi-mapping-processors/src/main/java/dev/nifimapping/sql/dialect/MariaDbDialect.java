package dev.nifimapping.sql.dialect;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.ColumnRules;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Dialect;
import dev.nifimapping.sql.OpenWork;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.TableStatements;
import dev.nifimapping.sql.text.Quoting;
import dev.nifimapping.sql.type.ColumnMapping;
import dev.nifimapping.sql.type.ColumnType;
import dev.nifimapping.sql.type.MariaDbMappings;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueType;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. */
final class MariaDbDialect extends Dialect {
    private static final Pattern TABLE_NAME = Pattern.compile("`([^`]+)`\\.`([^`]+)`");

    private final boolean mySqlDriver;
    private final MariaDbZone sessionZone;
    private final MariaDbOpenWork openWork;
    private @Nullable String sqlModeBefore;

    MariaDbDialect(Database database) throws SQLException {
        super(database);
        sessionZone = new MariaDbZone(database);
        openWork = new MariaDbOpenWork(database);
        mySqlDriver = database.connection().getMetaData().getDriverName().startsWith("MySQL");
    }

    @Override
    protected ColumnMapping mapping(ColumnType column) throws SQLException {
        ColumnMapping mapping = MariaDbMappings.of(scaled(column));
        if (column.name().equals("timestamp") && sessionZone.get().isEmpty()) {
            return MariaDbMappings.inUnknownZone(mapping);
        }
        return mySqlDriver && column.name().equals("time") ? mapping.withGetter(MariaDbMappings::signedTime) : mapping;
    }

    @Override
    protected Column withInstants(Column column) throws SQLException {
        Optional<ZoneId> zone = column.typeName().equals("timestamp") ? sessionZone.get() : Optional.empty();
        if (zone.isEmpty()) {
            return column;
        }
        // Some releases give NULL for a zero date.
        String seconds =
                "IF(%1$s IS NULL, NULL, IFNULL(UNIX_TIMESTAMP(%1$s), 0))".formatted(database.quote(column.name()));
        return column.showing(zone.get(), seconds, MariaDbMappings.instants(column.mapping(), sessionZone::shown));
    }

    @Override
    public TableStatements statements(TableLayout layout, Coupling coupling) {
        return coupling == Coupling.NONE || coupling == Coupling.KEYS
                ? new MariaDbSetStatements(database, layout, sessionZone, coupling.hasExactKeys())
                : new MariaDbStatements(database, layout, sessionZone);
    }

    @Override
    protected void beforeQuery() throws SQLException {
        sessionZone.learn();
    }

    private ColumnType scaled(ColumnType column) {
        return mySqlDriver ? MariaDbMappings.withScaleFromWidth(column) : column;
    }

    @Override
    protected List<Column> completed(List<Column> columns, String from) throws SQLException {
        List<Column> labelled = withLabels(columns, from);
        return columns.stream().anyMatch(Column::hasClockChanges) && !keepsInstants(from)
                ? labelled.stream().map(Column::onlyShowing).toList()
                : labelled;
    }

    /** MySQL passes a TIMESTAMP through a view or a subquery as its local time, and then guesses the instant. */
    private boolean keepsInstants(String from) throws SQLException {
        if (database.connection().getMetaData().getDatabaseProductVersion().contains("MariaDB")) {
            return true;
        }
        Matcher name = TABLE_NAME.matcher(from);
        String table = "SELECT 1 FROM information_schema.tables"
                + " WHERE table_schema = ? AND table_name = ? AND table_type = 'BASE TABLE'";
        return name.matches()
                && !database.strings(table, name.group(1), name.group(2)).isEmpty();
    }

    /** The driver calls an ENUM or a SET a CHAR. */
    private List<Column> withLabels(List<Column> columns, String from) throws SQLException {
        if (from.startsWith("(")
                || columns.stream().noneMatch(column -> column.typeName().matches("char|enum|set"))) {
            return columns;
        }
        Map<String, String> declared = ImmutableMap.copyOf(
                database.rows("SHOW COLUMNS FROM " + from, row -> Map.entry(row.getString(1), row.getString(2))));
        return columns.stream()
                .map(column -> MariaDbMappings.withLabels(column, declared.getOrDefault(column.name(), "")))
                .toList();
    }

    @Override
    protected String exactly(String quotedName, ColumnType column) {
        return MariaDbMappings.isRoundedAsText(scaled(column)) ? quotedName + " + 0e0 AS " + quotedName : quotedName;
    }

    @Override
    protected Quoting quoting() throws SQLException {
        return new Quoting(
                !database.strings("SELECT @@sql_mode").getFirst().contains("NO_BACKSLASH_ESCAPES"),
                Quoting.Syntax.MYSQL);
    }

    @Override
    protected int fetchSize(int rows) {
        return mySqlDriver ? Integer.MIN_VALUE : rows;
    }

    @Override
    public String largeTextType() {
        return "LONGTEXT CHARACTER SET utf8mb4";
    }

    /** Past this the server cuts the connection, which would pass for an outage. A tenth is left for escapes. */
    @Override
    public long largestRow() throws SQLException {
        return Long.parseLong(database.strings("SELECT @@max_allowed_packet").getFirst()) / 10 * 9;
    }

    /** A lax session would cut and clamp values, and any session would take the id 0 for "the next one". */
    @Override
    public void checkConstraintsAtOnce() throws SQLException {
        if (sqlModeBefore == null) {
            sqlModeBefore = database.strings("SELECT @@sql_mode").getFirst();
            database.execute(
                    "SET sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')");
        }
    }

    @Override
    protected void restoreSession() throws SQLException {
        if (sqlModeBefore != null) {
            database.update("SET sql_mode = ?", sqlModeBefore);
        }
    }

    @Override
    public void requireTransactions(TableName table) throws SQLException {
        if (Ascii.toLowerCase(database.connection().getMetaData().getURL()).contains("useaffectedrows=true")) {
            throw new IllegalArgumentException("With useAffectedRows=true, an update that changes no value would pass"
                    + " for one that matched no row. Remove that option from the connection");
        }
        List<String> engine = database.strings(
                "SELECT engine FROM information_schema.tables JOIN information_schema.engines USING (engine)"
                        + " WHERE table_schema = ? AND table_name = ? AND transactions <> 'YES'",
                requireNonNullElse(table.qualifier(), ""),
                table.name());
        if (!engine.isEmpty()) {
            throw new IllegalArgumentException(table + " uses the " + engine.getFirst() + " engine, which cannot roll"
                    + " back, so a retry would apply rows twice. Change it to InnoDB");
        }
    }

    @Override
    protected boolean releasesSavepoints() {
        return true;
    }

    /** MySQL's driver takes a column whose default is an expression for a generated one, so it is not asked. */
    @Override
    public ColumnRules columnRules(TableName table) throws SQLException {
        String computed = "SELECT column_name FROM information_schema.columns"
                + " WHERE table_schema = ? AND table_name = ? AND generation_expression <> ''";
        return new ColumnRules(database.namesIn(table, computed), Set.of());
    }

    /** MySQL hides triggers from a user who may not create them. MariaDB shows them to any who may write. */
    @Override
    public Coupling coupling(TableName table, List<String> key) throws SQLException {
        String coupling = """
                SELECT IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = ? AND table_name = ?
                                  AND non_unique = 0 AND (index_name <> 'PRIMARY' OR sub_part > 0))
                          OR EXISTS (SELECT 1 FROM information_schema.referential_constraints
                                     WHERE constraint_schema = ? AND referenced_table_name = ?), 'CONSTRAINTS', 'NONE')
                FROM information_schema.tables
                WHERE table_schema = ? AND table_name = ? AND table_type = 'BASE TABLE' AND VERSION() LIKE '%MariaDB%'
                  AND NOT EXISTS (SELECT 1 FROM information_schema.triggers
                                  WHERE event_object_schema = ? AND event_object_table = ?)
                  AND NOT EXISTS (SELECT 1 FROM information_schema.referential_constraints
                                  WHERE constraint_schema = ? AND table_name = ? AND referenced_table_name = table_name)
                """;
        return PlainTables.coupling(database, table, key, coupling);
    }

    @Override
    public Instant now() throws SQLException {
        return database.epochSeconds("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6)) * 0.000001");
    }

    @Override
    protected ZoneId zone() throws SQLException {
        Optional<ZoneId> known = sessionZone.get();
        return known.isPresent()
                ? known.get()
                : ZoneOffset.ofTotalSeconds(Integer.parseInt(
                        database.strings("SELECT CAST(TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), NOW()) AS CHAR)")
                                .getFirst()));
    }

    @Override
    public LocalDateTime localTime(Instant instant) throws SQLException {
        String text = database.strings("SELECT CAST(FROM_UNIXTIME(" + instant.getEpochSecond() + ") AS CHAR)")
                .getFirst();
        return ((LocalDateTime) ValueType.of(Kind.DATETIME).fit(text)).withNano(instant.getNano());
    }

    @Override
    public List<OpenWork> openWork() throws SQLException {
        return openWork.stages();
    }
}
