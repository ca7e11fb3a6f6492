package dev.nifimapping.language.aggregate;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.GroupExpression;
import dev.nifimapping.language.aggregate.AggregateCalls.Aggregate;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Feeds rows to the inner or only aggregate functions of an expression, and groups to the outer ones. */
record Grouping(List<Aggregate> calls, Expression expression) implements GroupExpression {
    /** What the expression around the aggregate functions is evaluated on. */
    record GroupRow(Row last, List<Accumulator> accumulators) implements Row {
        @Override
        public @Nullable Object get(int field) {
            return last.get(field);
        }
    }

    @Override
    public Field field(String name) {
        return expression.field(name);
    }

    @Override
    public boolean spansGroups() {
        return calls.stream().anyMatch(Aggregate::isOuter);
    }

    @Override
    public Row inputs(Row row, Context context) {
        return inputsOf(false, row, context);
    }

    @Override
    public Group newGroup() {
        Accumulator[] accumulators = new Accumulator[calls.size()];
        Arrays.setAll(accumulators, i -> calls.get(i).accumulator().get());
        return new Gathered(accumulators);
    }

    private Row inputsOf(boolean outer, Row row, Context context) {
        context.budget().renew();
        @Nullable Object[] inputs = new Object[calls.size()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = calls.get(i).isOuter() == outer ? calls.get(i).input().evaluate(row, context) : null;
        }
        return Row.of(inputs);
    }

    private final class Gathered implements Group {
        private final Accumulator[] accumulators;

        Gathered(Accumulator[] accumulators) {
            this.accumulators = accumulators;
        }

        @Override
        public void add(Row inputs, RowOperation operation) {
            for (int i = 0; i < accumulators.length; i++) {
                Object input = inputs.get(i);
                if (input != null && operation != RowOperation.REJECT) {
                    accumulators[i].add(input, operation == RowOperation.DELETE ? -1 : 1);
                }
            }
        }

        @Override
        public void addGroup(Group finished, Row lastRow, Context context) {
            add(inputsOf(true, ((Gathered) finished).with(lastRow), context), RowOperation.INSERT);
        }

        @Override
        public @Nullable Object result(Row lastRow, Context context) {
            return expression.evaluate(with(lastRow), context);
        }

        private GroupRow with(Row lastRow) {
            return new GroupRow(lastRow, Arrays.asList(accumulators));
        }
    }
}
