package dev.nifimapping.load;

import static java.util.stream.Collectors.toCollection;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.transform.Condition;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each row asks of a table.
 *
 * @param everyRow what all rows are treated as, or null if they are data driven
 * @param condition flags rows in place of the flags that they came with
 * @param updates what an update stands for: itself, an insert or an upsert
 * @param allowed what is carried out
 */
public record Strategy(@Nullable Action everyRow, @Nullable Condition condition, Action updates, Set<Action> allowed) {
    public boolean mayUpdate() {
        return everyRow != Action.INSERT && everyRow != Action.DELETE;
    }

    /** Which of insert, update and delete its rows can lead to. */
    Set<Action> statements() {
        return (everyRow == null ? Stream.of(Action.INSERT, Action.UPDATE, Action.DELETE) : Stream.of(everyRow))
                .map(action -> possible(action == Action.UPDATE ? updates : action))
                .filter(allowed::contains)
                .flatMap(action -> action.upserts() ? Stream.of(Action.INSERT, Action.UPDATE) : Stream.of(action))
                .collect(toCollection(HashSet::new));
    }

    Function<Row, Action> requests(RowSchema schema, Context context) {
        if (everyRow != null) {
            Action action = possible(everyRow == Action.UPDATE ? updates : everyRow);
            return row -> action;
        }
        Function<Row, RowOperation> flag = flags(schema, context);
        int written = condition == null ? schema.indexOf(RowOperation.FIELD.name()) : -1;
        return row -> possible(
                switch (flag.apply(row)) {
                    case INSERT -> Action.INSERT;
                    case UPDATE -> written >= 0 && isUpsert(row.get(written)) ? Action.UPSERT : updates;
                    case DELETE -> Action.DELETE;
                    case REJECT -> Action.REJECT;
                });
    }

    private Function<Row, RowOperation> flags(RowSchema schema, Context context) {
        if (condition == null) {
            return RowOperation.readerFor(schema);
        }
        Expression expression = condition.compile(schema);
        return row -> expression.operation(row, context);
    }

    /** An upsert that was rejected keeps that flag, so it can be fed back in. */
    private static boolean isUpsert(@Nullable Object flag) {
        return flag instanceof String text && text.equalsIgnoreCase(Action.UPSERT.name());
    }

    private Action possible(Action action) {
        return action == Action.UPSERT && !allowed.contains(Action.INSERT) ? Action.UPDATE : action;
    }
}
