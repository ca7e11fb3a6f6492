package dev.nifimapping.language.compiler;

import static java.util.Objects.requireNonNullElse;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.Wanted;
import dev.nifimapping.language.term.Evaluator;
import dev.nifimapping.language.term.Ports;
import dev.nifimapping.language.term.Sort;
import dev.nifimapping.language.term.Term;
import dev.nifimapping.language.term.Type;
import dev.nifimapping.language.term.Zoned;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A whole expression, giving values as its caller wants them.
 *
 * @param values describes them, and has no name
 * @param exact see {@link #keepingInstants}
 */
record PlannedExpression(
        Field values, Evaluator evaluator, @Nullable Expression exact) implements Expression {
    /** @param plain see {@link Field#isPlain} */
    static Expression of(Term term, Wanted wanted, Scope scope, boolean plain) {
        return switch (wanted) {
            case Wanted.Port port -> of(term, port, Ports.write(term, port.type(), port.zone(), scope), scope, plain);
            case Wanted.Numeric numeric ->
                of(
                        term.require(Sort.INTEGER, "the result")
                                .widen(term.sort().isNumber() ? term.type() : Type.INTEGER),
                        Wanted.ANY,
                        scope,
                        plain);
            case Wanted.Any any -> {
                ValueType type = term.type().valueType();
                // Inside an expression a decimal keeps its own scale, but every value of a field has the field's.
                Term fitted = term.sort() == Sort.DECIMAL ? term.map(term.type(), type::fit) : term;
                yield of(term, new Wanted.Port(type, null), fitted.evaluator(), scope, plain);
            }
        };
    }

    private static Expression of(Term term, Wanted.Port port, Evaluator evaluator, Scope scope, boolean plain) {
        ValueType type = port.type();
        ZoneId zone = Zoned.zoneOf(term);
        if (zone == null || !type.kind().hasDate() || type.kind() == Kind.INSTANT) {
            Field field = new Field("", type);
            return new PlannedExpression(plain ? field.asPlain() : field, evaluator, null);
        }
        String origin = Zoned.isFromClock(term) ? Field.CLOCK : null;
        if (Zoned.instantsOf(term) == null || type.kind() == Kind.DATE) {
            return new PlannedExpression(new Field("", type, origin, zone), evaluator, null);
        }
        ZoneId shownIn = requireNonNullElse(port.zone(), zone);
        ValueType instant = new ValueType(Kind.INSTANT, 0, type.scale());
        return new PlannedExpression(
                new Field("", type, origin, shownIn),
                evaluator,
                new PlannedExpression(
                        new Field("", instant, origin, shownIn), Ports.write(term, instant, scope), null));
    }

    @Override
    public ValueType type() {
        return values.type();
    }

    @Override
    public Field field(String name) {
        return values.named(name);
    }

    @Override
    public Expression keepingInstants() {
        return exact == null ? this : exact;
    }

    @Override
    public @Nullable Object evaluate(Row row, Context context) {
        context.budget().renew();
        return evaluator.evaluate(row, context);
    }
}
