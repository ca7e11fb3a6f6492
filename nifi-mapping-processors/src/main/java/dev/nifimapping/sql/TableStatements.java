package dev.nifimapping.sql;

import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.joining;

import dev.nifimapping.row.Row;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a table with one statement each, sent as a JDBC batch. An update or delete returns how many rows each
 * matched, or {@link java.sql.Statement#SUCCESS_NO_INFO}.
 */
public class TableStatements {
    private static final int KEY_VALUES_AT_ONCE = 750;

    protected final Database database;
    protected final TableLayout layout;
    protected final String table;

    protected TableStatements(Database database, TableLayout layout) {
        this.database = database;
        this.layout = layout;
        this.table = database.quote(layout.table());
    }

    /** Whether an update that matches nothing costs no more than asking if its row is there. */
    public boolean missesCheaply() {
        return false;
    }

    /** Gives rows the form that is quickest to send. It is for one thread, and does not use the connection. */
    public UnaryOperator<Row> readying() {
        return UnaryOperator.identity();
    }

    /** The same for rows that are updated or deleted together, on any thread. */
    public List<Row> readyToMatch(List<Row> rows) {
        return rows;
    }

    public void insert(List<Row> rows) throws SQLException {
        execute(database.dialect().insertSql(layout), layout.all(), rows);
    }

    /** The index of the row that an {@link #insert} seems to have failed on, or -1. It may be wrong. */
    public int suspectOf(SQLException refusal) {
        return -1;
    }

    public final int[] update(UpdateOverride.Bound override, List<Row> rows) throws SQLException {
        return execute(override.sql(), override.placeholders(), rows);
    }

    public int[] update(List<Row> rows) throws SQLException {
        return execute(
                updateSql(),
                Stream.concat(layout.updated().stream(), layout.key().stream()).toList(),
                rows);
    }

    protected final String updateSql() {
        return "UPDATE " + table + " SET " + each(layout.updated(), ", ", (name, at) -> name + " = ?") + whereKey();
    }

    /** An update that another will overwrite in this transaction. It is refused and counted like any, but need not last. */
    public int[] updateBriefly(List<Row> rows) throws SQLException {
        return update(rows);
    }

    public int[] delete(List<Row> rows) throws SQLException {
        return execute("DELETE FROM " + table + whereKey(), layout.key(), rows);
    }

    /** How many keys {@link #select} takes, within every database's limits on one condition. */
    public final int keysAtOnce() {
        return layout.key().size() == 1
                ? KEY_VALUES_AT_ONCE
                : KEY_VALUES_AT_ONCE / (layout.key().size() + 1);
    }

    /** The rows that match any of these on the key. */
    public List<Row> select(List<Row> keys) throws SQLException {
        String columns = layout.columns().stream().map(Column::selector).collect(joining(", "));
        return query(columns, keys, this::read);
    }

    /** How many rows {@link #select} would give. */
    protected final int count(List<Row> keys) throws SQLException {
        return query("COUNT(*)", keys, row -> row.getInt(1)).getFirst();
    }

    protected <T> List<T> query(String items, List<Row> keys, Database.RowMapper<T> mapper) throws SQLException {
        List<Integer> first = layout.key().subList(0, 1);
        boolean composite = layout.key().size() > 1;
        // Not every planner finds an index for the alternatives, and all do for the list.
        String sql = selectWhere(items) + names(first) + " IN (" + String.join(", ", nCopies(keys.size(), "?")) + ")"
                + (composite ? " AND (" + String.join(" OR ", nCopies(keys.size(), matchesKey())) + ")" : "");
        try (PreparedStatement statement = database.dialect().prepareRead(sql)) {
            int bound = 0;
            for (List<Integer> columns : composite ? List.of(first, layout.key()) : List.of(first)) {
                for (Row key : keys) {
                    bound = layout.bind(statement, bound, columns, key);
                }
            }
            return Database.rows(statement, mapper);
        }
    }

    protected final String selectWhere(String items) {
        return "SELECT " + items + " FROM " + table + " WHERE ";
    }

    private Row read(ResultSet row) throws SQLException {
        @Nullable Object[] values = new Object[layout.columns().size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = layout.columns().get(index).mapping().read(row, index + 1);
        }
        return Row.of(values);
    }

    private String whereKey() {
        return " WHERE " + matchesKey();
    }

    private String matchesKey() {
        return each(layout.key(), " AND ", (name, at) -> name + " = ?");
    }

    protected final String names(List<Integer> columns) {
        return each(columns, ", ", (name, at) -> name);
    }

    /** Joins a piece of SQL for each column, made from its quoted name and its position. */
    protected final String each(List<Integer> columns, String between, BiFunction<String, Integer, String> piece) {
        return columns.stream()
                .map(at -> piece.apply(database.quote(layout.columns().get(at).name()), at))
                .collect(joining(between));
    }

    protected int[] execute(String sql, List<Integer> placeholders, List<Row> rows) throws SQLException {
        try (PreparedStatement statement = database.connection().prepareStatement(sql)) {
            boolean batched = rows.size() > 1 && database.dialect().hasBatches();
            int[] counts = new int[rows.size()];
            for (int index = 0; index < counts.length; index++) {
                layout.bind(statement, 0, placeholders, rows.get(index));
                if (batched) {
                    statement.addBatch();
                } else {
                    counts[index] = statement.executeUpdate();
                }
            }
            return batched ? statement.executeBatch() : counts;
        }
    }
}
