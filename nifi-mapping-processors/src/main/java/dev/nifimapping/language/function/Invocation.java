package dev.nifimapping.language.function;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.term.Evaluator;
import dev.nifimapping.language.term.Numbers;
import dev.nifimapping.language.term.Term;
import dev.nifimapping.row.Row;
import dev.nifimapping.value.ValueException;
import java.time.DateTimeException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates a call's arguments, then its body, and names the call in a row error. */
final class Invocation implements Evaluator {
    private final String place;
    private final Evaluator[] arguments;
    private final @Nullable Object[] constants;
    /** The arguments that are not constants. A NULL counts among them, so that each row finds it. */
    private final int[] varying;

    private final Call.Body body;
    private final boolean strict;

    Invocation(String place, List<Term> arguments, Call.Body body, boolean strict) {
        this.place = place;
        this.arguments = Term.evaluators(arguments);
        this.constants = arguments.stream().map(Term::constantValue).toArray();
        this.varying = IntStream.range(0, constants.length)
                .filter(i -> constants[i] == null)
                .toArray();
        this.body = body;
        this.strict = strict;
    }

    @Override
    public @Nullable Object evaluate(Row row, Context context) {
        @Nullable Object[] values = constants.clone();
        boolean anyNull = false;
        for (int i : varying) {
            values[i] = arguments[i].evaluate(row, context);
            anyNull |= values[i] == null;
        }
        return strict && anyNull ? null : apply(new Arguments(values, context));
    }

    private @Nullable Object apply(Arguments values) {
        try {
            Object result = body.apply(values);
            values.budget()
                    .spend(
                            result instanceof String text
                                    ? text.length()
                                    : result instanceof byte[] bytes ? bytes.length : 0);
            return result;
        } catch (ValueException e) {
            throw new ValueException(place + ": " + e.getMessage());
        } catch (DateTimeException e) {
            // The messages of these two quote values.
            throw new ValueException(place + ": there is no such date");
        } catch (ArithmeticException e) {
            throw new ValueException(place + ": " + Numbers.overflow().getMessage());
        }
    }
}
