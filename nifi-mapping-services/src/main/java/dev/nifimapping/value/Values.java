package dev.nifimapping.value;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** What every value can do, whatever its {@link Kind}. */
public final class Values {
    private Values() {}

    /** Text that {@link ValueType#fit} reads back to the same value, in any zone and locale. */
    public static String text(Object value) {
        return switch (value) {
            case BigDecimal decimal -> {
                NonFinite known = NonFinite.of(decimal);
                yield known == null ? decimal.toPlainString() : known.text();
            }
            case LocalDateTime time ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            default -> value.toString();
        };
    }

    /** The date, datetime or instant that a text spells, or else the text. */
    public static Object timeOrText(String text) {
        try {
            return TemporalText.parse(text, Kind.DATETIME);
        } catch (DateTimeException e) {
            return text;
        }
    }

    /** The time that a zone's clocks show at an instant. Infinity stays what it is. */
    public static LocalDateTime shown(Instant instant, ZoneId zone) {
        int infinity = infinity(instant);
        return infinity == 0
                ? LocalDateTime.ofInstant(instant, zone)
                : (LocalDateTime) infinite(Kind.DATETIME, infinity);
    }

    /** The one instant at which a zone's clocks show a time, or a {@link ValueException}. */
    public static Instant instant(LocalDateTime time, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new ValueException("the time is skipped or repeated in " + zone + ", so its instant is not known");
        }
        return time.toInstant(offsets.getFirst());
    }

    /** Orders two values of one kind. */
    @SuppressWarnings("unchecked") // Every kind but BINARY is comparable with itself.
    public static int compare(Object left, Object right) {
        return left instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) right)
                : ((Comparable<Object>) left).compareTo(right);
    }

    /** 1 for the date or time that stands for infinity, -1 for minus infinity, otherwise 0. */
    public static int infinity(Object value) {
        return switch (value) {
            case LocalDateTime time -> time.equals(LocalDateTime.MAX) ? 1 : time.equals(LocalDateTime.MIN) ? -1 : 0;
            case LocalDate date -> date.equals(LocalDate.MAX) ? 1 : date.equals(LocalDate.MIN) ? -1 : 0;
            case Instant instant -> instant.equals(Instant.MAX) ? 1 : instant.equals(Instant.MIN) ? -1 : 0;
            default -> 0;
        };
    }

    /** The inverse of {@link #infinity(Object)}. */
    public static Object infinite(Kind kind, int sign) {
        return switch (kind) {
            case DATE -> sign > 0 ? LocalDate.MAX : LocalDate.MIN;
            case DATETIME -> sign > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
            case INSTANT -> sign > 0 ? Instant.MAX : Instant.MIN;
            default -> throw new ValueException("infinity does not fit " + ValueType.of(kind));
        };
    }
}
