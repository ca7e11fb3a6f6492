package dev.nifimapping.flow;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.language.Context;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.RunSummary;
import dev.nifimapping.service.MappingVariableService;
import dev.nifimapping.spill.Space;
import dev.nifimapping.sql.text.SqlTemplate;
import dev.nifimapping.variable.AssignmentAttributes;
import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.CurrentValues;
import dev.nifimapping.variable.Declaration;
import dev.nifimapping.variable.Globals;
import dev.nifimapping.variable.RunDates;
import dev.nifimapping.variable.StartValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.ProcessContext;
import org.jspecify.annotations.Nullable;

/** Everything that a name can stand for at one step of a run: start values, attributes and built-in variables. */
public final class RunValues {
    private final MappingVariableService mapping;
    private final Map<String, StartValue> startValues;
    private final ZonedDateTime sessionStart;
    private final Map<String, String> attributes;
    private final Map<String, String> builtIns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private RunValues(
            MappingVariableService mapping,
            Map<String, StartValue> startValues,
            ZonedDateTime sessionStart,
            Map<String, String> attributes) {
        this.mapping = mapping;
        this.startValues = startValues;
        this.sessionStart = sessionStart;
        this.attributes = attributes;
        builtIns.putAll(mapping.inputs().builtIns(attributes));
        builtIns.putAll(RunDates.of(sessionStart.toLocalDateTime()));
    }

    public static RunValues of(MappingVariableService mapping, Run run, Map<String, String> attributes) {
        return new RunValues(
                        mapping, mapping.runs().secrets().reveal(run).startValues(), run.sessionStart(), attributes)
                .numbered(run.id().instance(), run.number());
    }

    /** What is known before any value is: the built-in variables. */
    public static RunValues ofNoRun(MappingVariableService mapping, Map<String, String> attributes) {
        return new RunValues(mapping, Map.of(), ZonedDateTime.now(ZoneId.systemDefault()), attributes);
    }

    /** The values with which a run ended: those that it saved, and otherwise those that it started with. */
    public static RunValues after(MappingVariableService mapping, RunSummary run) {
        Map<String, StartValue> values = new TreeMap<>(run.startValues());
        if (run.status() == RunSummary.Status.SUCCEEDED) {
            values.replaceAll((name, start) -> mapping.declarations()
                            .find(name)
                            .filter(Declaration::isVariable)
                            .isPresent()
                    ? start.withText(run.savedValues().getOrDefault(name, start.text()))
                    : start);
        }
        return new RunValues(mapping, values, run.opened().atZone(ZoneId.systemDefault()), Map.of());
    }

    /** What a run would have if a FlowFile with these attributes opened it now. Verify works with these. */
    public static RunValues ofNextRun(ProcessContext context, Map<String, String> attributes) {
        MappingVariableService mapping = MappingProcessor.mapping(context);
        return ofNextRun(
                mapping,
                SharedProperties.instance(context, attributes),
                mapping.inputs().assignments(attributes, TriggeredProcessor.parameterSet(context, attributes)),
                attributes);
    }

    public static RunValues ofNextRun(
            MappingVariableService mapping, String instance, Assignments assignments, Map<String, String> attributes) {
        return new RunValues(
                        mapping,
                        mapping.runs().startValues(instance, assignments),
                        ZonedDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MICROS),
                        attributes)
                .numbered(instance, mapping.runs().endedRuns(instance).orElse(0) + 1);
    }

    private RunValues numbered(String instance, long number) {
        builtIns.put("$PMWorkflowRunInstanceName", instance);
        builtIns.put("$PMWorkflowRunId", Long.toString(number));
        return this;
    }

    public Map<String, StartValue> startValues() {
        return startValues;
    }

    /** That of the clock by which the run started. */
    public ZoneId zone() {
        return sessionStart.getZone();
    }

    public SqlTemplate template() {
        return new SqlTemplate(mapping.declarations(), startValues, sessionStart.toLocalDateTime(), this::reference);
    }

    /** For what the mapping itself wrote, which a mapplet's own names could not expand. */
    private SqlTemplate mappingsTemplate(Function<String, @Nullable String> references) {
        return new SqlTemplate(
                mapping.inputs().declarations(), startValues, sessionStart.toLocalDateTime(), references);
    }

    /** The value of a name such as {@code &&CM__SCDATE}. */
    public Optional<String> global(String name) {
        return Optional.ofNullable(reference(name));
    }

    /** The value of {@code &local}, {@code &&GLOBAL} or {@code $PM...}, if it has one. */
    public @Nullable String reference(String written) {
        if (builtIns.containsKey(written)) {
            return builtIns.get(written);
        }
        if (Globals.isBuiltIn(written)) {
            return targets().get(Globals.key(written));
        }
        if (Globals.isGlobal(written)) {
            StartValue global = startValues.get(Globals.key(written));
            return global == null ? Globals.whenUnset(written) : global.text();
        }
        return written.startsWith("&") ? attributes.get(written.substring(1)) : null;
    }

    /** What expressions see. A name with no value stops the run, as a NULL in its place would go unnoticed. */
    public Context context(CurrentValues values) {
        Map<String, String> resolved = new HashMap<>();
        Function<String, String> resolve = name -> global(name)
                .orElseThrow(() -> new IllegalArgumentException(name + " has no value; give it one in SetVariables"));
        return new Context(values, sessionStart)
                .withBuiltIns(builtIns)
                .withReferences(name -> resolved.computeIfAbsent(name, resolve));
    }

    /** The tables of the mapping's targets, numbered in the order of their Table Names if there are several. */
    private Map<String, String> targets() {
        SqlTemplate template =
                mappingsTemplate(name -> Globals.key(name).startsWith(Globals.TARGET) ? null : reference(name));
        List<String> tables = mapping.roster().loadedTables().stream().sorted().toList();
        Map<String, String> names = new HashMap<>();
        for (int index = 0; index < tables.size(); index++) {
            names.put(Globals.TARGET + (tables.size() == 1 ? "" : index + 1), template.textIfKnown(tables.get(index)));
        }
        return names;
    }

    /** By name, in any letter case. */
    public Map<String, String> builtIns() {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(builtIns);
        all.putAll(targets());
        return all;
    }

    /** The values as attributes, for stock processors. Sensitive ones are left out. */
    public Map<String, String> asAttributes() {
        Map<String, String> values = builtIns();
        startValues.forEach((name, value) -> {
            if (!value.sensitive()) {
                values.put(name, value.text());
            }
        });
        return AssignmentAttributes.ofValues(values);
    }

    /** The processor's Cache Size, in the mapping's Cache Directory. */
    public Space cache(PropertyContext context) {
        return new Space(SharedProperties.cacheBytes(context), cacheDirectory());
    }

    public Path cacheDirectory() {
        String written = mappingsTemplate(this::reference).name(mapping.inputs().cacheDirectory());
        Path directory = written.isEmpty() ? Space.TEMPORARY_DIRECTORY : Path.of(written);
        checkArgument(
                written.isEmpty() || Files.isDirectory(directory), "The Cache Directory %s does not exist", directory);
        return directory;
    }

    /** The pool that the processor's properties name, as this run chooses it. */
    public ChosenPool pool(PropertyContext context) {
        return pool(
                context.getProperty(SharedProperties.POOL).asControllerService(DBCPService.class),
                context.getProperty(SharedProperties.CONNECTION_NAME).getValue());
    }

    public ChosenPool pool(DBCPService service, @Nullable String connectionName) {
        return ChosenPool.of(
                service,
                connectionName == null ? null : template().text(connectionName),
                attributes,
                mapping.runs().limits().timeout());
    }
}
