package dev.nifimapping.load;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.Feature;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.Wanted;
import dev.nifimapping.language.compiler.ParsedExpression;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.Column;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import dev.nifimapping.variable.Declarations;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How values get their columns' types: exactly, except that a declared type first takes them as a port does.
 *
 * @param declared by the column's name as it was written
 */
public record Fitting(
        Map<String, ValueType> declared, @Nullable ZoneId zone) {
    private static final Pattern DECLARATION = Pattern.compile("(.+?)\\s+([^\\s(]+(?:\\s*\\([^)]*\\))?)");

    /** Reads a column and its type from each line, such as {@code amount decimal(12,2)}. */
    public static Fitting parse(String declarations, @Nullable ZoneId zone) {
        Map<String, ValueType> declared = new LinkedHashMap<>();
        declarations.lines().map(String::strip).filter(line -> !line.isEmpty()).forEach(line -> {
            Matcher parts = DECLARATION.matcher(line);
            checkArgument(parts.matches(), "'%s' is not a column and a type, such as: amount decimal(12,2)", line);
            declared.put(parts.group(1), ValueType.parse(parts.group(2)));
        });
        return new Fitting(declared, zone);
    }

    /** Converts values that are not NULL, or throws a {@link ValueException}. */
    UnaryOperator<Object> converter(Field field, @Nullable ValueType given, Column column, Context context) {
        ValueType declaredType = given == null ? forClock(field, column.type()) : given;
        Zoning zoning = new Zoning(field, column, zone);
        UnaryOperator<Object> bits = Bits.converter(field, column);
        if (declaredType == null) {
            return value -> fit(bits.apply(value), zoning);
        }

        Expression port;
        try {
            port = ParsedExpression.parse("v")
                    .compile(
                            Scope.of(Declarations.NONE).allowing(Feature.FIELDS),
                            RowSchema.of(field.named("v")),
                            Wanted.port(declaredType));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The field " + field.name() + " is " + field.type() + ", so its target field cannot be "
                            + declaredType,
                    e);
        }
        return value -> fit(bits.apply(Objects.requireNonNull(port.evaluate(Row.of(value), context))), zoning);
    }

    /** A clock's time is cut to its column's precision, as the database's own would be. */
    private static @Nullable ValueType forClock(Field field, ValueType column) {
        if (!field.isFromClock() || !column.kind().hasDate() || field.type().kind() == Kind.DATE) {
            return null;
        }
        return column.kind() == Kind.DATE ? column : new ValueType(field.type().kind(), 0, column.scale());
    }

    private static Object fit(Object value, Zoning zoning) {
        Column column = zoning.column();
        if (value instanceof String && column.type().kind() == Kind.BINARY) {
            throw new ValueException("the value is text, and the column is binary");
        }
        return column.mapping().fit(zoning.apply(value));
    }

    /** A time that the user wrote, in the column's type. */
    public Object time(LocalDateTime time, Column column) {
        Field written = new Field(column.name(), ValueType.of(Kind.DATETIME)).asPlain();
        return column.type().fit(new Zoning(written, column, zone).apply(time));
    }
}
