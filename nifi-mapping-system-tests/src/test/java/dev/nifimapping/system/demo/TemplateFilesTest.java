package dev.nifimapping.system.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import dev.nifimapping.system.flow.FlowDefinition;
import dev.nifimapping.system.server.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the manual promises of every template, as far as its file shows it. */
class TemplateFilesTest {
    private static final List<String> BUNDLES = List.of(
            "nifi-mapping-nar", "nifi-standard-nar", "nifi-dbcp-service-nar", "nifi-record-serialization-services-nar");

    static List<Path> templates() throws IOException {
        return MoreFiles.listFiles(Checkout.ROOT.resolve("templates"));
    }

    @ParameterizedTest
    @MethodSource("templates")
    void itIsLabelledLosesNoRejectAndHoldsNoPassword(Path file) {
        JsonNode template = FlowDefinition.read(file).json();

        assertThat(template.at("/flowContents/labels")).isNotEmpty();
        assertThat(template.findValuesAsText("artifact")).isNotEmpty().isSubsetOf(BUNDLES);
        assertThat(template.findValues("autoTerminatedRelationships").toString())
                .doesNotContain("rejected", "failure");
        assertThat(template.path("parameterContexts").findValue("parameters"))
                .filteredOn(parameter -> parameter.path("name").asText().endsWith("Password"))
                .isNotEmpty()
                .allMatch(password -> password.path("sensitive").asBoolean() && !password.hasNonNull("value"));
        assertThat(template.at("/flowContents/controllerServices").findValuesAsText("Database Connection URL"))
                .filteredOn(url -> !url.isEmpty())
                .isNotEmpty()
                .allMatch(url -> url.startsWith("#{"));
    }
}
