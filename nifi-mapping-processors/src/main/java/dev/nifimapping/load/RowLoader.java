package dev.nifimapping.load;

import com.google.common.base.Utf8;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowFingerprint;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Count;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.SideThread;
import dev.nifimapping.value.ValueException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Decides what to do with each row of a batch. One chunk of changes is written while the next is put together. */
final class RowLoader implements AutoCloseable {
    /** A heavier row is not held twice. */
    private static final int HEAVY_BYTES = 64 << 10;

    /** These are written while the rest of a batch's first chunk is put together, or the database would idle. */
    private static final int HEAD_ROWS = 2_500;

    private final RowSchema schema;
    private final Plan plan;
    /** Whether the table may have any of the rows already. */
    private final boolean repeats;

    private final Replay replay;
    private final Resumption resumption;
    private final Overtaking overtaking;
    private final long largestRow;
    private final Outcome.Builder outcome = new Outcome.Builder();
    private final Multiset<Action> requested = EnumMultiset.create(Action.class);
    private final SideThread writer;
    private Chunk filling = new Chunk(1);
    private @Nullable Future<Chunk> writing;
    private @Nullable Future<Outcome.Builder> head;
    private long position;

    /** The positions of the last row that was skipped, and of the last that is tried again among such rows. */
    private long skipped;

    private long retried;

    RowLoader(
            Database database,
            Plan plan,
            boolean repeats,
            Replay replay,
            Resumption resumption,
            Overtaking overtaking) {
        this.writer = new SideThread(database);
        this.schema = plan.columns().schema();
        this.plan = plan;
        this.repeats = repeats;
        this.replay = replay;
        this.resumption = resumption;
        this.overtaking = overtaking;
        this.largestRow = plan.columns().table().largestRow();
    }

    /** Returns false if a load that is not repeatable cannot go on from a failed run. */
    boolean add(Row row) throws SQLException, IOException {
        long weight = schema.weigh(row);
        if (!filling.hasRoomFor(weight, largestRow) || resumption.endsChunk(filling.size())) {
            // The rows of a failed run are looked up in the table as they come.
            endChunk(!replay.isAmongEarlierRows());
        }
        position++;
        filling.add(row, weight);
        boolean wasInError = replay.hasEarlierErrors() && replay.wasInError(RowFingerprint.of(schema, row));
        boolean earlier = replay.isAmongEarlierRows();
        if (plan.repeatable()) {
            long key = plan.columns().keyFingerprint(row);
            replay.follow(key);
            filling.addToDigest(plan.writer().keepsOnlyLastChanges() ? key : RowFingerprint.of(schema, row));
        } else if (!replay.follow(RowFingerprint.of(schema, row)) || (earlier && replay.hasForgottenErrors())) {
            return false;
        } else if (earlier && !wasInError) {
            outcome.count(Count.SKIPPED, 1);
            skipped = position;
            return true;
        } else if (earlier) {
            retried = position;
        }
        // A row that met another's key before would now overwrite it.
        boolean mayBeOwn = earlier && !wasInError && !replay.hasForgottenErrors();
        take(row, weight, plan.repeatable() && (mayBeOwn || repeats));
        if (position == HEAD_ROWS && !earlier) {
            writeHead();
        }
        return true;
    }

    boolean skippedLast() {
        return skipped == position;
    }

    private void take(Row row, long weight, boolean mayBeThere) {
        Action asked = null;
        try {
            row.requireWellFormed();
            asked = plan.request().apply(row);
            requested.add(asked);
            if (plan.allowed().contains(asked)) {
                filling.changes.add(
                        change(row, weight, asked == Action.INSERT && mayBeThere ? Action.REINSERT : asked));
            } else {
                outcome.decline(position, asked);
            }
        } catch (ValueException e) {
            filling.outcome.error(RowError.misfit(position, asked, e));
        }
    }

    private Change change(Row row, long weight, Action action) {
        Row values = plan.columns().convert(row, action);
        boolean updates = action == Action.UPDATE || action == Action.UPSERT;
        if (updates ? plan.updatesByKey() : action != Action.INSERT) {
            plan.columns().requireKey(values);
        }
        if (action != Action.DELETE && weight > largestRow / 4 && encodedBytes(row) > largestRow) {
            throw new ValueException("The row is larger than the " + largestRow + " bytes that the server takes");
        }
        return new Change(
                position, action, weight > HEAVY_BYTES ? values : plan.writer().ready(values));
    }

    private long encodedBytes(Row row) {
        long total = schema.weigh(row);
        for (int index = 0; index < schema.size(); index++) {
            total += row.get(index) instanceof String text ? Utf8.encodedLength(text) - text.length() : 0;
        }
        return total;
    }

    private void writeHead() {
        if (filling.first > 1
                || retried > 0
                || resumption.isSkipping()
                || !plan.writer().takesChunksInParts()) {
            return;
        }
        Plan.Write write = plan.writer().prepare(filling.takeUnsent());
        head = writer.begin(() -> {
            Outcome.Builder own = new Outcome.Builder();
            write.perform(own);
            return own;
        });
    }

    private void endChunk(boolean inBackground) throws SQLException, IOException {
        Chunk chunk = filling;
        filling = new Chunk(position + 1);
        Plan.Write write = plan.writer().prepare(chunk.takeUnsent());
        awaitWrite();
        if (head != null) {
            chunk.outcome.add(SideThread.result(head));
            head = null;
        }
        if (chunk.size() == 0) {
            return;
        }
        if (!plan.repeatable()) {
            if (chunk.changes.removeIf(change -> change.position() <= retried && isRefused(chunk, change))) {
                write = plan.writer().prepare(chunk.changes);
            }
        } else if (resumption.cameBefore(chunk.size(), chunk.digest())) {
            resumption.skip(
                    plan.writer(), chunk.changes, chunk.first, change -> isRefused(chunk, change), chunk.outcome);
            note(chunk);
            return;
        } else {
            resumption.end();
        }
        write(chunk, write, inBackground);
    }

    private void write(Chunk chunk, Plan.Write write, boolean inBackground) throws SQLException {
        if (inBackground) {
            writing = writer.begin(() -> written(chunk, write));
        } else {
            note(written(chunk, write));
        }
    }

    private static Chunk written(Chunk chunk, Plan.Write write) throws SQLException {
        write.perform(chunk.outcome);
        return chunk;
    }

    private void awaitWrite() throws SQLException, IOException {
        if (writing != null) {
            note(SideThread.result(writing));
            writing = null;
        }
    }

    /** Keeps what a run after this one needs to know of a chunk. */
    private void note(Chunk chunk) {
        if (plan.repeatable()) {
            resumption.note(chunk.changes, chunk.first, chunk.size(), chunk.digest(), chunk.outcome);
        }
        for (RowError error : chunk.outcome.errors()) {
            if (!plan.repeatable() || String.valueOf(error.sqlState()).startsWith("23")) {
                replay.noteError(RowFingerprint.of(schema, chunk.rowAt(error.position())));
            }
        }
        if (overtaking.hasErrors() || !chunk.outcome.errors().isEmpty()) {
            noteTurns(chunk);
        }
        outcome.add(chunk.outcome);
    }

    private boolean isRefused(Chunk chunk, Change change) {
        return overtaking.refuses(change, RowFingerprint.of(schema, chunk.rowAt(change.position())), chunk.outcome);
    }

    /** Goes through the chunk's errors and changes in their order. */
    private void noteTurns(Chunk chunk) {
        Map<Long, RowError> errors = Maps.uniqueIndex(chunk.outcome.errors(), RowError::position);
        Map<Long, Change> changed = Maps.uniqueIndex(chunk.changes, Change::position);
        for (long at = chunk.first; at < chunk.first + chunk.size(); at++) {
            Row row = chunk.rowAt(at);
            RowError error = errors.get(at);
            Change change = changed.get(at);
            if (error != null) {
                overtaking.noteError(place(row, error.operation()), RowFingerprint.of(schema, row));
            } else if (change != null) {
                overtaking.noteChange(place(row, change.action()));
            }
        }
    }

    private Overtaking.Place place(Row row, @Nullable Action action) {
        return new Overtaking.Place(
                plan.columns().keyFamily(row), !plan.repeatable() && (action == null || action == Action.INSERT));
    }

    Outcome finish() throws SQLException, IOException {
        endChunk(false);
        outcome.count(Count.RECEIVED, position);
        outcome.count(Count.REQUESTED_INSERTS, requested.count(Action.INSERT));
        outcome.count(Count.REQUESTED_UPDATES, requested.count(Action.UPDATE) + requested.count(Action.UPSERT));
        outcome.count(Count.REQUESTED_DELETES, requested.count(Action.DELETE));
        return outcome.build();
    }

    @Override
    public void close() throws SQLException {
        writer.close();
    }
}
