package dev.nifimapping.sql.dialect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds many rows as one array for each column. It finds and inserts rows that way. */
class PostgreSqlArrayStatements extends PostgreSqlStatements {
    private static final String LEADS_AN_INDEX = """
            SELECT 1 FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
            WHERE indrelid = ?::regclass AND attname = ? AND indisvalid AND indpred IS NULL
            """;

    /** One statement_timeout must do for the triggers of them all. */
    private static final int MOST_AT_ONCE = 200;

    final PostgreSqlDriver driver;
    final PostgreSqlRows encoding;
    private final PostgreSqlWireType[] types;
    private @Nullable Boolean oneIndexedColumn;

    PostgreSqlArrayStatements(Database database, TableLayout layout, PostgreSqlDriver driver) {
        super(database, layout);
        this.driver = driver;
        this.types = layout.columns().stream()
                .map(column -> PostgreSqlWireType.of(column).orElseThrow())
                .toArray(PostgreSqlWireType[]::new);
        this.encoding = new PostgreSqlRows(types);
    }

    /** Not by COPY, during which the driver reads nothing, so that a trigger's notices could block both ends. */
    @Override
    final void insertTogether(List<Row> rows) throws SQLException {
        String sql = insertSelecting(changes(layout.all()) + " FROM " + arrays(layout.all()));
        for (List<Row> some : Lists.partition(rows, MOST_AT_ONCE)) {
            run(sql, some);
        }
    }

    @Override
    protected final <T> List<T> query(String items, List<Row> keys, Database.RowMapper<T> mapper) throws SQLException {
        String wanted = "(SELECT " + changes(layout.key()) + " FROM " + arrays(layout.key()) + ")";
        // Until a table is analyzed, a join on a column that is not unique scans it. With no index, ANY is the slower.
        String sql = selectWhere(items) + "(" + names(layout.key()) + ")"
                + (isOneIndexedColumn() ? " = ANY (ARRAY" + wanted + ")" : " IN " + wanted);
        try (PreparedStatement statement = prepare(sql, layout.key(), keys)) {
            return Database.rows(statement, mapper);
        }
    }

    private boolean isOneIndexedColumn() throws SQLException {
        if (oneIndexedColumn == null) {
            oneIndexedColumn = layout.key().size() == 1
                    && !database.strings(
                                    LEADS_AN_INDEX,
                                    table,
                                    layout.columns()
                                            .get(layout.key().getFirst())
                                            .name())
                            .isEmpty();
        }
        return oneIndexedColumn;
    }

    /**
     * The rows, with their positions as n. The subqueries hide the arrays' length, so the planner uses the key's index
     * in all but a tiny table. In a FROM clause, unnest would first store every value.
     */
    final String arrays(List<Integer> columns) {
        return "(SELECT unnest((SELECT ?)) n, " + each(columns, ", ", (name, at) -> "unnest((SELECT ?)) c" + at)
                + ") changes";
    }

    final String changes(List<Integer> columns) {
        return each(columns, ", ", (name, at) -> "changes.c" + at);
    }

    final String setChanges() {
        return "SET " + each(layout.updated(), ", ", (name, at) -> name + " = changes.c" + at);
    }

    final String matchesChanges() {
        return each(layout.key(), " AND ", (name, at) -> "target." + name + " = changes.c" + at);
    }

    final void run(String sql, List<Row> rows) throws SQLException {
        try (PreparedStatement statement = prepare(sql, layout.all(), rows)) {
            statement.executeUpdate();
        }
    }

    final PreparedStatement prepare(String sql, List<Integer> columns, List<Row> rows) throws SQLException {
        Map<Integer, byte[]> arrays = encoding.inArrays(columns, rows).arrays;
        PreparedStatement statement = database.connection().prepareStatement(sql);
        int bound = 1;
        statement.setArray(bound, driver.array(PostgreSqlWireType.INT4, PostgreSqlRows.positions(rows.size())));
        for (int column : columns) {
            statement.setArray(++bound, driver.array(types[column], requireNonNull(arrays.get(column))));
        }
        return statement;
    }
}
