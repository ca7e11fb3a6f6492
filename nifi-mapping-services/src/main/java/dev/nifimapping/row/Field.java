package dev.nifimapping.row;

import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueType;
import dev.nifimapping.value.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A named, nullable value of every row.
 *
 * @param sourceType the database's own name for the type, if the field is a column as it was read; see also
 *     {@link #asPlain} and {@link #isFromClock}
 * @param zone the one in which its times are shown, if they stand for instants: that of the session which read them, or
 *     of the clock which gave them
 */
public record Field(
        String name,
        ValueType type,
        @Nullable String sourceType,
        @Nullable ZoneId zone) {
    public static final String CLOCK = "clock";

    public Field(String name, ValueType type) {
        this(name, type, null);
    }

    public Field(String name, ValueType type, @Nullable String sourceType) {
        this(name, type, sourceType, null);
    }

    public Field named(String other) {
        return new Field(other, type, sourceType, zone);
    }

    /** Whether it is known not to hold an instant, nor anything that was made of one. */
    public boolean isPlain() {
        return sourceType != null && zone == null && type.kind() != Kind.INSTANT;
    }

    /** Whether it is SYSDATE or the like, whose precision is only that of the clock. */
    public boolean isFromClock() {
        return CLOCK.equals(sourceType);
    }

    /** For a field of a file, or one that is computed from plain fields alone. */
    public Field asPlain() {
        return sourceType == null ? new Field(name, type, "plain", zone) : this;
    }

    /** The field as expressions and columns without a zone see it. */
    public Field asShown() {
        return zone != null && type.kind() == Kind.INSTANT
                ? new Field(name, new ValueType(Kind.DATETIME, 0, type.scale()), sourceType, zone)
                : this;
    }

    /** A value as {@link #asShown} holds it. */
    public Object shown(Object value) {
        return zone != null && value instanceof Instant instant && Values.infinity(instant) == 0
                ? LocalDateTime.ofInstant(instant, zone)
                : value;
    }

    /** A value that is to fill another field or be compared with it: shown in that one's zone, or else in this one's. */
    public Object shownTo(Field other, Object value) {
        return other.type.kind() == Kind.INSTANT ? value : shown(other.shown(value));
    }
}
