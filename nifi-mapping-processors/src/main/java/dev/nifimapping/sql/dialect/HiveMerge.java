package dev.nifimapping.sql.dialect;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Merge;
import dev.nifimapping.sql.TableLayout;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A statement is a job on Hive, so each takes as many rows as it can: those up to the next key that repeats. */
final class HiveMerge extends Merge {
    HiveMerge(Database database, TableLayout layout) {
        super(database, layout, "");
    }

    @Override
    protected void merge(List<Row> rows) throws SQLException {
        Set<List<?>> keys = new HashSet<>();
        List<Row> distinct = new ArrayList<>();
        for (Row row : rows) {
            List<?> key = layout.key().stream().map(row::get).toList();
            if (keys.contains(key)) {
                mergeDistinct(distinct);
                keys.clear();
                distinct.clear();
            }
            keys.add(key);
            distinct.add(row);
        }
        mergeDistinct(distinct);
    }

    private void mergeDistinct(List<Row> rows) throws SQLException {
        String oneRow =
                "SELECT " + each(layout.all(), ", ", (name, column) -> "CAST(? AS " + typeOf(column) + ") AS " + name);
        String sql = "MERGE INTO " + database.quote(layout.table()) + " AS target USING ("
                + String.join(" UNION ALL ", Collections.nCopies(rows.size(), oneRow)) + ") AS changes ON "
                + each(layout.key(), " AND ", (name, column) -> "target." + name + " = changes." + name)
                + whenMatched((name, column) -> name + " = changes." + name)
                + " WHEN NOT MATCHED THEN INSERT (" + each(layout.all(), ", ", (name, column) -> name) + ") VALUES ("
                + each(layout.all(), ", ", (name, column) -> "changes." + name) + ")";
        try (PreparedStatement statement = database.connection().prepareStatement(sql)) {
            layout.bindAll(statement, layout.all(), rows);
            statement.executeUpdate();
        }
    }

    private static String typeOf(Column column) {
        return switch (column.type().kind()) {
            case DECIMAL -> column.type().toString();
            case STRING -> "STRING";
            default -> column.typeName();
        };
    }
}
