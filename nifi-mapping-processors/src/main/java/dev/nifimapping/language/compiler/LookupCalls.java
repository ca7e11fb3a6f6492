package dev.nifimapping.language.compiler;

import dev.nifimapping.language.Lookup;
import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.syntax.Node;
import dev.nifimapping.language.term.Evaluator;
import dev.nifimapping.language.term.Ports;
import dev.nifimapping.language.term.Term;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.variable.Spelling;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans {@code :LKP.name(...)}, and names the other qualified calls, which cannot run here. */
final class LookupCalls {
    private LookupCalls() {}

    static Term plan(Node.QualifiedCall call, List<Term> arguments, Scope scope) {
        Lookup lookup = find(call, scope);
        List<Field> parameters = lookup.parameters()
                .orElseGet(() -> arguments.stream()
                        .map(argument -> new Field("", argument.type().valueType()))
                        .toList());
        if (parameters.size() != arguments.size()) {
            throw mistake(call, "needs one argument for each input of its condition; pass " + parameters.size());
        }
        Evaluator[] inputs = IntStream.range(0, arguments.size())
                .mapToObj(i -> Ports.write(
                        arguments.get(i),
                        parameters.get(i).type(),
                        parameters.get(i).zone(),
                        scope))
                .toArray(Evaluator[]::new);
        Evaluator search = (row, context) -> {
            @Nullable Object[] values = new Object[inputs.length];
            for (int i = 0; i < inputs.length; i++) {
                values[i] = inputs[i].evaluate(row, context);
            }
            return context.lookup(lookup).apply(Row.of(values));
        };
        return lookup.result()
                .map(result -> Ports.read(call.position(), result, search, scope))
                .orElseGet(() -> Term.unknown(call.position()));
    }

    private static Lookup find(Node.QualifiedCall call, Scope scope) {
        if (!call.qualifier().equals("LKP")) {
            throw refusal(call);
        }
        return scope.lookups().entrySet().stream()
                .filter(named -> named.getKey().equalsIgnoreCase(call.name()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElseThrow(() -> mistake(
                        call,
                        "is not a lookup of this mapping; "
                                + Spelling.nearest(call.name(), scope.lookups().keySet())
                                        .map(meant -> "write :LKP." + meant)
                                        .orElse("add a lookup of that name")));
    }

    private static MistakeException refusal(Node.QualifiedCall call) {
        String alternative = switch (call.qualifier()) {
            case "SP" -> "call the stored procedure from a lookup's SQL override, or from pre- or post-SQL";
            case "SEQ" -> "count rows in a variable port, or let the target's database number them";
            case "UDF", "MCR" -> "write its expression in its place";
            case "EXT", "INFA" -> "compute the value in a processor before this one";
            case "SD", "TD" -> "read the column through a lookup, as :LKP.name(...)";
            default -> null;
        };
        return alternative == null
                ? mistake(call, "cannot run here; only lookups can be called, as :LKP.name(...)")
                : MistakeException.unavailable(call.position(), written(call) + " cannot run here; " + alternative);
    }

    private static String written(Node.QualifiedCall call) {
        return ":" + call.qualifier() + "." + call.name();
    }

    private static MistakeException mistake(Node.QualifiedCall call, String advice) {
        return new MistakeException(call.position(), written(call) + " " + advice);
    }
}
