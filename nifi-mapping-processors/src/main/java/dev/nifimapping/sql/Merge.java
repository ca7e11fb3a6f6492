package dev.nifimapping.sql;

import com.google.common.collect.Lists;
import dev.nifimapping.row.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Updates the rows that a table has and inserts the others, in order, with MERGE. */
public class Merge implements Upsert {
    /** Within every database's limit on the placeholders and the depth of one condition. */
    private static final int KEY_VALUES_AT_ONCE = 250;

    protected final Database database;
    protected final TableLayout layout;
    private final String oneRow;

    /** @param oneRow what to write after USING for a source of one row, whatever it holds */
    public Merge(Database database, TableLayout layout, String oneRow) {
        this.database = database;
        this.layout = layout;
        this.oneRow = oneRow;
    }

    /** MERGE does not say how many it inserted, so the rows with these keys are counted around it. */
    @Override
    public final int upsert(List<Row> rows) throws SQLException {
        TableStatements stored = database.dialect().statements(layout.ofKey(), Coupling.ANY);
        int inserted = 0;
        for (List<Row> some :
                Lists.partition(rows, KEY_VALUES_AT_ONCE / layout.key().size())) {
            List<Row> keys = Lists.transform(some, layout::keyOf);
            int before = stored.count(keys);
            merge(some);
            inserted += Math.clamp(stored.count(keys) - before, 0, some.size());
        }
        return inserted;
    }

    /** The values are not in the source, where each database would need a cast to type them. */
    protected void merge(List<Row> rows) throws SQLException {
        String sql = "MERGE INTO " + database.quote(layout.table()) + " USING " + oneRow + " ON " + keyCondition()
                + whenMatched((name, column) -> name + " = ?")
                + " WHEN NOT MATCHED THEN INSERT " + database.dialect().insertedValues(layout);
        List<Integer> placeholders = Stream.of(layout.key(), updated(), layout.all())
                .flatMap(List::stream)
                .toList();
        try (PreparedStatement statement =
                database.connection().prepareStatement(database.dialect().inserting(layout, sql))) {
            for (Row row : rows) {
                layout.bind(statement, 0, placeholders, row);
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    private String keyCondition() {
        return "(" + each(layout.key(), " AND ", (name, column) -> name + " = ?") + ")";
    }

    protected final String whenMatched(BiFunction<String, Column, String> assignment) {
        return updated().isEmpty() ? "" : " WHEN MATCHED THEN UPDATE SET " + each(updated(), ", ", assignment);
    }

    private List<Integer> updated() {
        return layout.updated().stream()
                .filter(column -> !layout.key().contains(column))
                .toList();
    }

    /** Joins a piece of SQL for each column, made from its quoted name. */
    protected final String each(List<Integer> columns, String between, BiFunction<String, Column, String> piece) {
        return columns.stream()
                .map(layout.columns()::get)
                .map(column -> piece.apply(database.quote(column.name()), column))
                .collect(Collectors.joining(between));
    }
}
