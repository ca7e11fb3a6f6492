package dev.nifimapping.language.compiler;

import dev.nifimapping.language.Expression;
import dev.nifimapping.language.Mistake;
import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.Wanted;
import dev.nifimapping.language.function.Functions;
import dev.nifimapping.language.function.Planning;
import dev.nifimapping.language.operator.OperatorChain;
import dev.nifimapping.language.operator.UnaryOperators;
import dev.nifimapping.language.syntax.Node;
import dev.nifimapping.language.term.Term;
import dev.nifimapping.language.term.Type;
import dev.nifimapping.language.term.Zoned;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.value.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a syntax tree once, checking types and planning evaluators. It goes on after a mistake, to find the rest. */
final class Planner {
    private final Scope scope;
    private final Names names;
    private final Planning planning;
    private final List<Mistake> mistakes = new ArrayList<>();

    /** Those in which any piece of the expression shows instants. */
    private final Set<ZoneId> zones = new HashSet<>();

    /** The schema is null while the fields are not known. */
    Planner(Planning planning, @Nullable RowSchema schema) {
        this.scope = planning.scope();
        this.names = new Names(scope, schema);
        this.planning = planning;
    }

    Expression expression(Node root, Wanted wanted) {
        Term term = plan(root);
        try {
            if (wanted instanceof Wanted.Port port
                    && port.type().kind() == Kind.INSTANT
                    && term.zoned() == null
                    && !zones.stream().allMatch(ZoneOffset.UTC::equals)) {
                throw new MistakeException(
                        term.position(),
                        "an instant port takes this as UTC, but it is made of times that are shown in " + zones
                                + "; make it a datetime, and set Time Zone on the target");
            }
            Expression expression = PlannedExpression.of(term, wanted, scope, zones.isEmpty() && names.arePlain());
            if (mistakes.isEmpty()) {
                return expression;
            }
        } catch (MistakeException e) {
            mistakes.addAll(e.mistakes());
        }
        mistakes.sort(Comparator.comparing(Mistake::position));
        throw new MistakeException(mistakes);
    }

    private Term plan(Node node) {
        Term term = planOrNoteMistakes(node);
        if (term.zoned() != null) {
            zones.add(term.zoned().zone().normalized());
        }
        return term;
    }

    private Term planOrNoteMistakes(Node node) {
        try {
            return switch (node) {
                case Node.NumberLiteral number -> Literals.number(number, scope);
                case Node.StringLiteral string -> Term.constant(string.position(), Type.STRING, string.value());
                case Node.Name name -> names.name(name);
                case Node.Variable variable -> names.variable(variable);
                case Node.BuiltIn builtIn -> names.builtIn(builtIn);
                case Node.Reference reference -> names.reference(reference);
                case Node.Star star -> throw new MistakeException(star.position(), "only COUNT takes *; write a value");
                case Node.Unary unary -> UnaryOperators.plan(unary.position(), unary.operator(), plan(unary.operand()));
                case Node.Chain chain -> chain(chain);
                case Node.FunctionCall call -> {
                    List<Term> arguments = Zoned.aligned(arguments(call));
                    Term result = Zoned.withoutClockDigits(Functions.plan(call, arguments, planning), arguments);
                    yield Zoned.computed(result, arguments);
                }
                case Node.QualifiedCall call -> LookupCalls.plan(call, arguments(call), scope);
            };
        } catch (MistakeException e) {
            mistakes.addAll(e.mistakes());
            return Term.unknown(node.position());
        }
    }

    private List<Term> arguments(Node.FunctionCall call) {
        List<Term> terms = new ArrayList<>();
        for (Node node : call.arguments()) {
            boolean countsRows = node instanceof Node.Star && call.name().equals("COUNT");
            terms.add(countsRows ? Literals.integer(node.position(), 1) : plan(node));
        }
        return terms;
    }

    private List<Term> arguments(Node.QualifiedCall call) {
        List<Term> terms = new ArrayList<>();
        for (Node node : call.arguments()) {
            boolean receivesResult = node instanceof Node.Name name
                    && name.name().equalsIgnoreCase("PROC_RESULT")
                    && !call.qualifier().equals("LKP");
            terms.add(receivesResult ? Term.unknown(node.position()) : plan(node));
        }
        return terms;
    }

    private Term chain(Node.Chain node) {
        List<Term> planned = new ArrayList<>(List.of(plan(node.first())));
        node.links().forEach(link -> planned.add(plan(link.operand())));
        Iterator<Term> aligned = Zoned.aligned(planned).iterator();
        List<Term> operands = new ArrayList<>(List.of(aligned.next()));
        OperatorChain chain = new OperatorChain(operands.getFirst(), scope);
        for (Node.Link link : node.links()) {
            operands.add(aligned.next());
            try {
                chain.append(link.position(), link.operator(), operands.getLast());
            } catch (MistakeException e) {
                mistakes.addAll(e.mistakes());
                operands.add(Term.unknown(node.position()));
                chain = new OperatorChain(operands.getLast(), scope);
            }
        }
        return planning.folder().fold(chain.term(), operands);
    }
}
