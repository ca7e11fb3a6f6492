package dev.nifimapping.port;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.GroupExpression;
import dev.nifimapping.language.Scope;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.spill.SortedRows;
import dev.nifimapping.transform.Outputs;
import dev.nifimapping.transform.Projection;
import dev.nifimapping.value.ValueException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An aggregator's ports compiled for one schema. It gives the group-by fields, then the ports. */
final class GroupPlan {
    private static final Set<String> GROWING = Set.of("MEDIAN", "PERCENTILE");
    private static final long BYTES_PER_PORT = 128;

    private final RowSchema input;
    private final Function<Row, RowOperation> flag;
    private final int[] keys;
    private final int[] needed;
    private final List<Computed> computed = new ArrayList<>();
    private final boolean spansGroups;
    private final RowSchema output;

    private record Computed(
            Port port, GroupExpression expression, @Nullable Expression fallback) {}

    GroupPlan(List<Port> ports, List<String> groupBy, Scope scope, RowSchema input) {
        this.input = input;
        this.flag = RowOperation.readerFor(input);
        this.keys = groupBy.stream()
                .mapToInt(name -> Projection.indexOf(input, name))
                .toArray();
        this.needed = IntStream.range(0, input.size())
                .filter(index -> isNeeded(input.field(index).name(), ports, groupBy))
                .toArray();
        List<Field> fields = new ArrayList<>();
        for (Port port : ports) {
            GroupExpression expression = port.formula().parsed().compileForGroups(scope, input, port.wanted());
            Field field = expression.field(port.name());
            Expression fallback = port.compileFallback(scope, field);
            computed.add(new Computed(port, expression, fallback));
            fields.add(Port.withFallback(field, fallback));
        }
        this.spansGroups = computed.stream().anyMatch(port -> port.expression.spansGroups());
        checkArgument(
                computed.stream().allMatch(port -> port.expression.spansGroups() == spansGroups),
                "Nested aggregate functions give one row for all groups, so every port must have them; use two MappingAggregators");
        if (!spansGroups) {
            fields.addAll(0, Arrays.stream(keys).mapToObj(input::field).toList());
        }
        this.output = new RowSchema(fields);
    }

    private static boolean isNeeded(String field, List<Port> ports, List<String> groupBy) {
        return field.equalsIgnoreCase(RowOperation.FIELD.name())
                || groupBy.stream().anyMatch(field::equalsIgnoreCase)
                || ports.stream()
                        .anyMatch(port -> port.formula().uses().fields().contains(field));
    }

    RowSchema input() {
        return input;
    }

    RowSchema output() {
        return output;
    }

    Comparator<Row> order() {
        return SortedRows.by(keys);
    }

    /** Whether a group takes more memory with more rows. */
    boolean groupsGrow() {
        return computed.stream()
                .anyMatch(
                        port -> !Collections.disjoint(port.port.formula().uses().functions(), GROWING));
    }

    long weighGroup(Row kept) {
        return BYTES_PER_PORT * (computed.size() + 1) + input.weigh(kept);
    }

    /** The part of a row that is worth keeping. */
    Row keep(Row row) {
        @Nullable Object[] kept = new Object[input.size()];
        for (int index : needed) {
            kept[index] = row.get(index);
        }
        return Row.of(kept);
    }

    /** Equal for the rows that {@link #order()} finds equal. */
    @Nullable
    Object key(Row row) {
        if (keys.length == 1) {
            return canonical(row.get(keys[0]));
        }
        @Nullable Object[] key = new Object[keys.length];
        Arrays.setAll(key, index -> canonical(row.get(keys[index])));
        return Arrays.asList(key);
    }

    private static @Nullable Object canonical(@Nullable Object value) {
        return value instanceof BigDecimal number
                ? number.stripTrailingZeros()
                : value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    /** What a row gives to each port. */
    Row[] inputs(Row row, Context context) {
        Row[] inputs = new Row[computed.size()];
        for (int index = 0; index < inputs.length; index++) {
            Computed port = computed.get(index);
            try {
                inputs[index] = port.expression.inputs(row, context);
            } catch (ValueException e) {
                throw port.port.named(e);
            }
        }
        return inputs;
    }

    /** The rows of one group so far. */
    final class Group {
        private final GroupExpression.Group[] ports = newGroups();
        private Row last;

        Group(Row first, Row[] inputs) {
            add(first, inputs);
        }

        void add(Row row, Row[] inputs) {
            last = row;
            RowOperation operation = flag.apply(row);
            try {
                for (int index = 0; index < inputs.length; index++) {
                    ports[index].add(inputs[index], operation);
                }
            } catch (ValueException e) {
                // Not a row error, as earlier ports have counted the row.
                throw new IllegalArgumentException("A group cannot be totalled: " + e.getMessage(), e);
            }
        }

        Row last() {
            return last;
        }
    }

    void emit(Iterator<Group> sorted, Context context, Outputs outputs) throws IOException {
        GroupExpression.Group[] all = newGroups();
        while (sorted.hasNext()) {
            Group group = sorted.next();
            for (int index = 0; spansGroups && index < all.length; index++) {
                all[index].addGroup(group.ports[index], group.last, context);
            }
            if (!spansGroups || !sorted.hasNext()) {
                send(spansGroups ? all : group.ports, group.last, context, outputs);
            }
        }
    }

    private GroupExpression.Group[] newGroups() {
        GroupExpression.Group[] groups = new GroupExpression.Group[computed.size()];
        Arrays.setAll(groups, index -> computed.get(index).expression.newGroup());
        return groups;
    }

    private void send(GroupExpression.Group[] groups, Row last, Context context, Outputs outputs) throws IOException {
        @Nullable Object[] values = new Object[output.size()];
        int firstPort = values.length - computed.size();
        try {
            Arrays.setAll(
                    values,
                    index -> index < firstPort
                            ? last.get(keys[index])
                            : result(computed.get(index - firstPort), groups[index - firstPort], last, context));
            outputs.send(Row.of(values));
        } catch (ValueException e) {
            outputs.error(input, last, e);
        }
    }

    private static @Nullable Object result(Computed port, GroupExpression.Group group, Row last, Context context) {
        try {
            return group.result(last, context);
        } catch (ValueException e) {
            return port.port.recover(e, port.fallback, context);
        }
    }
}
