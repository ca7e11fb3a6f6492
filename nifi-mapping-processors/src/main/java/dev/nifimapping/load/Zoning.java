package dev.nifimapping.load;

import dev.nifimapping.row.Field;
import dev.nifimapping.sql.Column;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Takes the times of a field into a column, where one of the two holds instants. No zone is guessed.
 *
 * @param chosen the user's Time Zone
 */
record Zoning(Field field, Column column, @Nullable ZoneId chosen) {
    /** Any value that is no finite time is left for the column's type to judge. */
    Object apply(Object value) {
        Kind kind = column.type().kind();
        Object time = value instanceof String text && kind.hasDate() ? Values.timeOrText(text) : value;
        if (Values.infinity(time) != 0) {
            return time;
        }
        if (kind != Kind.INSTANT && column.zone() == null) {
            return time instanceof Instant instant ? withoutZone(instant) : time;
        }
        Object instant = switch (time) {
            case LocalDateTime local -> Values.instant(local, zone());
            case LocalDate date -> Values.instant(date.atStartOfDay(), zone());
            default -> time;
        };
        if (kind == Kind.INSTANT) {
            return instant;
        }
        if (column.cannotName(instant)) {
            throw new ValueException("the time is repeated in " + column.zone());
        }
        return column.field().shown(instant);
    }

    private Object withoutZone(Instant instant) {
        if (field.zone() != null || column.type().kind() != Kind.DATETIME) {
            return field.shown(instant);
        }
        if (chosen == null) {
            throw new ValueException("the value has a time zone and the column has none; set Time Zone");
        }
        return LocalDateTime.ofInstant(instant, chosen);
    }

    private ZoneId zone() {
        if (field.zone() != null) {
            return field.zone();
        }
        // Only a type in Target Fields makes a datetime of an instant, and it does so as an expression would.
        if (field.type().kind() == Kind.INSTANT) {
            return ZoneOffset.UTC;
        }
        if (chosen != null) {
            return chosen;
        }
        if (column.zone() == null || !field.isPlain()) {
            throw new ValueException("the column has a time zone and the value has none; set Time Zone");
        }
        return column.zone();
    }
}
