package dev.nifimapping.sql.dialect;

import static java.util.Collections.nCopies;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Savepoint;
import dev.nifimapping.sql.SqlFaults;
import dev.nifimapping.sql.TableLayout;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Updates or deletes hundreds of rows with one statement, where the driver would send one for each. Nothing but their
 * primary key may tie them. They are locked first, which tells those that are missing, unless a count shows that none is.
 */
final class MariaDbSetStatements extends MariaDbStatements {
    /**
     * What ON DUPLICATE KEY UPDATE counts for a row that it changes. One that it adds or leaves as it is counts less. A
     * system-versioned table counts more, but is no BASE TABLE, so its rows are not taken for independent.
     */
    private static final int COUNT_OF_A_CHANGE = 2;

    private final boolean exactKeys;
    private boolean expectsChanges;

    private interface Write {
        int to(List<Row> rows) throws SQLException;
    }

    private interface AtOnce {
        /** Null, with nothing changed, if each row needs its own statement. */
        int @Nullable [] write(List<Row> rows) throws SQLException;
    }

    private interface Single {
        int[] write(List<Row> rows) throws SQLException;
    }

    MariaDbSetStatements(Database database, TableLayout layout, MariaDbZone zone, boolean exactKeys) {
        super(database, layout, zone);
        this.exactKeys = exactKeys;
        // A row that is added and taken back would still move AUTO_INCREMENT. An insert pads or sorts some keys.
        expectsChanges = layout.columns().stream().noneMatch(Column::identity)
                && layout.ofKey().columns().stream()
                        .allMatch(key -> PlainTables.equalsAsInJava(key)
                                || key.typeName().equals("varchar"));
    }

    @Override
    public boolean missesCheaply() {
        return true;
    }

    @Override
    public int[] update(List<Row> rows) throws SQLException {
        // An insert numbers the NULL that an update refuses.
        boolean numbers = layout.updated().stream().map(layout.columns()::get).anyMatch(Column::identity);
        return numbers ? super.update(rows) : inSets(rows, this::updateAtOnce, super::update);
    }

    @Override
    public int[] delete(List<Row> rows) throws SQLException {
        Write delete = stored -> run("DELETE FROM " + table + whereKeyIn(stored), layout.key(), stored);
        return inSets(rows, some -> afterLocking(some, delete), super::delete);
    }

    private int[] inSets(List<Row> rows, AtOnce atOnce, Single single) throws SQLException {
        IntStream.Builder counts = IntStream.builder();
        for (List<Row> some : Lists.partition(rows, keysAtOnce())) {
            boolean plain = some.size() > 1 && some.stream().noneMatch(row -> isRepeated(row, layout.all()));
            int[] matched = plain ? atOnce.write(some) : null;
            IntStream.of(matched == null ? single.write(some) : matched).forEach(counts);
        }
        return counts.build().toArray();
    }

    private int @Nullable [] updateAtOnce(List<Row> rows) throws SQLException {
        if (expectsChanges) {
            Savepoint before = database.savepoint();
            expectsChanges = attempt(this::overwrite, rows).orElse(0) == COUNT_OF_A_CHANGE * rows.size();
            if (expectsChanges) {
                before.release();
                return Ints.toArray(nCopies(rows.size(), 1));
            }
            before.rollBack();
        }
        return afterLocking(rows, this::overwrite);
    }

    private int @Nullable [] afterLocking(List<Row> rows, Write write) throws SQLException {
        Set<List<?>> locked = lock(rows);
        int[] matched = new int[rows.size()];
        List<Row> stored = new ArrayList<>();
        for (int index = 0; index < matched.length; index++) {
            Row row = rows.get(index);
            if (locked.remove(layout.key().stream().map(row::get).toList())) {
                matched[index] = 1;
                stored.add(row);
            }
        }
        // A key that seems to be missing may be another spelling, or in a character set that IN does not convert to.
        boolean certain = locked.isEmpty() && (exactKeys || stored.size() == rows.size());
        return certain && (stored.isEmpty() || attempt(write, stored).isPresent()) ? matched : null;
    }

    private static OptionalInt attempt(Write write, List<Row> rows) throws SQLException {
        try {
            return OptionalInt.of(write.to(rows));
        } catch (SQLException e) {
            if (SqlFaults.isPassing(e)) {
                throw e;
            }
            // It may be no row's fault: an insert needs its own right, and values for columns that an update keeps.
            return OptionalInt.empty();
        }
    }

    private Set<List<?>> lock(List<Row> rows) throws SQLException {
        String sql = "SELECT "
                + each(
                        layout.key(),
                        ", ",
                        (name, at) -> layout.columns().get(at).selector()) + " FROM " + table + whereKeyIn(rows)
                + " FOR UPDATE";
        Set<List<?>> keys = new HashSet<>();
        try (PreparedStatement query = database.connection().prepareStatement(sql)) {
            layout.bindAll(query, layout.key(), rows);
            try (ResultSet found = query.executeQuery()) {
                while (found.next()) {
                    List<@Nullable Object> key = new ArrayList<>();
                    for (int column : layout.key()) {
                        key.add(layout.columns().get(column).mapping().read(found, key.size() + 1));
                    }
                    keys.add(key);
                }
            }
        }
        return keys;
    }

    /** Only an insert takes the values of many rows as their columns' types. */
    private int overwrite(List<Row> rows) throws SQLException {
        return run(
                "INSERT INTO " + table + " (" + names(layout.all()) + ") VALUES " + tuples(layout.all(), rows)
                        + " ON DUPLICATE KEY UPDATE "
                        + each(layout.updated(), ", ", (name, at) -> name + " = VALUES(" + name + ")"),
                layout.all(),
                rows);
    }

    private int run(String sql, List<Integer> columns, List<Row> rows) throws SQLException {
        try (PreparedStatement statement = database.connection().prepareStatement(sql)) {
            layout.bindAll(statement, columns, rows);
            return statement.executeUpdate();
        }
    }

    private String whereKeyIn(List<Row> rows) {
        return " WHERE (" + names(layout.key()) + ") IN (" + tuples(layout.key(), rows) + ")";
    }

    private String tuples(List<Integer> columns, List<Row> rows) {
        return String.join(", ", nCopies(rows.size(), "(" + each(columns, ", ", (name, at) -> "?") + ")"));
    }
}
