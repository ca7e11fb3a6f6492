package dev.nifimapping.load;

import com.google.common.collect.Lists;
import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableStatements;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of changes, as Java compares them. */
final class Keys {
    private final TableLayout layout;
    private final TableLayout keyAlone;
    private final TableStatements statements;

    Keys(Database database, TableLayout layout) throws SQLException {
        this.layout = layout;
        this.keyAlone = layout.ofKey();
        this.statements = database.dialect().statements(keyAlone, Coupling.ANY);
    }

    Object of(Change change) {
        return valuesOf(change.values(), layout);
    }

    /** Most keys have one column, and need no list. */
    private static Object valuesOf(Row row, TableLayout layout) {
        List<Integer> key = layout.key();
        Object only = key.size() == 1 ? part(row, layout, key.getFirst()) : null;
        return only != null
                ? only
                : key.stream().map(column -> part(row, layout, column)).toList();
    }

    private static @Nullable Object part(Row row, TableLayout layout, int column) {
        return Sameness.comparable(row.get(column), layout.columns().get(column));
    }

    /** Those of their keys that the table has, as it spells them. */
    Set<Object> stored(List<Change> changes) throws SQLException {
        Set<Object> stored = new HashSet<>();
        List<Row> wanted = Lists.transform(changes, change -> layout.keyOf(change.values()));
        for (List<Row> some : Lists.partition(wanted, statements.keysAtOnce())) {
            statements.select(some).forEach(row -> stored.add(valuesOf(row, keyAlone)));
        }
        return stored;
    }
}
