package dev.nifimapping.sql;

import static java.util.stream.Collectors.joining;

import dev.nifimapping.sql.text.Quoting;
import dev.nifimapping.sql.type.ColumnMapping;
import dev.nifimapping.sql.type.ColumnType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Standard SQL, for one connection. A subclass holds only what its database does differently. */
public abstract class Dialect {
    /** Begins every query that reads a source, so that other sources need not wait for it. */
    public static final String SOURCE_MARK = "/* nifi-mapping source */ ";

    protected static final String OVERRIDING = " OVERRIDING SYSTEM VALUE";
    protected static final String ONE_ROW = "(VALUES (1)) AS mapping_source (mapping_one)";

    protected final Database database;

    protected Dialect(Database database) {
        this.database = database;
    }

    /** What to bind so that this text arrives. */
    protected String bindable(String text) {
        return text;
    }

    protected String columnName(String label) {
        return label;
    }

    protected abstract ColumnMapping mapping(ColumnType column) throws SQLException;

    /** Adds the instants to a column that holds them and shows them as datetimes. */
    protected Column withInstants(Column column) throws SQLException {
        return column;
    }

    /** Learns what describing a result will need, as nothing can be asked while one streams. */
    protected void beforeQuery() throws SQLException {}

    /** Adds what the driver does not tell of the columns of a table, or of a subquery with its alias. */
    protected List<Column> completed(List<Column> columns, String from) throws SQLException {
        return columns;
    }

    public boolean mayBeNull(TableName table, Column column) throws SQLException {
        return column.nullable();
    }

    /** What to select so that a column arrives whole. */
    protected String exactly(String quotedName, ColumnType column) {
        return quotedName;
    }

    /**
     * Looks for a table by the one or two spellings of its name, in their order.
     *
     * @param places the spellings of its schema, or null for where the session looks
     */
    protected Optional<TableName> findTable(@Nullable List<String> places, List<String> names) throws SQLException {
        return database.catalog()
                .firstListed(
                        places == null
                                ? Collections.singletonList(
                                        database.connection().getSchema())
                                : new ArrayList<>(places),
                        names);
    }

    protected Quoting quoting() throws SQLException {
        return Quoting.STANDARD;
    }

    /** The fetch size that makes the driver hold no more than so many rows. */
    protected int fetchSize(int rows) throws SQLException {
        return rows;
    }

    public String largeTextType() {
        return "CLOB";
    }

    /** The names of the columns and the key are written as in SQL. */
    public String createTableSql(TableName table, String columns, String key) {
        return "CREATE TABLE " + database.quote(table) + " (" + columns + ", PRIMARY KEY (" + key + "))";
    }

    /** Whether the driver can send a statement with several rows of values. */
    protected boolean hasBatches() {
        return true;
    }

    /** Undoes what was set for the session, before the connection goes back to its pool. */
    protected void restoreSession() throws SQLException {}

    /** For a server that waits for a lock for ever, even once its client has gone. */
    protected void limitLockWaits(Duration limit) throws SQLException {}

    /** The most bytes that the server takes in one statement. */
    public long largestRow() throws SQLException {
        return Long.MAX_VALUE;
    }

    /** Has a bad row refused as it is written, rather than altered, or refused at the commit with all the others. */
    public void checkConstraintsAtOnce() throws SQLException {}

    public Undo undo() throws SQLException {
        return database.connection().getMetaData().supportsSavepoints() ? Undo.SAVEPOINT : Undo.TRANSACTION;
    }

    /** JDBC has no way to ask, and a savepoint that is left ends with its transaction. */
    protected boolean releasesSavepoints() {
        return false;
    }

    /** Throws if going back to a savepoint found no transaction left, where the driver would not. */
    protected void requireOpenTransaction() throws SQLException {}

    /** Removes every row, within the transaction. In most databases TRUNCATE would commit it. */
    public void empty(TableName table) throws SQLException {
        database.execute("DELETE FROM " + database.quote(table));
    }

    public ColumnRules columnRules(TableName table) throws SQLException {
        return new ColumnRules(Set.of(), Set.of());
    }

    /** An INSERT of one row with a placeholder for each column, even if that is an identity. */
    public final String insertSql(TableLayout layout) {
        return inserting(layout, "INSERT INTO " + database.quote(layout.table()) + " " + insertedValues(layout));
    }

    protected final String insertedValues(TableLayout layout) {
        List<Column> columns = layout.columns();
        return columns.stream().map(column -> database.quote(column.name())).collect(joining(", ", "(", ")"))
                + (columns.stream().anyMatch(Column::identity) ? overridingIdentity() : "")
                + columns.stream().map(column -> "?").collect(joining(", ", " VALUES (", ")"));
    }

    /** What goes before VALUES to give an identity column its value. */
    protected String overridingIdentity() {
        return "";
    }

    /** Completes a statement that inserts into these columns. */
    protected String inserting(TableLayout layout, String sql) {
        return sql;
    }

    /** Empty if the database has no MERGE, or is not known to. The layout must have a key. */
    public Optional<Merge> merge(TableLayout layout) throws SQLException {
        return Optional.empty();
    }

    /** The same for a table whose rows are {@linkplain Coupling#NONE independent}, and upserts with different keys. */
    public Optional<? extends Upsert> mergeAtOnce(TableLayout layout) throws SQLException {
        return merge(layout);
    }

    /** Empty unless it leaves the table as each row's UPDATE and INSERT would. The layout must have a key. */
    public Optional<Upsert> upsert(TableLayout layout) throws SQLException {
        return Optional.empty();
    }

    /** Refuses a table whose changes cannot be rolled back. */
    public void requireTransactions(TableName table) throws SQLException {}

    /** With no key, it is about inserts. */
    public Coupling coupling(TableName table, List<String> key) throws SQLException {
        return Coupling.ANY;
    }

    /** Unless the coupling is {@link Coupling#ANY}, the keys of one call differ in Java. */
    public TableStatements statements(TableLayout layout, Coupling coupling) throws SQLException {
        return new TableStatements(database, layout);
    }

    /** The database's time, at the offset of its own clock. */
    protected OffsetDateTime clock() throws SQLException {
        return database.time("VALUES (CURRENT_TIMESTAMP)");
    }

    public Instant now() throws SQLException {
        return clock().toInstant();
    }

    /** The zone of this session's clock. One that has the JVM's offset now is taken to change with it. */
    protected ZoneId zone() throws SQLException {
        OffsetDateTime clock = clock();
        ZoneId jvm = ZoneId.systemDefault();
        return jvm.getRules().getOffset(clock.toInstant()).equals(clock.getOffset()) ? jvm : clock.getOffset();
    }

    public final ZonedDateTime zonedNow() throws SQLException {
        return now().atZone(zone());
    }

    /** The instant as this session's clock shows it. */
    public LocalDateTime localTime(Instant instant) throws SQLException {
        return LocalDateTime.ofInstant(instant, zone());
    }

    /** Marks this transaction as a source's, where {@link #SOURCE_MARK} cannot be seen by others. */
    protected void markAsSource() throws SQLException {}

    /** Begins a transaction, and gives the statements with which other sessions can see just what it sees, if any. */
    public List<String> shareSnapshot() throws SQLException {
        return List.of();
    }

    /** Prepares a query of the user's tables, which may be altered at any time. */
    protected PreparedStatement prepareRead(String sql) throws SQLException {
        return database.connection().prepareStatement(sql);
    }

    /** Does for a prepared query what pays only over many rows. */
    protected void expectManyRows(PreparedStatement statement, String sql) throws SQLException {}

    /**
     * The stages that other sessions' work goes through before it is visible, in order. There are none if this user
     * cannot see them.
     */
    public List<OpenWork> openWork() throws SQLException {
        return List.of();
    }

    /** Why this column's values can commit out of order even when no transaction is open. */
    public Optional<String> cursorHazard(TableName table, Column column) throws SQLException {
        return Optional.empty();
    }
}
