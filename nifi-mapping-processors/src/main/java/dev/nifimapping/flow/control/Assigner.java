package dev.nifimapping.flow.control;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import dev.nifimapping.assign.Script;
import dev.nifimapping.flow.RunValues;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.Step;
import dev.nifimapping.service.MappingVariableService;
import dev.nifimapping.variable.AssignmentAttributes;
import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.Globals;
import dev.nifimapping.variable.StartValue;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Runs a script for FlowFiles: on the trigger of the next run, or within a run. */
public final class Assigner {
    private final MappingVariableService mapping;
    private final Script script;

    /** By instance, the runs that had ended when a trigger last read a variable. A trigger that gets lost expires. */
    private final Cache<String, Long> handedOn =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(2)).build();

    public Assigner(MappingVariableService mapping, Script script) {
        this.mapping = mapping;
        this.script = script;
    }

    /** What the script gives a trigger with these attributes. It changes nothing. */
    public Script.Result preview(String instance, Map<String, String> attributes) {
        return script.run(new Script.Input(
                AssignmentAttributes.read(attributes),
                attributes,
                RunValues.ofNoRun(mapping, attributes).builtIns(),
                (soFar, current) -> {
                    Map<String, String> all = new HashMap<>(current);
                    all.putAll(AssignmentAttributes.write(soFar));
                    return mapping.runs().startValues(instance, mapping.inputs().assignments(all, null));
                },
                ZonedDateTime.now(ZoneId.systemDefault())));
    }

    /** The values that the script gives, with nothing to go on but the saved ones. */
    public Map<String, String> newSavedValues(String instance, Map<String, String> attributes) {
        Assignments assigned = script.run(new Script.Input(
                        Assignments.NONE,
                        attributes,
                        RunValues.ofNoRun(mapping, attributes).builtIns(),
                        (soFar, current) -> mapping.runs().startValues(instance, soFar),
                        ZonedDateTime.now(ZoneId.systemDefault())))
                .assignments();
        Map<String, String> values = new TreeMap<>(Maps.filterKeys(
                assigned.defaults(),
                name -> mapping.runs().saved(instance, name).isEmpty()));
        values.putAll(Maps.filterKeys(assigned.set(), name -> !Globals.isGlobal(name)));
        return values;
    }

    /**
     * The attributes to add to a trigger, or empty if it has to wait for the run before it.
     *
     * @throws IllegalArgumentException also when the script kills the run, which then has its summary
     */
    public Optional<Map<String, String>> beforeRun(String instance, Map<String, String> attributes) {
        OptionalLong endedRuns = mapping.runs().endedRuns(instance);
        Script.Result result = preview(instance, attributes);
        // The run that is open, or that the last trigger will open, is going to change the variable.
        if (result.readVariable()
                && (endedRuns.isEmpty()
                        || Long.valueOf(endedRuns.getAsLong()).equals(handedOn.getIfPresent(instance)))) {
            return Optional.empty();
        }
        if (result.kills()) {
            checkArgument(!mapping.runs().refuse(instance, Globals.KILLED), Globals.KILLED);
            return Optional.empty();
        }
        Assignments assignments = result.assignments();
        if (result.readVariable()) {
            handedOn.put(instance, endedRuns.getAsLong());
            assignments = assignments.basedOn(endedRuns.getAsLong());
        }
        return Optional.of(attributes(result, assignments));
    }

    /** The attributes to add to a batch. Its globals take effect at once, on every branch. */
    public Map<String, String> withinRun(Batch batch, Map<String, String> attributes) {
        checkArgument(
                script.assigned().isEmpty(),
                "The FlowFile is part of a run, in which %s cannot be assigned. Put SetVariables before what opens the run",
                script.assigned());
        Run run = mapping.runs()
                .find(batch.run())
                .orElseThrow(() -> new IllegalArgumentException("Its run has ended, or belongs to another mapping"));
        Map<String, String> globals =
                Maps.transformValues(Maps.filterKeys(run.startValues(), Globals::isGlobal), StartValue::text);
        Script.Result result = script.run(new Script.Input(
                new Assignments(Map.of(), globals, Map.of(), OptionalLong.empty()),
                attributes,
                RunValues.of(mapping, run, attributes).builtIns(),
                (soFar, current) -> run.startValues(),
                run.sessionStart()));
        checkArgument(!result.kills(), Globals.KILLED);
        MapDifference<String, String> change =
                Maps.difference(globals, result.assignments().set());
        checkArgument(
                change.entriesDiffering().isEmpty()
                        || batch.trail().stream().allMatch(visit -> visit.step().role() == Step.Role.START),
                "%s cannot change once rows are moving, as some may have seen the old value. Set it before the source, or use a &local variable",
                change.entriesDiffering().keySet());
        if (!change.areEqual()) {
            mapping.runs().setGlobals(run.id(), result.assignments().set());
        }
        return attributes(result, result.assignments());
    }

    private static Map<String, String> attributes(Script.Result result, Assignments assignments) {
        Map<String, String> attributes = new HashMap<>(result.attributes());
        attributes.putAll(AssignmentAttributes.write(assignments));
        return attributes;
    }
}
