package dev.nifimapping.language.term;

import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Position;
import dev.nifimapping.language.Scope;
import dev.nifimapping.value.ValueException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A checked and planned piece of an expression.
 *
 * @param zoned set if its values are dates that are known to stand for instants
 */
public record Term(
        Position position,
        Type type,
        Evaluator evaluator,
        @Nullable Zoned zoned) {
    public Term(Position position, Type type, Evaluator evaluator) {
        this(position, type, evaluator, null);
    }

    public Term with(Zoned known) {
        return new Term(position, type, evaluator, known);
    }

    public static Term constant(Position position, Type type, @Nullable Object value) {
        return new Term(position, type, new Evaluator.Constant(value));
    }

    /** Stands in for a piece that is checked but will never run. */
    public static Term unknown(Position position) {
        return new Term(position, Type.UNKNOWN, (row, context) -> {
            throw new IllegalStateException("The type at " + position + " was not known when it was compiled");
        });
    }

    public static Evaluator[] evaluators(List<Term> terms) {
        return terms.stream().map(Term::evaluator).toArray(Evaluator[]::new);
    }

    /** The type that holds all these terms, or a mistake at the first that does not go with those before it. */
    public static Type union(List<Term> terms, String role) {
        Type union = Type.NULL;
        for (Term term : terms) {
            term.require(union.sort(), "to go with the " + role + " before it, this");
            union = union.union(term.type);
        }
        return union;
    }

    public Sort sort() {
        return type.sort();
    }

    public boolean isConstant() {
        return evaluator instanceof Evaluator.Constant;
    }

    /** The value if it is known before the first row, else null. */
    public @Nullable Object constantValue() {
        return evaluator instanceof Evaluator.Constant constant ? constant.value() : null;
    }

    /** This term, or a mistake if it cannot be of this sort. Any number passes for any other. */
    public Term require(Sort wanted, String subject) {
        if (!sort().goesWith(wanted)) {
            throw new MistakeException(
                    position,
                    subject + " must be " + wanted.description() + ", but it is " + sort().description() + "; "
                            + advice(wanted));
        }
        return this;
    }

    private String advice(Sort wanted) {
        if (sort() == Sort.BINARY) {
            return "turn it into text with ENC_BASE64";
        }
        if (sort() == Sort.DATE && wanted.isNumber()) {
            return "use ADD_TO_DATE, DATE_DIFF or GET_DATE_PART, or compare it with another date";
        }
        return wanted.advice()
                + (isConstant() && sort() == Sort.STRING && wanted.isNumber() ? ", or drop the quotes" : "");
    }

    /** Converts every value but NULL; a constant is converted now, unless that fails. */
    public Term map(Type converted, UnaryOperator<Object> conversion) {
        if (evaluator instanceof Evaluator.Constant(Object value)) {
            try {
                return constant(position, converted, value == null ? null : conversion.apply(value));
            } catch (ValueException e) {
                // It is an error only for the rows that get here.
                return new Term(position, converted, (row, context) -> {
                    throw e;
                });
            }
        }
        return new Term(position, converted, (row, context) -> {
            Object value = evaluator.evaluate(row, context);
            return value == null ? null : conversion.apply(value);
        });
    }

    /** This term as a type that it goes with and that is at least as wide. */
    public Term widen(Type wider) {
        return sort() == wider.sort() || !wider.sort().isNumber()
                ? new Term(position, wider, evaluator, zoned)
                : map(wider, Numbers.conversionTo(wider.sort()));
    }

    public boolean isReference() {
        return evaluator instanceof Evaluator.Reference;
    }

    /** DataMigrator's variables have no type, so a reference is read as a number here. Any other term stays as it is. */
    public Term whereNumberIsNeeded() {
        if (!(evaluator instanceof Evaluator.Reference(String name))) {
            return this;
        }
        return map(Type.DECIMAL, text -> {
            if (!NumberText.isPlainNumber((String) text)) {
                throw new ValueException(name + " is not a number");
            }
            return NumberText.leadingDecimal((String) text);
        });
    }

    /** A number or date is written as TO_CHAR would write it. */
    public Term asText(Scope scope) {
        return switch (sort()) {
            case INTEGER, DECIMAL, DOUBLE -> map(Type.STRING, NumberText::write);
            case DATE -> map(Type.STRING, date -> scope.dateFormat().write((LocalDateTime) date));
            default -> require(Sort.STRING, "this").widen(Type.STRING);
        };
    }
}
