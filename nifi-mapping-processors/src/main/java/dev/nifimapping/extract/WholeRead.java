package dev.nifimapping.extract;

import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.select.Fields;
import dev.nifimapping.select.Selection;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.Query;
import dev.nifimapping.sql.QueryRows;
import dev.nifimapping.sql.SideThread;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads every row of a selection. Its key ranges are read side by side, and only the caller's thread feeds the sink. */
public final class WholeRead {
    private static final int CHUNK_ROWS = 500;
    private static final long CHUNK_BYTES = 1 << 19;
    private static final long WAIT_MILLIS = 50;

    private final Selection selection;
    private final List<Query> ranges;
    private final AtomicInteger taken = new AtomicInteger();
    private final BlockingQueue<Chunk> chunks;
    private volatile boolean abandoned;

    private record Chunk(int range, RowSchema schema, List<Row> rows, boolean last) {}

    public WholeRead(Selection selection, List<Query> ranges) {
        this.selection = selection;
        this.ranges = ranges;
        this.chunks = new ArrayBlockingQueue<>(ranges.size());
    }

    public void read(SourceConnection connection, RowSink sink) throws SQLException, IOException {
        Database database = connection.database();
        if (ranges.size() == 1) {
            try (ReadAhead rows = new ReadAhead(database, ranges.getFirst())) {
                Fields fields = selection.fields(rows.columns());
                sink.begin(fields.schema());
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    sink.add(fields.of(row));
                }
            }
            return;
        }
        List<String> sameSnapshot = database.dialect().shareSnapshot();
        try (ExecutorService threads = Executors.newFixedThreadPool(ranges.size())) {
            try {
                List<Future<?>> readers = new ArrayList<>(List.of(threads.submit(() -> readRanges(database))));
                // The last range is that of NULL, which gets no connection of its own.
                while (readers.size() < ranges.size() - 1) {
                    readers.add(threads.submit(() -> help(connection.pool(), sameSnapshot)));
                }
                collect(readers, sink);
            } catch (InterruptedException e) {
                throw SideThread.interrupted();
            } finally {
                abandoned = true;
            }
        }
    }

    private void collect(List<Future<?>> readers, RowSink sink) throws SQLException, IOException, InterruptedException {
        boolean begun = false;
        for (int finished = 0; finished < ranges.size(); ) {
            for (Future<?> reader : readers) {
                if (reader.state() == Future.State.FAILED) {
                    SideThread.result(reader);
                }
            }
            Chunk chunk = chunks.poll(WAIT_MILLIS, TimeUnit.MILLISECONDS);
            if (chunk != null) {
                if (!begun) {
                    sink.begin(chunk.schema);
                    begun = true;
                }
                for (Row row : chunk.rows) {
                    sink.add(chunk.range, row);
                }
                finished += chunk.last ? 1 : 0;
            }
        }
    }

    /** If the pool has no connection to spare, the others take its ranges. */
    private @Nullable Void help(SourceConnection.Pool pool, List<String> sameSnapshot)
            throws SQLException, InterruptedException {
        Database database;
        try {
            database = pool.borrow();
        } catch (SQLException exhausted) {
            return null;
        }
        try (database) {
            database.rollback();
            for (String statement : sameSnapshot) {
                database.execute(statement);
            }
            return readRanges(database);
        }
    }

    private @Nullable Void readRanges(Database database) throws SQLException, InterruptedException {
        for (int range = taken.getAndIncrement(); range < ranges.size(); range = taken.getAndIncrement()) {
            try (QueryRows rows = QueryRows.open(database, ranges.get(range))) {
                Fields fields = selection.fields(rows.columns());
                Chunk chunk;
                do {
                    chunk = chunk(range, rows, fields);
                    do {
                        if (abandoned) {
                            throw new CancellationException();
                        }
                    } while (!chunks.offer(chunk, WAIT_MILLIS, TimeUnit.MILLISECONDS));
                } while (!chunk.last);
            }
        }
        return null;
    }

    private static Chunk chunk(int range, QueryRows rows, Fields fields) throws SQLException {
        List<Row> read = new ArrayList<>();
        for (long bytes = 0; read.size() < CHUNK_ROWS && bytes < CHUNK_BYTES; ) {
            Row row = rows.nextOrUnreadable();
            if (row == null) {
                return new Chunk(range, fields.schema(), read, true);
            }
            read.add(fields.of(row));
            bytes += fields.schema().weigh(read.getLast());
        }
        return new Chunk(range, fields.schema(), read, false);
    }
}
