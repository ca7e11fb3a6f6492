package dev.nifimapping.flow;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.SourceOnNode;
import dev.nifimapping.run.Visit;
import dev.nifimapping.service.MappingVariableService;
import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.Globals;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.nifi.flowfile.FlowFile;
import org.jspecify.annotations.Nullable;

/** One occasion to run, from a schedule or from a FlowFile. It opens a run, unless the FlowFile belongs to one. */
public final class Trigger {
    private final MappingVariableService mapping;
    private final SourceOnNode source;
    private final String instance;
    private final @Nullable String parameterSet;
    private final @Nullable FlowFile flowFile;
    private final Optional<RunId> joined;
    private @Nullable Assignments assignments;
    private @Nullable RunId opened;

    Trigger(
            MappingVariableService mapping,
            SourceOnNode source,
            String instance,
            @Nullable String parameterSet,
            @Nullable FlowFile flowFile,
            Optional<RunId> joined) {
        this.joined = joined;
        this.mapping = mapping;
        this.source = source;
        this.instance = instance;
        this.parameterSet = parameterSet;
        this.flowFile = flowFile;
    }

    public @Nullable FlowFile flowFile() {
        return flowFile;
    }

    public Map<String, String> attributes() {
        return flowFile == null ? Map.of() : flowFile.getAttributes();
    }

    /** The values of the run that {@link #run} is going to give, for choosing a connection before it opens. */
    public RunValues expectedValues() {
        return joined.map(id -> values(find(id)))
                .orElseGet(() -> RunValues.ofNextRun(mapping, instance, assignments(), attributes()));
    }

    public RunValues values(Run run) {
        return RunValues.of(mapping, run, attributes());
    }

    /** The run to work for; empty if another node has just opened one. */
    public Optional<Run> run(ZonedDateTime sessionStart) {
        if (joined.isPresent()) {
            return joined.map(this::find);
        }
        Optional<Run> run = mapping.runs().open(instance, assignments(), sessionStart, source);
        opened = run.map(Run::id).orElse(null);
        return run;
    }

    /** The run that {@link #run} would open. */
    public Run preview(ZonedDateTime sessionStart) {
        return mapping.runs().preview(instance, assignments(), sessionStart, source);
    }

    private Run find(RunId id) {
        return mapping.runs()
                .find(id)
                .orElseThrow(() ->
                        new IllegalArgumentException("The trigger's run has ended, or belongs to another mapping"));
    }

    private Assignments assignments() {
        if (assignments == null) {
            assignments = mapping.inputs().assignments(attributes(), parameterSet);
            checkArgument(!Globals.kills(assignments.set().get(Globals.KILL)), Globals.KILLED);
        }
        return assignments;
    }

    /** The steps that came before this one in the run. */
    public List<Visit> trail() {
        if (flowFile == null || joined().isEmpty()) {
            return List.of();
        }
        Batch batch = BatchAttributes.read(flowFile);
        if (batch.number() != 1 || !batch.last()) {
            throw new IllegalArgumentException(
                    "The trigger is one of several batches. Only StartRun can trigger a source within a run");
        }
        return batch.trail();
    }

    public Optional<RunId> joined() {
        return joined;
    }

    Optional<RunId> opened() {
        return Optional.ofNullable(opened);
    }
}
