package dev.nifimapping.language.compiler;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.nifimapping.language.Feature;
import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Position;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.date.DateFormat;
import dev.nifimapping.language.syntax.Node;
import dev.nifimapping.language.term.Evaluator;
import dev.nifimapping.language.term.Ports;
import dev.nifimapping.language.term.Term;
import dev.nifimapping.language.term.Type;
import dev.nifimapping.language.term.Zoned;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.variable.Declaration;
import dev.nifimapping.variable.Spelling;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Resolves fields, constants and variables. */
final class Names {
    private static final List<String> BUILT_INS = List.of(
            "$PMFolderName",
            "$PMIntegrationServiceName",
            "$PMMappingName",
            "$PMRepositoryServiceName",
            "$PMRepositoryUserName",
            "$PMSessionName",
            "$PMSessionRunMode",
            "$PMWorkflowName",
            "$PMWorkflowRunId",
            "$PMWorkflowRunInstanceName");
    private static final Pattern TABLE_NAME = Pattern.compile("\\$PM.+@TableName", Pattern.CASE_INSENSITIVE);
    private static final LevenshteinDistance ONE_SLIP = new LevenshteinDistance(1);
    private static final String START_TEXT = "$$$SessStartTime";
    private static final DateFormat START_FORMAT = DateFormat.forWriting("MM/DD/YYYY HH24:MI:SS");
    private static final Set<String> TIMES = Set.of("SYSDATE", "SESSSTARTTIME", "WORKFLOWSTARTTIME");
    private static final List<String> RESERVED = Stream.of(Literals.CONSTANTS.keySet(), TIMES, Set.of("NULL"))
            .flatMap(Set::stream)
            .sorted()
            .toList();

    private final Scope scope;
    private final @Nullable RowSchema schema;
    private boolean plain = true;

    /** The schema is null while the fields are not known. */
    Names(Scope scope, @Nullable RowSchema schema) {
        this.scope = scope;
        this.schema = schema;
    }

    Term name(Node.Name node) {
        String upper = Ascii.toUpperCase(node.name());
        if (upper.equals("NULL")) {
            return Term.constant(node.position(), Type.NULL, null);
        }
        Long constant = Literals.CONSTANTS.get(upper);
        if (constant != null) {
            return Literals.integer(node.position(), constant);
        }
        return TIMES.contains(upper) ? time(node.position(), upper.equals("SYSDATE")) : field(node);
    }

    private Term time(Position position, boolean now) {
        Evaluator time = now
                ? (row, context) -> context.now().truncatedTo(ChronoUnit.MICROS)
                : (row, context) -> context.runStart();
        return Zoned.clock(new Term(position, Type.DATE, time), now ? ZoneId.systemDefault() : scope.runZone());
    }

    private Term field(Node.Name node) {
        if (!scope.features().contains(Feature.FIELDS)) {
            throw unknown(node, "a constant, and " + Feature.FIELDS.advice(), List.of());
        }
        if (schema == null) {
            if (isMisspeltFlag(node.name())) {
                throw unknown(node, "a constant", List.of());
            }
            return Term.unknown(node.position());
        }
        int index = schema.indexOf(node.name());
        if (index < 0) {
            throw unknown(node, "a field", schema.names());
        }
        Field field = schema.field(index);
        plain &= field.isPlain();
        return Ports.read(node.position(), field, (row, context) -> row.get(index), scope);
    }

    /** Whether all that has been read is {@linkplain Field#isPlain plain}. A variable may have been set from a clock. */
    boolean arePlain() {
        return plain;
    }

    /** Any other name may turn out to be a field, even DD_UPDATED. No field is likely to be DD_UPDTE or DD_UDPATE. */
    private static boolean isMisspeltFlag(String name) {
        String upper = Ascii.toUpperCase(name);
        return upper.startsWith("DD_")
                && Stream.of(RowOperation.values())
                        .map(flag -> "DD_" + flag)
                        .anyMatch(flag -> !upper.startsWith(flag)
                                && (ONE_SLIP.apply(upper, flag) >= 0
                                        || Arrays.equals(
                                                upper.chars().sorted().toArray(),
                                                flag.chars().sorted().toArray())));
    }

    private MistakeException unknown(Node.Name node, String expected, List<String> fields) {
        List<String> known = new ArrayList<>(fields);
        known.addAll(RESERVED);
        String advice = scope.declarations()
                .find("$$" + node.name())
                .map(Declaration::name)
                .or(() -> Spelling.nearest(node.name(), known))
                .map(meant -> "write " + meant)
                .orElse(
                        fields.isEmpty()
                                ? "put a string in single quotes"
                                : "put a string in single quotes, or write one of "
                                        + Ascii.truncate(String.join(", ", fields), 300, "..."));
        return new MistakeException(node.position(), node.name() + " is not " + expected + "; " + advice);
    }

    Term variable(Node.Variable node) {
        Declaration declaration;
        try {
            declaration = scope.declarations().require(node.name());
        } catch (IllegalArgumentException e) {
            throw new MistakeException(node.position(), requireNonNull(e.getMessage()));
        }
        plain &= declaration.type().kind().isNumber();
        return Ports.read(
                node.position(),
                declaration.type(),
                (row, context) -> context.variable(declaration).start(),
                scope);
    }

    Term builtIn(Node.BuiltIn node) {
        String name = node.name();
        if (Ascii.equalsIgnoreCase(name, START_TEXT)) {
            plain = false;
            return new Term(
                    node.position(),
                    Type.STRING,
                    (row, context) -> START_FORMAT.write(context.runStart().toLocalDateTime()));
        }
        if (BUILT_INS.stream().anyMatch(name::equalsIgnoreCase)
                || TABLE_NAME.matcher(name).matches()) {
            return new Term(node.position(), Type.STRING, (row, context) -> context.builtIn(name));
        }
        List<String> known = new ArrayList<>(BUILT_INS);
        known.add(START_TEXT);
        scope.declarations().all().forEach(declaration -> known.add(declaration.name()));
        Optional<String> meant = Spelling.nearest(name, known);
        String advice = name + " is not a built-in variable; "
                + meant.map(nearest -> "write " + nearest).orElse("declare a parameter and write it as $$Name");
        // The Integration Service has many more, such as $PMRootDir, which mean nothing here.
        throw meant.isEmpty() && Ascii.toUpperCase(name).startsWith("$PM")
                ? MistakeException.unavailable(node.position(), advice)
                : new MistakeException(node.position(), advice);
    }

    Term reference(Node.Reference node) {
        String name = node.name();
        scope.require(
                name.startsWith("&&") ? Feature.GLOBAL_REFERENCES : Feature.LOCAL_REFERENCES, name, node.position());
        plain = false;
        return new Term(node.position(), Type.STRING, new Evaluator.Reference(name));
    }
}
