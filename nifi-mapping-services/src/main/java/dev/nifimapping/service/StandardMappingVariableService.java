package dev.nifimapping.service;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.nifimapping.run.Limits;
import dev.nifimapping.run.Roster;
import dev.nifimapping.run.Runs;
import dev.nifimapping.run.StateException;
import dev.nifimapping.variable.Declarations;
import dev.nifimapping.variable.StartValue;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.nifi.annotation.behavior.DynamicProperties;
import org.apache.nifi.annotation.behavior.DynamicProperty;
import org.apache.nifi.annotation.behavior.Stateful;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.controller.VerifiableControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.util.StandardValidators;

@Tags({"mapping", "parameter", "variable", "watermark", "powercenter", "datamigrator"})
@CapabilityDescription("One mapping: declares its $$ parameters and variables, keeps track of its runs, and saves its"
        + " variables when a run succeeds. Give each mapping a service of its own.")
@DynamicProperties({
    @DynamicProperty(
            name = "$$Name, or mapplet.$$Name",
            value = "[sensitive] parameter TYPE [= VALUE], or variable TYPE [max|min|count] [= VALUE]",
            description =
                    "Declares a parameter or variable. TYPE is string, integer, bigint, decimal, double or datetime."),
    @DynamicProperty(
            name = "SENSITIVE.$$Name",
            value = "The value",
            description = "Gives a sensitive parameter its value, which then appears in no state, attribute or log.")
})
@Stateful(
        scopes = Scope.CLUSTER,
        description =
                "The saved variables and watermarks with their age, the progress of the open run, and the recent runs with the values that they replaced."
                        + " Clearing it makes the next run a first load. To change one value, use SetVariables.")
@SeeAlso(MappletVariableService.class)
public final class StandardMappingVariableService extends AbstractControllerService
        implements MappingVariableService, VerifiableControllerService {
    public static final PropertyDescriptor ERROR_THRESHOLD = new PropertyDescriptor.Builder()
            .name("Error Threshold")
            .description("How many rows of a run may be in error before it fails. Unset, a run fails if a row in error"
                    + " has no rejected connection to go to, or if most of 100 or more rows at one step are in error.")
            .addValidator(StandardValidators.NON_NEGATIVE_INTEGER_VALIDATOR)
            .build();
    public static final PropertyDescriptor RUN_TIMEOUT = new PropertyDescriptor.Builder()
            .name("Run Timeout")
            .description(
                    "How long a run may go without any progress before it fails, so that the next one can start."
                            + " Waiting for a database that is down counts as progress. A statement that gives no answer for this long is given up, so set it above the time of the longest.")
            .required(true)
            .defaultValue("1 hour")
            .addValidator(StandardValidators.TIME_PERIOD_VALIDATOR)
            .build();
    public static final PropertyDescriptor REPAIRED_RUN = new PropertyDescriptor.Builder()
            .name("Repaired Run")
            .description(
                    "Set it only when a run stops and asks for it: the code in its message, once you have repaired"
                            + " the tables. It lets the next run go on, and no later one. Separate the codes of instances by commas.")
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .build();

    private final Roster roster = new Roster();
    private final Usage usage = new Usage();
    private volatile String name;
    private volatile Declarations declarations;
    private volatile RunInputs inputs;
    private volatile Runs runs;
    private volatile List<String> repairedRuns = List.of();

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return ImmutableList.<PropertyDescriptor>builder()
                .addAll(RunInputs.PROPERTIES)
                .add(ERROR_THRESHOLD, RUN_TIMEOUT, REPAIRED_RUN)
                .build();
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String propertyName) {
        return DeclaredProperties.descriptor(propertyName);
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return List.of(Validation.of(
                "Parameters",
                () -> new RunInputs(
                        context,
                        "",
                        DeclaredProperties.read(context, context.getProperties().keySet()))));
    }

    @OnEnabled
    public void enable(ConfigurationContext context) {
        repairedRuns = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(
                        requireNonNullElse(context.getProperty(REPAIRED_RUN).getValue(), ""));
        name = name(context);
        declarations = DeclaredProperties.read(context, context.getProperties().keySet());
        inputs = new RunInputs(context, name, declarations);
        runs = runs(context, declarations);
    }

    private String name(ConfigurationContext context) {
        return requireNonNullElse(context.getName(), getIdentifier());
    }

    private Runs runs(ConfigurationContext context, Declarations declared) {
        PropertyValue threshold = context.getProperty(ERROR_THRESHOLD);
        Limits limits = new Limits(
                context.getProperty(RUN_TIMEOUT).asDuration(),
                threshold.isSet() ? OptionalLong.of(threshold.asLong()) : OptionalLong.empty());
        return new Runs(
                new NiFiStateStore(getStateManager(), getNodeTypeProvider()),
                declared,
                roster,
                limits,
                InstantSource.system());
    }

    /** Lists each name with the value that a run would start with, and what uses it. */
    @Override
    public List<ConfigVerificationResult> verify(
            ConfigurationContext context, ComponentLog log, Map<String, String> attributes) {
        try {
            Declarations declared =
                    DeclaredProperties.read(context, context.getProperties().keySet());
            Map<String, StartValue> values = runs(context, declared)
                    .startValues(
                            attributes.getOrDefault("mapping.instance", ""),
                            new RunInputs(context, name(context), declared).assignments(attributes, null));
            return declared.all().stream()
                    .map(one -> result(
                            one.name(),
                            true,
                            "Starts with " + one.startIn(values) + ". "
                                    + (usage.of(one).isEmpty()
                                            ? "No processor is known to use it"
                                            : "Used in " + String.join("; ", usage.of(one)))))
                    .toList();
        } catch (IllegalArgumentException | StateException e) {
            return List.of(result("Start values", false, String.valueOf(e.getMessage())));
        }
    }

    static ConfigVerificationResult result(String subject, boolean passed, String explanation) {
        return new ConfigVerificationResult.Builder()
                .verificationStepName(subject)
                .outcome(passed ? ConfigVerificationResult.Outcome.SUCCESSFUL : ConfigVerificationResult.Outcome.FAILED)
                .explanation(explanation)
                .build();
    }

    @Override
    public RunInputs inputs() {
        return inputs;
    }

    @Override
    public Usage usage() {
        return usage;
    }

    @Override
    public String mappingName() {
        return name;
    }

    @Override
    public Declarations declarations() {
        return declarations;
    }

    @Override
    public Runs runs() {
        return runs;
    }

    @Override
    public List<String> repairedRuns() {
        return repairedRuns;
    }

    @Override
    public Roster roster() {
        return roster;
    }
}
