package dev.nifimapping.language;

import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.value.ValueType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It never changes, so threads and batches may share it. */
public interface Expression {
    ValueType type();

    /** A field for its values, which tells what is known of their zone. */
    Field field(String name);

    /** If it merely passes instants on as datetimes, the same with the instants as its values. Otherwise itself. */
    Expression keepingInstants();

    /**
     * The value for this row, of the class that {@link #type()} names. Where there are no rows, pass {@code Row.of()}.
     *
     * @throws ValueException for a row error; see {@link RaisedError#reasonFor}
     * @throws AbortException if ABORT is called
     */
    @Nullable
    Object evaluate(Row row, Context context);

    /** Whether a {@link Wanted#NUMBER} is true, that is, neither 0 nor NULL. */
    default boolean test(Row row, Context context) {
        return evaluate(row, context) instanceof Number number && !equal(number, 0);
    }

    /** A {@link Wanted#NUMBER} as an update strategy. Any value but 1, 2 and 3 is an insert, and so is NULL. */
    default RowOperation operation(Row row, Context context) {
        if (!(evaluate(row, context) instanceof Number code) || !equal(code, code.intValue())) {
            return RowOperation.INSERT;
        }
        return switch (code.intValue()) {
            case 1 -> RowOperation.UPDATE;
            case 2 -> RowOperation.DELETE;
            case 3 -> RowOperation.REJECT;
            default -> RowOperation.INSERT;
        };
    }

    private static boolean equal(Number number, int whole) {
        return number instanceof BigDecimal decimal
                ? decimal.compareTo(BigDecimal.valueOf(whole)) == 0
                : number.doubleValue() == whole;
    }
}
