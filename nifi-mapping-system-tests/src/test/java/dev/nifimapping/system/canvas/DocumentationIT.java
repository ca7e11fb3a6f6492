package dev.nifimapping.system.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.nifimapping.system.flow.Catalogue;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.manual.Bundle;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What NiFi gives its UI to draw for each of the bundle's components. */
@ExtendWith(SharedNiFi.class)
class DocumentationIT {
    private static final String MAPPING = "Mapping Variable Service";

    @Test
    void everyComponentIsDescribed(ProcessGroup group) {
        Catalogue catalogue = group.catalogue();

        assertThat(Bundle.components().toList()).isNotEmpty().allSatisfy(component -> {
            String name = component.getClass().getSimpleName();
            JsonNode page = catalogue.documentation(name);
            assertThat(page.path("tags")).contains(TextNode.valueOf("mapping"));
            assertThat(page.path("typeDescription").asText()).isNotBlank();
            assertThat(page.path("propertyDescriptors")).allMatch(DocumentationIT::isDescribed);
            assertThat(page.path("additionalDetails").asBoolean()).isTrue();
            assertThat(catalogue.additionalDetails(name)).startsWith("# " + name);
            if (component instanceof org.apache.nifi.processor.Processor) {
                for (String part : List.of("supportedRelationships", "writesAttributes", "useCases")) {
                    assertThat(page.path(part))
                            .as("%s of %s", part, name)
                            .isNotEmpty()
                            .allMatch(DocumentationIT::isDescribed);
                }
                assertThat(page.path("propertyDescriptors").fieldNames().next()).isEqualTo(MAPPING);
            }
        });
    }

    @Test
    void aNewSourceRunsOnceAMinute(ProcessGroup group) {
        for (String source : List.of("IncrementalExtract", "ParameterizedSourceQualifier")) {
            assertThat(group.catalogue()
                            .documentation(source)
                            .at("/defaultSchedulingPeriodBySchedulingStrategy/TIMER_DRIVEN")
                            .asText())
                    .isEqualTo("1 min");
        }
    }

    private static boolean isDescribed(JsonNode part) {
        return !part.path("description").asText().isBlank();
    }
}
