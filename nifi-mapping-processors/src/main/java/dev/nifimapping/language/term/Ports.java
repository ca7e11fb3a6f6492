package dev.nifimapping.language.term;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import com.google.common.math.IntMath;
import dev.nifimapping.language.Position;
import dev.nifimapping.language.Scope;
import dev.nifimapping.row.Field;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.NonFinite;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import dev.nifimapping.value.Values;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Where values enter and leave the language: fields, variables and ports, which have a {@link ValueType}. */
public final class Ports {
    private static final ValueType DOUBLE = ValueType.of(Kind.DOUBLE);

    private Ports() {}

    /** A term for the values of this field that the source gives. */
    public static Term read(Position position, Field field, Evaluator source, Scope scope) {
        Term term = read(position, field.type(), source, scope);
        ZoneId zone = field.zone();
        if (zone == null || term.sort() != Sort.DATE) {
            return term;
        }
        Term instants = Zoned.instantsOf(term);
        return instants == null
                ? term.with(new Zoned(zone, null, field.isFromClock()))
                : Zoned.showing(instants, zone, field.isFromClock());
    }

    /** A term for the values of this type that the source gives. */
    public static Term read(Position position, ValueType type, Evaluator source, Scope scope) {
        Type seen = Type.of(type, scope.highPrecision());
        Term term = new Term(position, seen, source);
        return switch (type.kind()) {
            case BOOLEAN -> term.map(seen, truth -> Numbers.truth((Boolean) truth));
            case REAL -> term.map(seen, DOUBLE::fit);
            case DECIMAL ->
                term.map(
                        seen,
                        scope.highPrecision()
                                ? NonFinite::refuse
                                : number -> Numbers.toDouble(NonFinite.refuse(number)));
            case DATE, TIME -> term.map(seen, Ports::toDateTime);
            case INSTANT -> Zoned.showing(term, ZoneOffset.UTC, false);
            default -> term;
        };
    }

    private static Object toDateTime(Object value) {
        int infinity = Values.infinity(value);
        if (infinity != 0) {
            return Values.infinite(Kind.DATETIME, infinity);
        }
        return value instanceof LocalDate date ? date.atStartOfDay() : ((LocalTime) value).atDate(LocalDate.EPOCH);
    }

    /** Gives the term's values as a port of this type holds them, or a mistake if none could be converted. */
    public static Evaluator write(Term term, ValueType port, Scope scope) {
        return write(term, port, null, scope);
    }

    /** As above, for a port whose times may be shown in a zone. */
    public static Evaluator write(Term term, ValueType port, @Nullable ZoneId zone, Scope scope) {
        Type type = Type.of(port, true);
        if (type.sort() == Sort.STRING) {
            Term text = term.sort() == Sort.BINARY ? term.map(type, bytes -> utf8((byte[]) bytes)) : term.asText(scope);
            return text.map(type, port::fit).evaluator();
        }
        if (term.sort() != Sort.STRING || type.sort() == Sort.BINARY) {
            term.require(type.sort(), "to fit " + port + ", the value");
        }
        return switch (type.sort()) {
            case DATE ->
                port.kind() == Kind.INSTANT
                        ? writeInstant(term, port, zone, scope)
                        : writeDate(Zoned.shownIn(term, zone), port, ZoneOffset.UTC, scope);
            case BINARY -> term.map(type, port::fit).evaluator();
            default -> term.map(type, value -> port.fit(round(value, port))).evaluator();
        };
    }

    public static String utf8(byte[] bytes) {
        if (!Utf8.isWellFormed(bytes)) {
            throw new ValueException("the binary value is not text in UTF-8");
        }
        return new String(bytes, UTF_8);
    }

    private static Object round(Object value, ValueType port) {
        if (port.kind() == Kind.BOOLEAN) {
            return value instanceof String ? value : Numbers.isTrue(value);
        }
        Object number = value instanceof String ? ValueType.of(Kind.DECIMAL).fit(value) : value;
        return switch (port.kind()) {
            case DECIMAL ->
                port.precision() == 0
                        ? Numbers.toDecimal(number)
                        : Numbers.toDecimal(number).setScale(port.scale(), RoundingMode.HALF_UP);
            case DOUBLE -> Numbers.toDouble(number);
            case REAL -> (float) Numbers.finite(((Number) number).floatValue());
            default -> Numbers.toLong(number, RoundingMode.HALF_UP);
        };
    }

    private static Evaluator writeInstant(Term term, ValueType port, @Nullable ZoneId zone, Scope scope) {
        return Zoned.instantsOf(term) == null
                ? writeDate(
                        term,
                        port,
                        requireNonNullElse(Zoned.zoneOf(term), requireNonNullElse(zone, ZoneOffset.UTC)),
                        scope)
                : writeDate(Zoned.shownIn(term, ZoneOffset.UTC), port, ZoneOffset.UTC, scope);
    }

    /** With only so many digits of a second. */
    static LocalDateTime cut(LocalDateTime time, int scale) {
        int unit = IntMath.pow(10, ValueType.NANOS - scale);
        return Values.infinity(time) != 0 ? time : time.minusNanos(time.get(ChronoField.NANO_OF_SECOND) % unit);
    }

    private static Evaluator writeDate(Term term, ValueType port, ZoneId zone, Scope scope) {
        Evaluator source = term.evaluator();
        return (row, context) -> {
            Object value = source.evaluate(row, context);
            if (value instanceof String text) {
                value = scope.dateFormat()
                        .readWithOptionalTime(text, context.runStart().getYear());
                if (value == null) {
                    // ISO text cannot be mistaken for another date.
                    return port.fit(text);
                }
            }
            if (!(value instanceof LocalDateTime time)) {
                return null;
            }
            if (Values.infinity(time) != 0) {
                return port.fit(time);
            }
            LocalDateTime cut = cut(time, port.scale());
            return switch (port.kind()) {
                case DATE -> cut.toLocalDate();
                case TIME -> cut.toLocalTime();
                case INSTANT -> Values.instant(cut, zone);
                default -> cut;
            };
        };
    }
}
