package dev.nifimapping.load;

import com.google.common.collect.Lists;
import dev.nifimapping.load.Plan.Finding;
import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableStatements;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares changes with the rows that a table with a unique key has now. */
final class StoredRows {
    private final TableLayout layout;
    private final TableStatements statements;
    private final boolean exactKeys;
    private final List<Integer> updated;

    StoredRows(Database database, TableLayout layout, Coupling coupling) throws SQLException {
        this.layout = layout;
        this.statements = database.dialect().statements(layout, Coupling.ANY);
        this.exactKeys = coupling.hasExactKeys();
        this.updated = IntStream.range(0, layout.columns().size())
                .filter(at -> !layout.key().contains(at)
                        && !layout.fixed().contains(layout.columns().get(at).name()))
                .boxed()
                .toList();
    }

    List<Finding> find(List<Change> changes) throws SQLException {
        List<Finding> findings = new ArrayList<>();
        for (List<Change> some : Lists.partition(changes, statements.keysAtOnce())) {
            Map<List<?>, Row> stored = new HashMap<>();
            statements.select(Lists.transform(some, Change::values)).forEach(row -> stored.put(key(row), row));
            for (Change change : some) {
                List<?> key = key(change.values());
                Row row = stored.get(key);
                if (row == null && !exactKeys && key.stream().anyMatch(String.class::isInstance)) {
                    // Only the database knows which spellings are one key.
                    row = statements.select(List.of(change.values())).stream()
                            .findFirst()
                            .orElse(null);
                }
                List<?> spelling = row != null ? key(row) : exactKeys ? key : Sameness.loosely(key);
                findings.add(new Finding(change, Sameness.fingerprint(spelling), holds(row, change)));
            }
        }
        return findings;
    }

    private boolean holds(@Nullable Row row, Change change) {
        return change.action() == Action.DELETE
                ? row == null
                : row != null && comparable(row, updated).equals(comparable(change.values(), updated));
    }

    private List<?> key(Row row) {
        return comparable(row, layout.key());
    }

    private List<?> comparable(Row row, List<Integer> columns) {
        return columns.stream()
                .map(at -> Sameness.comparable(row.get(at), layout.columns().get(at)))
                .toList();
    }
}
