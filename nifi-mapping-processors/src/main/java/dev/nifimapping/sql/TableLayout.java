package dev.nifimapping.sql;

import dev.nifimapping.row.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The columns of a table that rows have values for, in the rows' order.
 *
 * @param key the positions of the columns that updates and deletes match on
 * @param fixed the names of the columns that an update may not set
 */
public record TableLayout(TableName table, List<Column> columns, List<Integer> key, Set<String> fixed) {
    public TableLayout(TableName table, List<Column> columns, List<Integer> key) {
        this(table, columns, key, Set.of());
    }

    public List<Integer> all() {
        return IntStream.range(0, columns.size()).boxed().toList();
    }

    /** The key's columns by themselves. */
    public TableLayout ofKey() {
        return new TableLayout(
                table,
                key.stream().map(columns::get).toList(),
                IntStream.range(0, key.size()).boxed().toList());
    }

    /** The row as {@link #ofKey} has it. */
    public Row keyOf(Row row) {
        return part -> row.get(key.get(part));
    }

    /** What an update sets. With nothing else, setting the key still tells whether the row is there. */
    public List<Integer> updated() {
        List<Integer> others = all().stream()
                .filter(column -> !key.contains(column)
                        && !fixed.contains(columns.get(column).name()))
                .toList();
        return others.isEmpty() ? key : others;
    }

    /** For one statement that takes some values of each of many rows. */
    public void bindAll(PreparedStatement statement, List<Integer> some, List<Row> rows) throws SQLException {
        int bound = 0;
        for (Row row : rows) {
            bound = bind(statement, bound, some, row);
        }
    }

    /** Binds some of a row's values after the placeholders that are bound already. Returns how many are by then. */
    int bind(PreparedStatement statement, int bound, List<Integer> some, Row row) throws SQLException {
        int index = bound;
        for (int column : some) {
            columns.get(column).mapping().bind(statement, ++index, row.get(column));
        }
        return index;
    }
}
