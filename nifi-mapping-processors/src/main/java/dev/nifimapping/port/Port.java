package dev.nifimapping.port;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.Position;
import dev.nifimapping.language.RaisedError;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.Wanted;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a list of ports.
 *
 * @param formula for an input port, and an output port that has none written, the field of that name
 * @param fallback the default value
 */
record Port(
        Role role,
        Position position,
        String name,
        @Nullable ValueType type,
        Formula formula,
        @Nullable Formula fallback) {
    enum Role {
        INPUT,
        VARIABLE,
        OUTPUT
    }

    Wanted wanted() {
        return type == null ? Wanted.ANY : Wanted.port(type);
    }

    /** A default value is a constant: it reads no field and sets no variable. */
    static Scope constantsOf(Scope scope) {
        return new Scope(
                scope.declarations(), Set.of(), scope.highPrecision(), scope.dateFormat(), Map.of(), scope.runZone());
    }

    @Nullable
    Expression compileFallback(Scope scope, Field field) {
        return fallback == null
                ? null
                : fallback.parsed().compile(constantsOf(scope), RowSchema.of(), Wanted.valueOf(field));
    }

    /** What is still known of a field's zone, now that the default value may stand in it. */
    static Field withFallback(Field field, @Nullable Expression compiledFallback) {
        if (compiledFallback == null || field.type().kind() == Kind.INSTANT) {
            return field;
        }
        Field other = compiledFallback.field(field.name());
        return other.isPlain() || (other.zone() != null && other.zone().equals(field.zone()))
                ? field
                : new Field(field.name(), field.type());
    }

    ValueException named(ValueException error) {
        return error instanceof RaisedError ? error : new ValueException(name + ": " + error.getMessage());
    }

    /** The default value in place of an error. Without one, the row is in error, and the reason names the port. */
    @Nullable
    Object recover(ValueException error, @Nullable Expression compiledFallback, Context context) {
        if (compiledFallback == null) {
            throw named(error);
        }
        try {
            return compiledFallback.evaluate(Row.of(), context);
        } catch (RaisedError raised) {
            throw new RaisedError(position, raised.text() + " (" + name + ": " + RaisedError.reasonFor(error) + ")");
        }
    }
}
