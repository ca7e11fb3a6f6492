package dev.nifimapping.sql.dialect;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Savepoint;
import dev.nifimapping.sql.TableLayout;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes rows with different keys all at once: inserts by COPY, the others from an array for each column. */
final class PostgreSqlSetStatements extends PostgreSqlArrayStatements {
    /** The error's context is like "COPY orders, line 57", in the server's language. */
    private static final Pattern LINE = Pattern.compile("COPY [^,\\n]*, \\D*(\\d{1,9})");

    private final boolean ordered;

    PostgreSqlSetStatements(Database database, TableLayout layout, PostgreSqlDriver driver, boolean ordered) {
        super(database, layout, driver);
        this.ordered = ordered;
    }

    @Override
    public boolean missesCheaply() {
        return true;
    }

    @Override
    public PostgreSqlRows ready(List<Row> rows) {
        return PostgreSqlRows.of(types, layout.all(), rows);
    }

    @Override
    public void insert(List<Row> rows) throws SQLException {
        driver.copyIn(
                "COPY " + table + " (" + names(layout.all()) + ") FROM STDIN (FORMAT binary)",
                ready(rows).forCopy());
    }

    @Override
    public int suspectOf(SQLException refusal) {
        Matcher line = LINE.matcher(String.valueOf(refusal.getMessage()));
        return line.find() ? Integer.parseInt(line.group(1)) - 1 : -1;
    }

    @Override
    public int[] update(List<Row> rows) throws SQLException {
        String set = each(layout.updated(), ", ", (name, at) -> name + " = changes.c" + at);
        int[] matched = matched("UPDATE " + table + " target SET " + set + " FROM ", layout.all(), rows);
        return matched == null ? super.update(rows) : matched;
    }

    /** Each later statement of the transaction would have to step over the versions that it leaves. */
    @Override
    public int[] updateBriefly(List<Row> rows) throws SQLException {
        Savepoint before = database.savepoint();
        int[] matched = update(rows);
        before.rollBack();
        return matched;
    }

    @Override
    public int[] delete(List<Row> rows) throws SQLException {
        int[] matched = matched("DELETE FROM " + table + " target USING ", layout.key(), rows);
        return matched == null ? super.delete(rows) : matched;
    }

    /** Null, with nothing changed, if the order matters and the planner took another, as it may in a tiny table. */
    private int @Nullable [] matched(String head, List<Integer> columns, List<Row> rows) throws SQLException {
        String sql = head + arrays(columns) + " WHERE "
                + each(layout.key(), " AND ", (name, at) -> "target." + name + " = changes.c" + at)
                + " RETURNING changes.n";
        int[] matched = new int[rows.size()];
        Savepoint before = ordered && rows.size() > 1 ? database.savepoint() : null;
        boolean inOrder = true;
        try (PreparedStatement statement = prepare(sql, columns, rows);
                ResultSet positions = statement.executeQuery()) {
            int last = 0;
            while (positions.next()) {
                int position = positions.getInt(1);
                matched[position - 1]++;
                inOrder &= position > last;
                last = position;
            }
        }
        if (before != null) {
            if (!inOrder) {
                before.rollBack();
                return null;
            }
            before.release();
        }
        return matched;
    }
}
