package dev.nifimapping.sql.dialect;

import com.google.common.collect.Comparators;
import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Savepoint;
import dev.nifimapping.sql.TableLayout;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes rows with different keys all at once: inserts by COPY, the others from an array for each column. */
final class PostgreSqlSetStatements extends PostgreSqlArrayStatements {
    /** The error's context is like "COPY orders, line 57", in the server's language. */
    private static final Pattern LINE = Pattern.compile("COPY [^,\\n]*, \\D*(\\d{1,9})");

    private final Coupling coupling;
    private @Nullable Boolean decoded;

    PostgreSqlSetStatements(Database database, TableLayout layout, PostgreSqlDriver driver, Coupling coupling) {
        super(database, layout, driver);
        this.coupling = coupling;
    }

    @Override
    public boolean missesCheaply() {
        return true;
    }

    @Override
    public UnaryOperator<Row> readying() {
        return encoding.encoder();
    }

    @Override
    public List<Row> readyToMatch(List<Row> rows) {
        return encoding.inArrays(layout.all(), rows);
    }

    @Override
    public void insert(List<Row> rows) throws SQLException {
        driver.copyIn(
                "COPY " + table + " (" + names(layout.all()) + ") FROM STDIN (FORMAT binary)", encoding.forCopy(rows));
    }

    @Override
    public int suspectOf(SQLException refusal) {
        Matcher line = LINE.matcher(String.valueOf(refusal.getMessage()));
        return line.find() ? Integer.parseInt(line.group(1)) - 1 : -1;
    }

    @Override
    public int[] update(List<Row> rows) throws SQLException {
        int[] matched = matched(updateAllSql(), layout.all(), rows);
        return matched == null ? super.update(rows) : matched;
    }

    /** Rolls it back, or each later statement of the transaction would step over its versions. */
    @Override
    public int[] updateBriefly(List<Row> rows) throws SQLException {
        if (isDecoded()) {
            return update(rows);
        }
        String sql = "SAVEPOINT brief; " + updateAllSql() + "; ROLLBACK TO brief; RELEASE brief";
        return counts(positions(sql, layout.all(), rows), rows);
    }

    /** Whether logical replication may be passing on each version. */
    private boolean isDecoded() throws SQLException {
        if (decoded == null) {
            decoded = database.strings("SHOW wal_level").contains("logical");
        }
        return decoded;
    }

    @Override
    public int[] delete(List<Row> rows) throws SQLException {
        int[] matched = matched("DELETE FROM " + table + " target USING " + joined(layout.key()), layout.key(), rows);
        return matched == null ? super.delete(rows) : matched;
    }

    private String updateAllSql() {
        return "UPDATE " + table + " target " + setChanges() + " FROM " + joined(layout.all());
    }

    private String joined(List<Integer> columns) {
        return arrays(columns) + " WHERE " + matchesChanges() + " RETURNING changes.n";
    }

    /**
     * Null, with nothing changed, if the order matters and the planner took another, as it may in a tiny table. Also if
     * a row that missed may be another spelling of one that did not, as a statement changes no row twice.
     */
    private int @Nullable [] matched(String sql, List<Integer> columns, List<Row> rows) throws SQLException {
        Savepoint before = coupling != Coupling.NONE && rows.size() > 1 ? database.savepoint() : null;
        List<Integer> positions = positions(sql, columns, rows);
        if (before != null) {
            if (!Comparators.isInStrictOrder(positions, Comparator.naturalOrder())
                    || (!coupling.hasExactKeys() && positions.size() < rows.size())) {
                before.rollBack();
                return null;
            }
            before.release();
        }
        return counts(positions, rows);
    }

    /** Of the rows that matched. One statement with no result may come first. */
    private List<Integer> positions(String sql, List<Integer> columns, List<Row> rows) throws SQLException {
        try (PreparedStatement statement = prepare(sql, columns, rows)) {
            // A rollback would close the cursor that the connection's own fetch size makes.
            statement.setFetchSize(0);
            if (!statement.execute()) {
                statement.getMoreResults();
            }
            List<Integer> positions = new ArrayList<>();
            for (ResultSet result = statement.getResultSet(); result.next(); ) {
                positions.add(result.getInt(1));
            }
            return positions;
        }
    }

    private static int[] counts(List<Integer> positions, List<Row> rows) {
        int[] counts = new int[rows.size()];
        positions.forEach(position -> counts[position - 1]++);
        return counts;
    }
}
