package dev.nifimapping.port;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Feature;
import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Scope;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.transform.Outputs;
import dev.nifimapping.transform.Pass;
import dev.nifimapping.transform.Transformer;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueType;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes ports row by row: inputs, then variables from top to bottom, then outputs. */
public final class RowPorts implements Transformer {
    private final PortList list;
    private final Scope scope;
    private final boolean passesFields;

    /** The variable ports that are read before they are set, with their values after the last committed batch. */
    private final Map<String, @Nullable Object> remembered = new LinkedHashMap<>();

    /** Throws a MistakeException for what can be known to be wrong without the fields. */
    public RowPorts(PortList list, Scope scope, boolean passesFields) {
        this.list = list;
        this.scope = scope.allowing(Feature.RUNNING_FUNCTIONS);
        this.passesFields = passesFields;
        list.check(this.scope);
        List<Port> variables = list.of(Port.Role.VARIABLE);
        for (int index = 0; index < variables.size(); index++) {
            Port variable = variables.get(index);
            if (isRead(variable, variables.subList(0, index + 1))) {
                remembered.put(variable.name(), firstValue(variable));
            }
        }
    }

    private static boolean isRead(Port variable, List<Port> readers) {
        return readers.stream()
                .anyMatch(reader -> reader.formula().uses().fields().contains(variable.name()));
    }

    private static Object firstValue(Port variable) {
        ValueType type = variable.type();
        if (type == null) {
            throw new MistakeException(
                    variable.position(),
                    variable.name()
                            + " is read before it is set, so its first value depends on its type; write one, such as: variable "
                            + variable.name() + " integer = ...");
        }
        return switch (type.kind()) {
            case STRING, BINARY -> type.fit("");
            case DATE, DATETIME -> type.fit(LocalDate.of(1, 1, 1));
            case TIME -> LocalTime.MIDNIGHT;
            case INSTANT -> Instant.parse("0001-01-01T00:00:00Z");
            default -> type.fit(0L);
        };
    }

    @Override
    public Optional<String> memory() {
        return Stream.concat(
                        remembered.keySet().stream().map(name -> "the variable port " + name),
                        list.ports().stream().flatMap(port -> port.formula().uses().memory(isUsed(port)).stream()))
                .findFirst();
    }

    private boolean isUsed(Port port) {
        return port.role() == Port.Role.OUTPUT || isRead(port, list.ports());
    }

    /** With SETCOUNTVARIABLE, or with a counter of its own beside a variable that is a number. */
    @Override
    public boolean numbersRows() {
        boolean hasSavedNumber = list.ports().stream()
                .flatMap(port -> port.formula().uses().variables().stream())
                .flatMap(name -> scope.declarations().find(name).stream())
                .anyMatch(declared -> declared.isVariable() && isNumber(declared.type()));
        return list.ports().stream()
                .filter(this::isUsed)
                .anyMatch(port -> calls(port, "SETCOUNTVARIABLE")
                        || (hasSavedNumber && (calls(port, "CUME") || feeds(port, port, new HashSet<>()))));
    }

    private static boolean isNumber(ValueType type) {
        return type.kind().isExactNumber() || type.kind() == Kind.DOUBLE;
    }

    private static boolean calls(Port port, String function) {
        return port.formula().uses().functions().contains(function);
    }

    /** Whether a variable port's value reaches another port, directly or through other variable ports. */
    private boolean feeds(Port from, Port to, Set<String> visited) {
        return from.role() == Port.Role.VARIABLE
                && visited.add(from.name())
                && list.of(Port.Role.VARIABLE).stream()
                        .filter(reader -> isRead(from, List.of(reader)))
                        .anyMatch(reader -> reader.equals(to) || feeds(reader, to, visited));
    }

    @Override
    public Pass begin(RowSchema input, Context context) {
        PortPlan plan = new PortPlan(list, scope, input, passesFields, remembered.keySet());
        @Nullable Object[] first = new Object[plan.width()];
        remembered.forEach((name, value) -> first[plan.slotOf(name)] = value);
        return new Pass() {
            private @Nullable Object[] previous = first;

            @Override
            public RowSchema schema() {
                return plan.output().schema();
            }

            @Override
            public void accept(Row row, Outputs outputs) throws IOException {
                // A copy, so that a row in error leaves the variable ports as they were.
                @Nullable Object[] values = previous.clone();
                plan.compute(row, values, context);
                outputs.send(plan.output().of(Row.of(values)));
                previous = values;
            }

            @Override
            public void committed() {
                remembered.replaceAll((name, before) -> previous[plan.slotOf(name)]);
            }
        };
    }
}
