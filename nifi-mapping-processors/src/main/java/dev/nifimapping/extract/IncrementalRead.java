package dev.nifimapping.extract;

import static dev.nifimapping.extract.NextPosition.text;
import static dev.nifimapping.extract.Window.isAbove;

import dev.nifimapping.extract.Position.Group;
import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.QueryRows;
import dev.nifimapping.sql.UnreadableRow;
import dev.nifimapping.value.Values;
import java.io.IOException;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the rows that have changed since a position. */
public final class IncrementalRead {
    private static final int MOST_TIE_BREAKERS = 8;

    private final SourceConnection connection;
    private final Cursor cursor;
    private final CursorRows rows;
    private final CursorQueries queries;
    private final CursorClock clock;

    /** The position after the read, and why it sent a group of rows again, if it did. */
    public record Result(Position position, @Nullable Repeat repeat) {}

    public enum Repeat {
        LARGE_GROUP_CHANGED,
        COLUMN_GONE
    }

    /**
     * How far a read goes.
     *
     * @param mostRows 0 for no limit; the ties of the last row go with it
     */
    public record Reach(@Nullable Overlap overlap, long mostRows) {}

    /** The key may be empty. The zone is that of a cursor without one; null means the session's. */
    public IncrementalRead(
            SourceConnection connection, Cursor cursor, CursorRows rows, List<String> key, @Nullable ZoneId zone) {
        this.connection = connection;
        this.cursor = cursor;
        this.rows = rows;
        this.queries = new CursorQueries(
                connection.database(), cursor, rows.fetched(), key.isEmpty() ? tieBreakers(rows) : key);
        this.clock = new CursorClock(cursor.kind(), zone);
    }

    /** What puts rows with one cursor in the same order in every run, so that a target with no key can resume. */
    private static List<String> tieBreakers(CursorRows rows) {
        return rows.likeness().columns().stream()
                .filter(column -> column.type().kind().isExactNumber()
                        || column.type().kind().hasDate())
                .map(Column::name)
                .limit(MOST_TIE_BREAKERS)
                .toList();
    }

    /** Whether a read from the position is sure to take one pass and to repeat no row. */
    public boolean isStraight(Position from) {
        return from.sent().isEmpty()
                || (rows.likeness().earlier(from.likeness()).isPresent()
                        && from.sent().values().stream().allMatch(group -> group.fingerprints() != null));
    }

    public Result read(
            Position from,
            Reach reach,
            Horizon horizon,
            Horizon.Watch watch,
            Function<Position, String> marks,
            RowSink sink)
            throws SQLException, IOException {
        Database database = connection.database();
        Object watermark = cursor.parse(from.watermark());
        Object highest = highest();
        database.rollback();
        Object bound = horizon.advance(watermark, highest, watch);
        if (reach.mostRows > 0 && bound != null && isAbove(bound, watermark)) {
            // Rows that were sent early do not count, or a poll could find only those and never get further.
            SentRows early = from.sent().get(Group.AHEAD);
            bound = queries.nth(database, reach.mostRows + (early == null ? 0 : early.rows()), watermark, bound);
        }
        Optional<Likeness> earlier = rows.likeness().earlier(from.likeness());
        Map<Group, SentRows> sent = new HashMap<>(earlier.isPresent() ? from.sent() : Map.of());
        while (true) {
            Window window = Window.of(cursor, from, bound, latest(connection.database()));
            Sieve sieve = new Sieve(earlier.orElse(rows.likeness()), window, sent);
            NextPosition next = new NextPosition(rows.likeness(), window, reach.overlap);
            pass(from, window, sieve, next, marks, sink);
            // A large group that changed is forgotten, so that the next pass sends all of it.
            if (!sent.keySet().removeAll(sieve.changedGroups())) {
                boolean doubtful = isAbove(cursor.parse(from.doubtfulUntil()), window.bound());
                Repeat repeat = earlier.isPresent() ? Repeat.LARGE_GROUP_CHANGED : Repeat.COLUMN_GONE;
                return new Result(
                        next.build(from.source()).withDoubtUntil(doubtful ? from.doubtfulUntil() : null),
                        sent.size() < from.sent().size() ? repeat : null);
            }
        }
    }

    private void pass(
            Position from,
            Window window,
            Sieve sieve,
            NextPosition next,
            Function<Position, String> marks,
            RowSink sink)
            throws SQLException, IOException {
        // Reading as far back as the rows that were sent early also brings some whose turn has not come.
        boolean defers = sieve.remembersEachOf(Group.AHEAD);
        // A checkpoint keeps groups of the start, which must be known by the same columns as its own.
        boolean stops = isStraight(from)
                && (from.sent().isEmpty()
                        || from.likeness().equals(rows.likeness().codes()));
        ResumingRows.Consumer consumer = new ResumingRows.Consumer() {
            @Override
            public void beginTie(Object value, int tied, boolean nullsRead) throws IOException {
                if (stops && next.canStopBefore(value)) {
                    sink.checkpoint(tied, () -> marks.apply(next.before(value, from, nullsRead)));
                }
            }

            @Override
            public void accept(Row row) throws IOException {
                Object value = rows.cursor(row);
                if (!sieve.isNew(row, value)) {
                    next.add(row, value);
                } else if (!(defers && window.waits(value))) {
                    next.add(row, value);
                    sink.add(rows.fields(row));
                }
            }
        };
        sink.begin(rows.schema());
        new ResumingRows(
                        connection,
                        (database, checkpoint, nullsRead) -> queries.rowsIn(
                                checkpoint == null && !nullsRead ? window : window.withClock(latest(database)),
                                checkpoint,
                                nullsRead),
                        rows.cursorIndex(),
                        consumer)
                .read();
    }

    /** Sends again the rows of a range, as far as the position has come. An end that is null is open. */
    public void backfill(Position position, @Nullable Object from, @Nullable Object until, RowSink sink)
            throws SQLException, IOException {
        Window window = Window.of(cursor, position, null, null);
        Sieve sieve = new Sieve(
                rows.likeness().earlier(position.likeness()).orElse(rows.likeness()), window, position.sent());
        sink.begin(rows.schema());
        try (ReadAhead found =
                new ReadAhead(connection.database(), queries.rowsBetween(from, until, window.watermark()))) {
            for (Row row = found.next(); row != null; row = found.next()) {
                Object value = rows.cursor(row);
                boolean leftToNextRun =
                        window.lowest() != null && !isAbove(window.lowest(), value) && sieve.isNew(row, value);
                if (UnreadableRow.lacks(row, cursor.column()) || (value != null && !leftToNextRun)) {
                    sink.add(rows.fields(row));
                }
            }
        }
    }

    /** The position, noting that any row there is now may have been loaded. */
    public Position inDoubt(Position position) throws SQLException {
        Object highest = highest();
        return isAbove(highest, cursor.parse(position.doubtfulUntil()))
                ? position.withDoubtUntil(text(highest))
                : position;
    }

    /** How old the watermark is, in words, if it is a time. */
    public Optional<String> age(Position position) throws SQLException {
        Object watermark = cursor.parse(position.watermark());
        return watermark == null || !cursor.kind().hasDate() || Values.infinity(watermark) != 0
                ? Optional.empty()
                : Optional.of(clock.age(connection.database().dialect(), watermark));
    }

    /** Has the database check the query that a first run would make. */
    public void check() throws SQLException {
        QueryRows.describe(connection.database(), queries.rowsBetween(null, null, null));
    }

    private @Nullable Object highest() throws SQLException {
        Database database = connection.database();
        return queries.highest(database, clock.earliest(database.dialect()));
    }

    /** Also lets the next query see the present. */
    private @Nullable Object latest(Database database) throws SQLException {
        Object latest = clock.latest(database.dialect());
        database.rollback();
        return latest;
    }
}
