package dev.nifimapping.service;

import dev.nifimapping.run.Roster;
import dev.nifimapping.run.Runs;
import dev.nifimapping.variable.Declaration;
import dev.nifimapping.variable.Declarations;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.controller.VerifiableControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.util.StandardValidators;

@Tags({"mapping", "mapplet", "parameter", "variable", "powercenter"})
@CapabilityDescription(
        "One mapplet of a mapping. Processors that name it as their Mapping Variable Service take part in"
                + " the mapping's runs, and see only the parameters and variables that the mapping declares as mapplet.$$Name.")
@SeeAlso(StandardMappingVariableService.class)
public final class MappletVariableService extends AbstractControllerService
        implements MappingVariableService, VerifiableControllerService {
    public static final PropertyDescriptor MAPPING = new PropertyDescriptor.Builder()
            .name("Mapping Variable Service")
            .description("The mapping that uses the mapplet.")
            .identifiesControllerService(MappingVariableService.class)
            .required(true)
            .build();
    public static final PropertyDescriptor MAPPLET_NAME = new PropertyDescriptor.Builder()
            .name("Mapplet Name")
            .description("What stands before the dot in the mapplet's declarations, and in parameter files.")
            .required(true)
            .addValidator(StandardValidators.createRegexMatchingValidator(Pattern.compile("[\\p{L}\\p{N}_]+")))
            .build();

    private volatile MappingVariableService mapping;
    private volatile String mapplet;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(MAPPING, MAPPLET_NAME);
    }

    @OnEnabled
    public void enable(ConfigurationContext context) {
        mapping = mapping(context);
        mapplet = context.getProperty(MAPPLET_NAME).getValue();
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ConfigurationContext context, ComponentLog log, Map<String, String> attributes) {
        String name = context.getProperty(MAPPLET_NAME).getValue();
        List<String> own = mapping(context).declarations().ofMapplet(name).all().stream()
                .map(Declaration::shortName)
                .toList();
        return List.of(StandardMappingVariableService.result(
                MAPPLET_NAME.getName(),
                !own.isEmpty(),
                own.isEmpty()
                        ? "The mapping declares nothing for " + name + ". Correct the name, or add " + name
                                + ".$$Name as a property of the Mapping Variable Service"
                        : "Its processors see " + own));
    }

    private static MappingVariableService mapping(ConfigurationContext context) {
        return context.getProperty(MAPPING).asControllerService(MappingVariableService.class);
    }

    @Override
    public Declarations declarations() {
        return mapping.declarations().ofMapplet(mapplet);
    }

    @Override
    public String mappingName() {
        return mapping.mappingName();
    }

    @Override
    public RunInputs inputs() {
        return mapping.inputs();
    }

    @Override
    public Usage usage() {
        return mapping.usage();
    }

    @Override
    public Runs runs() {
        return mapping.runs();
    }

    @Override
    public Roster roster() {
        return mapping.roster();
    }

    @Override
    public List<String> repairedRuns() {
        return mapping.repairedRuns();
    }
}
