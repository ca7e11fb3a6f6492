package dev.nifimapping.extract;

import dev.nifimapping.extract.Position.Group;
import dev.nifimapping.row.Row;
import dev.nifimapping.value.Values;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the position after a run from every row of its window, in cursor order. */
final class NextPosition {
    private final Likeness likeness;
    private final Window window;
    private final SentRows.Builder tied = new SentRows.Builder();
    private final SentRows.Builder unset = new SentRows.Builder();
    private final SentRows.Builder ahead = new SentRows.Builder();
    private final @Nullable Object tiedFrom;
    private @Nullable Object watermark;
    private @Nullable Object aheadFrom;
    /** Fingerprinted only if it turns out to be at the watermark, which few rows are. */
    private @Nullable Row latest;

    NextPosition(Likeness likeness, Window window, @Nullable Overlap overlap) {
        this.likeness = likeness;
        this.window = window;
        // An overlap never reaches back past what is remembered, or those rows would look new.
        Object below = overlap == null || window.bound() == null ? null : overlap.below(window.bound());
        this.tiedFrom = below == null || Window.isAbove(below, window.lowest()) ? below : window.lowest();
        this.watermark = tiedFrom == null ? window.watermark() : window.bound();
    }

    void add(Row row, @Nullable Object cursor) {
        if (cursor == null) {
            unset.add(likeness.fingerprint(row));
        } else if (!window.isSettled(cursor)) {
            aheadFrom = aheadFrom == null ? cursor : aheadFrom;
            ahead.add(likeness.fingerprint(row));
        } else if (tiedFrom != null) {
            if (!Window.isAbove(tiedFrom, cursor)) {
                tied.add(likeness.fingerprint(row));
            }
        } else {
            follow(row, cursor);
        }
    }

    private void follow(Row row, Object cursor) {
        int direction = watermark == null ? 1 : Values.compare(cursor, watermark);
        if (direction > 0) {
            tied.clear();
            watermark = cursor;
            latest = row;
        } else if (direction == 0) {
            rememberLatest();
            latest = row;
        }
    }

    /** Whether the rows before this cursor are past doubt, and none from it on is remembered or is to be. */
    boolean canStopBefore(Object cursor) {
        return window.isSettled(cursor)
                && window.earlierGroup(cursor) == null
                && (tiedFrom == null || !Window.isAbove(cursor, tiedFrom));
    }

    /** The position of a read that stops before this cursor. */
    Position before(Object cursor, Position from, boolean nullsRead) {
        Map<Group, SentRows> sent = new HashMap<>(from.sent());
        sent.remove(Group.TIED);
        if (nullsRead) {
            sent.put(Group.UNSET, unset.build());
        }
        return new Position(from.source(), text(cursor), null, from.aheadFrom(), null, likeness.codes(), sent);
    }

    Position build(String source) {
        rememberLatest();
        Map<Group, SentRows> sent =
                new EnumMap<>(Map.of(Group.TIED, tied.build(), Group.UNSET, unset.build(), Group.AHEAD, ahead.build()));
        sent.values().removeIf(group -> group.rows() == 0);
        return new Position(source, text(watermark), text(tiedFrom), text(aheadFrom), null, likeness.codes(), sent);
    }

    private void rememberLatest() {
        if (latest != null) {
            tied.add(likeness.fingerprint(latest));
            latest = null;
        }
    }

    static @Nullable String text(@Nullable Object cursor) {
        return cursor == null ? null : Values.text(cursor);
    }
}
