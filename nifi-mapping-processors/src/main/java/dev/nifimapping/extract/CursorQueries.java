package dev.nifimapping.extract;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.HiddenInstants;
import dev.nifimapping.sql.Query;
import dev.nifimapping.sql.QueryRows;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.NonFinite;
import dev.nifimapping.value.ValueType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries that an incremental source asks. */
final class CursorQueries {
    private final Cursor cursor;
    private final String name;
    private final String select;
    private final String order;

    CursorQueries(Database database, Cursor cursor, List<Column> selected, List<String> tieBreakers) {
        this.cursor = cursor;
        this.name = database.quote(cursor.column().name());
        this.select = selected.stream()
                .map(column -> database.quote(column.name()))
                .collect(joining(", ", "SELECT ", HiddenInstants.after(selected) + " FROM " + cursor.from()));
        this.order = Stream.concat(Stream.of(name), tieBreakers.stream().map(database::quote))
                .distinct()
                .collect(joining(", ", " ORDER BY ", ""));
    }

    /** The highest cursor that is not ahead of the clock. */
    @Nullable
    Object highest(Database database, @Nullable Object clock) throws SQLException {
        Terms terms = new Terms();
        return highest(database, terms.query(cursor.from() + " WHERE " + terms.compare("<=", clock)));
    }

    /** The cursor of the nth row above the watermark, or of the last if there are fewer. */
    @Nullable
    Object nth(Database database, long n, @Nullable Object watermark, Object bound) throws SQLException {
        Terms terms = new Terms();
        return highest(
                database,
                terms.query("(SELECT " + name + ", ROW_NUMBER() OVER (ORDER BY " + name + ") AS mapping_place FROM "
                        + cursor.from() + " WHERE " + terms.compare(">", watermark) + " AND "
                        + terms.compare("<=", bound) + ") numbered WHERE mapping_place <= " + n));
    }

    private @Nullable Object highest(Database database, Query from) throws SQLException {
        Column column = cursor.column();
        Object highest = highest(database, "", from);
        checkArgument(
                NonFinite.of(highest) == null,
                "The highest value of the Cursor Column %s is NaN or infinite, which no watermark can follow. Mend its row,"
                        + " or leave it out with a Source Filter",
                cursor.label());
        if (highest instanceof LocalDateTime shown && column.zone() != null && cursor.kind() == Kind.INSTANT) {
            // No index serves the instants, so they are asked for only if the time stands for two.
            highest = column.cannotName(shown)
                    ? highest(database, HiddenInstants.item("MAX(" + column.selector() + ")", 0), from)
                    : shown.atZone(column.zone()).toInstant();
        }
        return highest == null ? null : ValueType.of(cursor.kind()).fit(highest);
    }

    private @Nullable Object highest(Database database, String instant, Query from) throws SQLException {
        Query query = new Query("SELECT MAX(" + name + ")" + instant + " FROM " + from.sql(), from.parameters());
        try (QueryRows rows = QueryRows.few(database, query)) {
            Row row = rows.next();
            return row == null ? null : row.get(0);
        }
    }

    /** Leaves out the cursors up to the one that has been read, and NULL if that has. */
    Query rowsIn(Window window, @Nullable Object read, boolean nullsRead) {
        Terms terms = new Terms();
        String lower = read == null ? terms.compare(">=", window.lowest()) : terms.compare(">", read);
        List<String> ranges = new ArrayList<>(List.of("1 = 0"));
        if (window.bound() != null) {
            ranges.set(0, terms.compare("<=", window.bound()));
        }
        if (window.clock() != null) {
            ranges.add(terms.compare(">", window.clock()));
        }
        if (window.aheadFrom() != null) {
            ranges.add(terms.compare(">=", window.aheadFrom()));
        }
        return terms.query(select + " WHERE " + lower + " AND (" + String.join(" OR ", ranges) + ")"
                + (cursor.nullable() && !nullsRead ? " OR " + name + " IS NULL" : "") + order);
    }

    /** All that any window from this cursor could hold, in no order. */
    Query rowsFrom(@Nullable Object lowest) {
        Terms terms = new Terms();
        return terms.query(select + " WHERE " + terms.compare(">=", lowest)
                + (cursor.nullable() ? " OR " + name + " IS NULL" : ""));
    }

    Query rowsBetween(@Nullable Object from, @Nullable Object until, @Nullable Object watermark) {
        Terms terms = new Terms();
        return terms.query(select + " WHERE " + terms.compare(">=", from) + " AND " + terms.compare("<", until)
                + " AND " + terms.compare("<=", watermark) + order);
    }

    /** The comparisons of one query, to be made in the order of its text. */
    private final class Terms {
        private final List<Query.Parameter> parameters = new ArrayList<>();

        /** No value is no limit. */
        String compare(String operator, @Nullable Object value) {
            if (value == null) {
                return "1 = 1";
            }
            if (value instanceof Instant instant && cursor.column().cannotName(instant)) {
                return cursor.column().selector() + " " + operator + " "
                        + BigDecimal.valueOf(ChronoUnit.MICROS.between(Instant.EPOCH, instant), ValueType.MICROS);
            }
            parameters.add(new Query.Parameter(cursor.column().mapping(), value));
            // An index would take a repeated time for one of its instants.
            String compared = cursor.column().cannotName(value) ? "CAST(" + name + " AS DATETIME(6))" : name;
            return compared + " " + operator + " ?";
        }

        Query query(String sql) {
            return new Query(sql, parameters);
        }
    }
}
