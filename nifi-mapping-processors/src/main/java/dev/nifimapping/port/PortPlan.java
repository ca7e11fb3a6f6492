package dev.nifimapping.port;

import static java.util.Objects.requireNonNullElse;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Scope;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.transform.Projection;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ports compiled for one schema. A row's values lie in slots: its fields, the variable ports, the output ports. */
final class PortPlan {
    private final int inputs;
    private final List<Field> slots;
    private final List<Computed> computed = new ArrayList<>();
    private final RowSchema readable;
    private final Projection output;

    /** The expression is null for an input port that keeps its field's type. */
    private record Computed(
            Port port,
            int slot,
            @Nullable Expression expression,
            @Nullable Expression fallback) {}

    /** The remembered variable ports are read before they are set, and so hold just the type that they declare. */
    PortPlan(PortList list, Scope scope, RowSchema input, boolean passesFields, Set<String> remembered) {
        this.inputs = input.size();
        this.slots = new ArrayList<>(input.fields());
        for (Port port : list.of(Port.Role.INPUT)) {
            int slot = Projection.indexOf(input, port.name());
            Expression conversion = port.type() == null
                    ? null
                    : port.formula()
                            .parsed()
                            .compile(scope, input, port.wanted())
                            .keepingInstants();
            add(port, slot, conversion, scope);
        }
        List<Port> variables = list.of(Port.Role.VARIABLE);
        for (Port port : variables) {
            if (input.indexOf(port.name()) >= 0) {
                throw new MistakeException(
                        port.position(), port.name() + " is already a field; give the variable port another name");
            }
            // One without a type gets it below, before anything reads it.
            slots.add(new Field(port.name(), requireNonNullElse(port.type(), ValueType.of(Kind.STRING))));
        }
        for (int index = 0; index < variables.size(); index++) {
            Port port = variables.get(index);
            Expression expression = port.formula().parsed().compile(scope, new RowSchema(slots), port.wanted());
            add(
                    port,
                    inputs + index,
                    remembered.contains(port.name()) ? expression : expression.keepingInstants(),
                    scope);
        }
        this.readable = new RowSchema(slots);
        for (Port port : list.of(Port.Role.OUTPUT)) {
            Expression expression = port.formula()
                    .parsed()
                    .compile(scope, readable, port.wanted())
                    .keepingInstants();
            slots.add(new Field(port.name(), expression.type()));
            add(port, slots.size() - 1, expression, scope);
        }
        this.output = OutputFields.of(list, input, slots, readable.size(), passesFields);
    }

    private void add(Port port, int slot, @Nullable Expression expression, Scope scope) {
        Field field = expression == null
                ? slots.get(slot)
                : expression.field(slots.get(slot).name());
        Expression fallback = port.compileFallback(scope, field);
        slots.set(slot, Port.withFallback(field, fallback));
        computed.add(new Computed(port, slot, expression, fallback));
    }

    int width() {
        return slots.size();
    }

    int slotOf(String variable) {
        return readable.indexOf(variable);
    }

    Projection output() {
        return output;
    }

    /** Fills the slots, in which the variable ports still have the previous row's values. */
    void compute(Row row, @Nullable Object[] values, Context context) {
        for (int index = 0; index < inputs; index++) {
            values[index] = row.get(index);
        }
        Row soFar = Row.of(values);
        for (Computed step : computed) {
            // The default of an input port stands for NULL; that of an output port, for an error.
            boolean input = step.port.role() == Port.Role.INPUT;
            try {
                if (step.expression != null) {
                    values[step.slot] = step.expression.evaluate(soFar, context);
                }
            } catch (ValueException e) {
                values[step.slot] = step.port.recover(e, input ? null : step.fallback, context);
            }
            if (input && values[step.slot] == null && step.fallback != null) {
                values[step.slot] = step.fallback.evaluate(Row.of(), context);
            }
        }
    }
}
