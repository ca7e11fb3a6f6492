package dev.nifimapping.sql.dialect;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableStatements;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds many rows as one array for each column, and finds rows by their keys that way. */
class PostgreSqlArrayStatements extends TableStatements {
    private static final String LEADS_AN_INDEX = """
            SELECT 1 FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
            WHERE indrelid = ?::regclass AND attname = ? AND indisvalid AND indpred IS NULL
            """;

    final PostgreSqlDriver driver;
    final PostgreSqlWireType[] types;
    private @Nullable Boolean oneIndexedColumn;

    PostgreSqlArrayStatements(Database database, TableLayout layout, PostgreSqlDriver driver) {
        super(database, layout);
        this.driver = driver;
        this.types = layout.columns().stream()
                .map(column -> PostgreSqlWireType.of(column).orElseThrow())
                .toArray(PostgreSqlWireType[]::new);
    }

    @Override
    protected final <T> List<T> query(String items, List<Row> keys, Database.RowMapper<T> mapper) throws SQLException {
        String wanted = "(SELECT " + each(layout.key(), ", ", (name, at) -> "changes.c" + at) + " FROM "
                + arrays(layout.key()) + ")";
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

    final PreparedStatement prepare(String sql, List<Integer> columns, List<Row> rows) throws SQLException {
        PostgreSqlRows encoded = PostgreSqlRows.of(types, columns, rows);
        List<byte[]> arrays = encoded.arrays();
        PreparedStatement statement = database.connection().prepareStatement(sql);
        int bound = 1;
        statement.setArray(bound, driver.array(PostgreSqlWireType.INT4, encoded.positions()));
        for (int column : columns) {
            statement.setArray(++bound, driver.array(types[column], arrays.get(column)));
        }
        return statement;
    }
}
