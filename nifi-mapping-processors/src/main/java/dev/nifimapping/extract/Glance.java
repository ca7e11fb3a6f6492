package dev.nifimapping.extract;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Query;
import dev.nifimapping.sql.QueryRows;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Tells with one query that a read would find nothing, whatever its bound and its clock. */
public record Glance(Cursor cursor, CursorRows rows) {
    /** False if there is an unsent row, or if only a read can tell. */
    public boolean findsNothingAfter(Position position, Database database) throws SQLException {
        Optional<Likeness> likeness = rows.likeness().earlier(position.likeness());
        if (likeness.isEmpty() || position.sent().values().stream().anyMatch(group -> group.fingerprints() == null)) {
            return false;
        }
        Window window = Window.of(cursor, position, null, null);
        Sieve sieve = new Sieve(likeness.get(), window, position.sent());
        Query query = new CursorQueries(database, cursor, rows.fetched(), List.of()).rowsFrom(window.lowest());
        int remembered = position.sent().values().stream()
                .mapToInt(group -> (int) group.rows())
                .sum();
        try (QueryRows found = QueryRows.first(remembered + 1, database, query)) {
            for (Row row = found.nextOrUnreadable(); row != null; row = found.nextOrUnreadable()) {
                if (sieve.isNew(row, rows.cursor(row))) {
                    return false;
                }
            }
        }
        return true;
    }
}
