package dev.nifimapping.load;

import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.SqlFaults;
import dev.nifimapping.sql.Undo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The kinds of statement that a target may send. Tried on no row, they show a missing right, also one of a role. */
public record Rights(TargetTable table, Set<Action> needed) {
    /** Returns what was tried, or throws with all that the database refuses. Each trial is rolled back. */
    public String verify(Database database) throws SQLException {
        List<Action> tried = needed.stream().sorted().toList();
        List<String> refusals = new ArrayList<>();
        for (Action action : tried) {
            try {
                database.execute(onNoRow(action, database));
            } catch (SQLException e) {
                refusals.add(
                        "The database refuses " + action + " on " + table.name() + ": " + SqlFaults.withoutValues(e));
            }
            database.rollback();
        }
        if (!refusals.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", refusals)
                    + "\nGrant the pool's login what it lacks, or turn off an operation that no row asks for");
        }
        return "The login may " + tried;
    }

    private String onNoRow(Action action, Database database) {
        String name = database.quote(table.name());
        List<String> columns =
                writable().stream().map(column -> database.quote(column.name())).toList();
        return switch (action) {
                    case INSERT ->
                        "INSERT INTO %s (%s) SELECT %2$s FROM %1$s".formatted(name, String.join(", ", columns));
                    case UPDATE -> "UPDATE %s SET %s = %2$s".formatted(name, columns.getLast());
                    default -> "DELETE FROM " + name;
                }
                + " WHERE 1 = 0";
    }

    /** Whether there is a way to try them and take that back. */
    public boolean canBeTried(Database database) throws SQLException {
        return database.dialect().undo() != Undo.NOTHING && !writable().isEmpty();
    }

    private List<Column> writable() {
        return table.columns().stream()
                .filter(column -> !column.identity())
                .filter(column -> !table.rules().computed().contains(column.name()))
                .toList();
    }
}
