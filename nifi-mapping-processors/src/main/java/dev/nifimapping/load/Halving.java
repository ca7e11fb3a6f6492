package dev.nifimapping.load;

import com.google.common.collect.Lists;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Savepoint;
import dev.nifimapping.sql.SqlFaults;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Tries many items at once, and each half by itself if the database refuses a row, until the bad one stands alone. */
public record Halving<T>(Database database, Work<T> work, Refusal<T> refusal) {
    private static final int FINEST_CUT = 200;

    public interface Work<T> {
        void apply(List<T> items, Outcome.Builder outcome) throws SQLException;

        /** The index of the item that the last attempt seems to have failed on, or -1. */
        default int suspect(List<T> items) {
            return -1;
        }
    }

    /** Hears of an item that is refused even alone, after its work has been undone. */
    public interface Refusal<T> {
        void of(T item, SQLException cause, Outcome.Builder outcome) throws SQLException;
    }

    /** Thrown by work that wants to be undone and begun again. */
    static final class Again extends RuntimeException {}

    public void apply(List<T> items, Outcome.Builder outcome) throws SQLException {
        if (items.isEmpty()) {
            return;
        }
        switch (database.dialect().undo()) {
            case SAVEPOINT -> halving(items, outcome);
            case TRANSACTION -> oneByOne(items, outcome);
            // Hive refuses no single row, and every statement is a job.
            case NOTHING -> work.apply(items, outcome);
        }
    }

    /** A statement that fails is undone by itself, even where there are no savepoints. */
    private void oneByOne(List<T> items, Outcome.Builder outcome) throws SQLException {
        for (T item : items) {
            try {
                work.apply(List.of(item), outcome);
            } catch (SQLException e) {
                refusal.of(item, rowError(e), outcome);
            }
        }
    }

    private void halving(List<T> items, Outcome.Builder outcome) throws SQLException {
        Savepoint before = database.savepoint();
        try {
            Outcome.Builder attempt = new Outcome.Builder();
            work.apply(items, attempt);
            before.release();
            outcome.add(attempt);
        } catch (Again e) {
            before.rollBack();
            halving(items, outcome);
        } catch (SQLException e) {
            SQLException cause = rowError(e);
            before.rollBack();
            if (items.size() == 1) {
                refusal.of(items.getFirst(), cause, outcome);
            } else {
                for (List<T> part : parts(items, work.suspect(items))) {
                    apply(part, outcome);
                }
            }
        }
    }

    /** A suspect stands alone at once. What follows it is halved, or cut finer if the next may come as soon. */
    private List<List<T>> parts(List<T> items, int suspect) {
        List<T> rest = items.subList(suspect + 1, items.size());
        List<List<T>> parts = new ArrayList<>();
        int size = Math.ceilDiv(rest.size(), 2);
        if (suspect >= 0) {
            parts.add(items.subList(0, suspect));
            parts.add(items.subList(suspect, suspect + 1));
            size = Math.min(size, Math.max(FINEST_CUT, 2 * suspect));
        }
        parts.addAll(Lists.partition(rest, Math.max(1, size)));
        return parts;
    }

    private static SQLException rowError(SQLException e) throws SQLException {
        if (!SqlFaults.isRowError(e)) {
            throw e;
        }
        return e;
    }
}
