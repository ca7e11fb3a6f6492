package dev.nifimapping.sql;

import dev.nifimapping.sql.dialect.Dialects;
import dev.nifimapping.sql.text.Quoting;
import dev.nifimapping.sql.type.ColumnType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** A borrowed connection with its dialect. Closing it rolls back what is not committed and returns it as it was. */
public final class Database implements AutoCloseable {
    private final Lease lease;
    private final Connection pooled;
    private final Connection connection;
    private final boolean autoCommit;
    private final String quote;
    private final Dialect dialect;
    private final boolean transactional;

    /** The columns of what has been described since the last commit, rollback or {@link #execute}. */
    private final Map<String, List<Column>> described = new HashMap<>();

    public interface RowMapper<T> {
        T of(ResultSet row) throws SQLException;
    }

    private Database(Lease lease, TimeLimit limit) throws SQLException {
        this.lease = lease;
        this.pooled = lease.pooled();
        this.connection = lease.connection();
        this.autoCommit = pooled.getAutoCommit();
        // A rollback would undo what is set for the session.
        pooled.setAutoCommit(true);
        this.quote = connection.getMetaData().getIdentifierQuoteString().strip();
        this.dialect = Dialects.of(connection.getMetaData(), this);
        this.transactional = dialect.undo() != Undo.NOTHING;
        dialect.limitLockWaits(limit.duration());
        pooled.setAutoCommit(!transactional);
    }

    public static Database borrow(Supplier<Connection> pool, TimeLimit limit) throws SQLException {
        Lease lease = limit.borrow(pool);
        try {
            return new Database(lease, limit);
        } catch (SQLException | RuntimeException e) {
            try (lease) {
                throw e;
            }
        }
    }

    public Connection connection() {
        return connection;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Catalog catalog() throws SQLException {
        return new Catalog(this, connection.getMetaData());
    }

    public Quoting quoting() throws SQLException {
        return dialect.quoting();
    }

    public String quote(String identifier) {
        return quote + identifier.replace(quote, quote + quote) + quote;
    }

    public String quote(TableName table) {
        String qualifier = table.qualifier();
        return (qualifier == null ? "" : quote(qualifier) + ".") + quote(table.name());
    }

    /** Where rows come from, for provenance. A JDBC URL can hold a password, so it is not used. */
    public String address(String object) throws SQLException {
        return "jdbc://" + connection.getMetaData().getDatabaseProductName() + "/" + connection.getCatalog() + "/"
                + object;
    }

    public void execute(String sql) throws SQLException {
        described.clear();
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public boolean hasRows(TableName table) throws SQLException {
        return hasRows(table, "1 = 1");
    }

    public boolean hasRows(TableName table, String condition) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(1);
            try (ResultSet rows = statement.executeQuery("SELECT 1 FROM " + quote(table) + " WHERE " + condition)) {
                return rows.next();
            }
        }
    }

    /** The first column of a small result. */
    public List<String> strings(String sql, Object... parameters) throws SQLException {
        return rows(sql, row -> row.getString(1), parameters);
    }

    public <T> List<T> rows(String sql, RowMapper<T> mapper, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            return rows(statement, mapper);
        }
    }

    public static <T> List<T> rows(PreparedStatement query, RowMapper<T> mapper) throws SQLException {
        try (ResultSet results = query.executeQuery()) {
            List<T> values = new ArrayList<>();
            while (results.next()) {
                values.add(mapper.of(results));
            }
            return values;
        }
    }

    public <T> T first(String sql, RowMapper<T> mapper) throws SQLException {
        return rows(sql, mapper).getFirst();
    }

    /** A time that has no offset is taken to have the JVM's. */
    public OffsetDateTime time(String sql) throws SQLException {
        return first(
                sql,
                row -> row.getMetaData().getColumnType(1) == Types.TIMESTAMP_WITH_TIMEZONE
                        ? row.getObject(1, OffsetDateTime.class)
                        : OffsetDateTime.ofInstant(row.getTimestamp(1).toInstant(), ZoneId.systemDefault()));
    }

    /** Asks the database's catalog, with placeholders for the table's qualifier and name. */
    public Set<String> namesIn(TableName table, String sql) throws SQLException {
        return Set.copyOf(strings(sql, Objects.requireNonNullElse(table.qualifier(), ""), table.name()));
    }

    /** The number of rows that a statement matched. */
    public int update(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            return statement.executeUpdate();
        }
    }

    public Instant epochSeconds(String sql) throws SQLException {
        return Instant.EPOCH.plusNanos(
                new BigDecimal(strings(sql).getFirst()).movePointRight(9).longValue());
    }

    private PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(
                    index + 1, parameters[index] instanceof String text ? dialect.bindable(text) : parameters[index]);
        }
        return statement;
    }

    /** The columns of a table or of a subquery with its alias, without reading a row. */
    public List<Column> columnsOf(String from) throws SQLException {
        List<Column> columns = described.get(from);
        if (columns == null) {
            try (Statement statement = connection.createStatement();
                    ResultSet none = statement.executeQuery("SELECT * FROM " + from + " WHERE 1 = 0")) {
                columns = List.copyOf(dialect.completed(columns(none.getMetaData()), from));
            }
            described.put(from, columns);
        }
        return columns;
    }

    public List<Column> columns(ResultSetMetaData metaData) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int index = 1; index <= metaData.getColumnCount(); index++) {
            ColumnType type = ColumnType.of(metaData, index);
            String name = dialect.columnName(metaData.getColumnLabel(index));
            columns.add(dialect.withInstants(new Column(
                    name,
                    type.name(),
                    metaData.isNullable(index) != ResultSetMetaData.columnNoNulls,
                    metaData.isAutoIncrement(index),
                    dialect.exactly(quote(name), type),
                    dialect.mapping(type),
                    null,
                    null)));
        }
        return HiddenInstants.inPlace(columns);
    }

    /** Needs {@link Undo#SAVEPOINT}. */
    public Savepoint savepoint() throws SQLException {
        return new Savepoint(this);
    }

    public void commit() throws SQLException {
        described.clear();
        if (transactional) {
            connection.commit();
        }
    }

    /** Also lets the next query see what has been committed since the last. */
    public void rollback() throws SQLException {
        described.clear();
        if (transactional) {
            connection.rollback();
        }
    }

    @Override
    public void close() throws SQLException {
        try (lease) {
            if (transactional) {
                pooled.rollback();
            }
            pooled.setAutoCommit(true);
            dialect.restoreSession();
            pooled.setAutoCommit(autoCommit);
        }
    }
}
