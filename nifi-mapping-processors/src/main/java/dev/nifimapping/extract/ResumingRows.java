package dev.nifimapping.extract;

import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Query;
import dev.nifimapping.sql.UnreadableRow;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows in cursor order, and goes on from a checkpoint if the connection is lost. The rows of one cursor are passed
 * on together, so the checkpoint never claims a cursor that is partly read. In a tie too large to hold there is none.
 */
final class ResumingRows {
    private static final long LARGEST_TIE_BYTES = 16 << 20;

    private final SourceConnection connection;
    private final Remainder remainder;
    private final int cursorIndex;
    private final Consumer consumer;
    private final List<Row> held = new ArrayList<>();
    private @Nullable Object checkpoint;
    private long heldBytes;
    private boolean nullsRead;
    private boolean resumable;
    private boolean withinTie;

    interface Remainder {
        Query after(Database database, @Nullable Object checkpoint, boolean nullsRead) throws SQLException;
    }

    interface Consumer {
        /** Comes before the rows of each cursor, with their number, which for a tie too large to hold is the greatest. */
        void beginTie(Object cursor, int rows, boolean nullsRead) throws IOException;

        void accept(Row row) throws IOException;
    }

    ResumingRows(SourceConnection connection, Remainder remainder, int cursorIndex, Consumer consumer) {
        this.connection = connection;
        this.remainder = remainder;
        this.cursorIndex = cursorIndex;
        this.consumer = consumer;
    }

    void read() throws SQLException, IOException {
        while (true) {
            // An attempt that gets no further is not repeated here, but waited out like any other.
            resumable = false;
            held.clear();
            heldBytes = 0;
            Database database = connection.database();
            try (ReadAhead rows = new ReadAhead(database, remainder.after(database, checkpoint, nullsRead))) {
                read(rows);
                return;
            } catch (SQLException e) {
                if (!resumable) {
                    throw e;
                }
                connection.replaceAfter(e);
            }
        }
    }

    private void read(ReadAhead rows) throws SQLException, IOException {
        RowSchema schema = rows.schema();
        Column column = rows.columns().get(cursorIndex);
        Row row = rows.next();
        while (row != null) {
            // A cursor that cannot be read is no checkpoint, so its row goes with the tie that follows.
            for (; row != null && UnreadableRow.lacks(row, column); row = rows.next()) {
                hold(row, schema);
            }
            Object cursor = row == null ? null : row.get(cursorIndex);
            for (;
                    row != null && !UnreadableRow.lacks(row, column) && isSame(cursor, row.get(cursorIndex));
                    row = rows.next()) {
                hold(row, schema);
            }
            release(true);
            nullsRead |= cursor == null;
            checkpoint = cursor == null ? checkpoint : cursor;
            resumable = true;
        }
    }

    private void hold(Row row, RowSchema schema) throws IOException {
        heldBytes += held.isEmpty() ? 0 : schema.weigh(row);
        held.add(row);
        if (heldBytes > LARGEST_TIE_BYTES) {
            resumable = false;
            release(false);
        }
    }

    private void release(boolean whole) throws IOException {
        Object cursor = held.isEmpty() || withinTie ? null : held.getLast().get(cursorIndex);
        if (cursor != null) {
            consumer.beginTie(cursor, whole ? held.size() : Integer.MAX_VALUE, nullsRead);
        }
        withinTie = !whole;
        for (Row row : held) {
            consumer.accept(row);
        }
        held.clear();
        heldBytes = 0;
    }

    private static boolean isSame(@Nullable Object cursor, @Nullable Object other) {
        return !Window.isAbove(cursor, other) && !Window.isAbove(other, cursor);
    }
}
