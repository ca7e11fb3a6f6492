package dev.nifimapping.extract;

import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Query;
import dev.nifimapping.sql.QueryRows;
import dev.nifimapping.sql.SideThread;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The rows of a query. Another thread fetches the next while the caller writes these. */
final class ReadAhead implements AutoCloseable {
    private final QueryRows rows;
    private final SideThread thread;
    private Iterator<Row> current = Collections.emptyIterator();
    private Future<List<Row>> coming;

    ReadAhead(Database database, Query query) throws SQLException {
        this.thread = new SideThread(database);
        this.rows = QueryRows.open(database, query);
        this.coming = thread.begin(rows::nextFetch);
    }

    List<Column> columns() {
        return rows.columns();
    }

    RowSchema schema() {
        return rows.schema();
    }

    /** The next row, which may be an {@link dev.nifimapping.sql.UnreadableRow}, or null at the end. */
    @Nullable
    Row next() throws SQLException, IOException {
        if (!current.hasNext()) {
            current = SideThread.result(coming).iterator();
            if (!current.hasNext()) {
                return null;
            }
            coming = thread.begin(rows::nextFetch);
        }
        return current.next();
    }

    @Override
    public void close() throws SQLException {
        try (rows) {
            thread.close();
        }
    }
}
