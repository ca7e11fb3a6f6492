package dev.nifimapping.processors;

import dev.nifimapping.flow.BatchAttributes;
import dev.nifimapping.flow.Checks;
import dev.nifimapping.flow.Relationships;
import dev.nifimapping.flow.RunValues;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.flow.Trigger;
import dev.nifimapping.flow.TriggeredProcessor;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.Step;
import dev.nifimapping.run.Tally;
import dev.nifimapping.run.Visit;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.VerifiableProcessor;

@Tags({"mapping", "run", "session", "trigger"})
@CapabilityDescription("Opens a run for each FlowFile. The FlowFile then triggers all the sources of the mapping within"
        + " that one run, or is itself the rows to load. It waits while the previous run is open.")
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@ReadsAttribute(
        attribute = "mapping.set.*, mapping.default.*, mapping.global.*",
        description = "The values that SetVariables assigned.")
@WritesAttributes({
    @WritesAttribute(
            attribute = "mapping.value.*",
            description = "The start value of each $$ name that is not sensitive."),
    @WritesAttribute(attribute = "mapping.global.*", description = "The value of each && name."),
    @WritesAttribute(
            attribute = "mapping.run, mapping.instance, mapping.batch, mapping.branch, mapping.trail",
            description = "The FlowFile's place in the run. Leave them as they are."),
    @WritesAttribute(attribute = "mapping.reason", description = "Why a FlowFile went to failure.")
})
@UseCase(
        description = "Load a file into a table as one run.",
        keywords = {"file", "csv"},
        configuration =
                "Connect GetFile or FetchFile to StartRun, and StartRun to a DataDrivenTarget that has a Record Reader.")
@UseCase(
        description = "Read several sources in one run, so that their watermarks move together.",
        configuration = "Connect a scheduled GenerateFlowFile to StartRun, and StartRun to each source.")
@SeeAlso({CompleteRun.class, SetVariables.class})
public final class StartRun extends TriggeredProcessor implements VerifiableProcessor {
    public StartRun() {
        super(Step.Role.START);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(SharedProperties.MAPPING, SharedProperties.INSTANCE_NAME, PARAMETER_SET);
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        Checks checks = new Checks();
        checks.run(
                "Start values",
                () -> "A run would start with "
                        + RunValues.ofNextRun(context, attributes).startValues());
        return checks.results();
    }

    /** A FlowFile that comes back from a failed run gets a new one. */
    @Override
    protected Optional<RunId> joined(FlowFile trigger) {
        return Optional.empty();
    }

    @Override
    protected boolean start(ProcessContext context, ProcessSession session, Trigger trigger) {
        FlowFile flowFile = trigger.flowFile();
        if (flowFile == null) {
            return false;
        }
        Run run = trigger.run(ZonedDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MICROS))
                .orElse(null);
        if (run == null) {
            return false;
        }
        Batch batch =
                new Batch(run.id(), 1, true, Batch.Content.ROWS, List.of()).after(new Visit(step(context), Tally.NONE));
        session.transfer(
                BatchAttributes.write(
                        session,
                        session.putAllAttributes(
                                BatchAttributes.remove(session, flowFile),
                                trigger.values(run).asAttributes()),
                        batch),
                Relationships.SUCCESS);
        return true;
    }
}
