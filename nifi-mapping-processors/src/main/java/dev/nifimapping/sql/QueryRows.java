package dev.nifimapping.sql;

import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.type.ColumnMapping;
import dev.nifimapping.sql.type.UnreadableColumnException;
import dev.nifimapping.value.ValueException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a query, fetched a few at a time. */
public final class QueryRows implements AutoCloseable {

    private static final int FIRST_FETCH = 16;
    private static final int LARGEST_FETCH = 10_000;
    private static final long FETCH_BYTES = 4 << 20;
    private static final int WEIGHED_EVERY = 16;

    private final Dialect dialect;
    private final Statement statement;
    private final ResultSet results;
    private final List<Column> columns;
    /** The columns named by their places, since a query may give two the same name. */
    private final RowSchema places;

    private final ColumnMapping[] mappings;
    /** Under a limit on rows, MariaDB's driver ends the result early if the fetch size grows. */
    private final boolean limited;

    private int fetchSize = FIRST_FETCH;
    private int fetched;
    private long heaviest = 1;
    private boolean ended;

    private QueryRows(Database database, Statement statement, ResultSet results) throws SQLException {
        this.columns = database.columns(results.getMetaData());
        this.dialect = database.dialect();
        this.statement = statement;
        this.results = results;
        this.limited = statement.getMaxRows() > 0;
        this.places = new RowSchema(IntStream.range(0, columns.size())
                .mapToObj(index ->
                        new Field(Integer.toString(index), columns.get(index).type()))
                .toList());
        this.mappings = columns.stream().map(Column::mapping).toArray(ColumnMapping[]::new);
    }

    public static QueryRows open(Database database, Query query) throws SQLException {
        return open(database, query, statement -> {
            if (statement instanceof PreparedStatement prepared) {
                database.dialect().expectManyRows(prepared, query.sql());
            }
        });
    }

    /** For a query that gives few rows. */
    public static QueryRows few(Database database, Query query) throws SQLException {
        return open(database, query, statement -> {});
    }

    /** At least so many of the query's rows, if it has them, and few more. */
    public static QueryRows first(int wanted, Database database, Query query) throws SQLException {
        return open(database, query, statement -> statement.setMaxRows(Math.max(wanted, FIRST_FETCH)));
    }

    private interface Tuning {
        void apply(Statement statement) throws SQLException;
    }

    private static QueryRows open(Database database, Query query, Tuning tuning) throws SQLException {
        database.dialect().beforeQuery();
        database.dialect().markAsSource();
        String sql = Dialect.SOURCE_MARK + query.sql();
        // Without parameters, a ? in the user's SQL is left to the database.
        boolean plain = query.parameters().isEmpty() && sql.contains("?");
        Statement statement = plain
                ? database.connection().createStatement()
                : database.dialect().prepareRead(sql);
        try {
            tuning.apply(statement);
            statement.setFetchSize(database.dialect().fetchSize(FIRST_FETCH));
            return new QueryRows(
                    database,
                    statement,
                    plain
                            ? statement.executeQuery(sql)
                            : bound((PreparedStatement) statement, query).executeQuery());
        } catch (SQLException | RuntimeException e) {
            try (statement) {
                throw e;
            }
        }
    }

    private static PreparedStatement bound(PreparedStatement statement, Query query) throws SQLException {
        int index = 0;
        for (Query.Parameter parameter : query.parameters()) {
            parameter.mapping().bind(statement, ++index, parameter.value());
        }
        return statement;
    }

    /** Has the database check a query without running it. Gives no columns if that cannot be done. */
    public static List<Column> describe(Database database, Query query) throws SQLException {
        if (query.sql().contains("?")) {
            return List.of();
        }
        try (PreparedStatement statement = database.connection().prepareStatement(query.sql())) {
            ResultSetMetaData result = statement.getMetaData();
            return result == null ? List.of() : database.columns(result);
        } catch (SQLFeatureNotSupportedException e) {
            return List.of();
        }
    }

    public List<Column> columns() {
        return columns;
    }

    public RowSchema schema() {
        return new RowSchema(columns.stream().map(Column::field).toList());
    }

    /** The next row, or null at the end. A value that cannot be read exactly is an error. */
    public @Nullable Row next() throws SQLException {
        Row row = nextOrUnreadable();
        if (row instanceof UnreadableRow unreadable) {
            throw new IllegalArgumentException(unreadable.fault().getMessage());
        }
        return row;
    }

    /** The rest of the rows that the driver has in hand, or else its next ones. There are none at the end. */
    public List<Row> nextFetch() throws SQLException {
        List<Row> rows = new ArrayList<>();
        for (Row row = nextOrUnreadable(); row != null; row = nextOrUnreadable()) {
            rows.add(row);
            if (fetched == 0 || rows.size() * heaviest > 2 * FETCH_BYTES) {
                break;
            }
        }
        return rows;
    }

    /** The next row, which may be an {@link UnreadableRow}, or null at the end. */
    public @Nullable Row nextOrUnreadable() throws SQLException {
        // A driver may refuse to be asked again after the end.
        ended = ended || !results.next();
        if (ended) {
            return null;
        }
        @Nullable Object[] values = new Object[mappings.length];
        Row row = Row.of(values);
        for (int index = 0; index < values.length; index++) {
            try {
                values[index] = mappings[index].read(results, index + 1);
            } catch (SQLException | ValueException | DateTimeException e) {
                if (SqlFaults.isPassing(e)) {
                    throw e;
                }
                String name = columns.get(index).name();
                String reason = "The column " + name + " holds a value that cannot be read exactly: "
                        + (e instanceof ValueException ? e.getMessage() : "the driver refuses it")
                        + ". Mend it, or convert the column in an SQL Query";
                if (e instanceof UnreadableColumnException) {
                    throw new IllegalArgumentException(reason, e);
                }
                row = UnreadableRow.of(row, name, reason, text(index));
            }
        }
        if (!limited) {
            adaptFetchSize(row);
        }
        return row;
    }

    private String text(int index) throws SQLException {
        try {
            return String.valueOf(results.getString(index + 1));
        } catch (SQLException | DateTimeException e) {
            if (SqlFaults.isPassing(e)) {
                throw e;
            }
            return "one that the driver cannot show";
        }
    }

    /** Many narrow rows save round trips, and few wide ones keep memory flat. */
    private void adaptFetchSize(Row row) throws SQLException {
        if (fetched % WEIGHED_EVERY == 0) {
            heaviest = Math.max(heaviest, places.weigh(row));
        }
        if (++fetched == fetchSize) {
            fetchSize = Math.clamp(FETCH_BYTES / heaviest, FIRST_FETCH, Math.min(LARGEST_FETCH, fetchSize * 4));
            results.setFetchSize(dialect.fetchSize(fetchSize));
            fetched = 0;
            heaviest = 1;
        }
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }
}
