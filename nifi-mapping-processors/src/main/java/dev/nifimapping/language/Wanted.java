package dev.nifimapping.language;

import dev.nifimapping.row.Field;
import dev.nifimapping.value.ValueType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What the caller needs an expression to give. */
public sealed interface Wanted {
    /** Whatever it gives; {@link Expression#type()} tells. */
    Wanted ANY = new Any();

    /** A number, as for a condition or an update strategy. */
    Wanted NUMBER = new Numeric();

    /**
     * A value converted as it is on entering a port or variable of this type: fractions are rounded, and overflow and
     * text that does not fit are row errors.
     */
    static Wanted port(ValueType type) {
        return new Port(type, null);
    }

    /** As {@link #port}, to stand among the values of this field, whose times may be shown in a zone. */
    static Wanted valueOf(Field field) {
        return new Port(field.type(), field.zone());
    }

    record Any() implements Wanted {}

    record Numeric() implements Wanted {}

    record Port(ValueType type, @Nullable ZoneId zone) implements Wanted {}
}
