package dev.nifimapping.system.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.server.Checkout;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.ConfigurableComponent;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.processor.VerifiableProcessor;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each component is described in NiFi's UI and in the manual. */
class ReferenceIT {
    static Stream<Named<ConfigurableComponent>> components() {
        return Bundle.components()
                .map(component -> Named.of(component.getClass().getSimpleName(), component));
    }

    @ParameterizedTest
    @MethodSource("components")
    void theUiDescribesIt(ConfigurableComponent component) throws IOException {
        Class<?> type = component.getClass();
        assertThat(type).hasAnnotations(Tags.class, CapabilityDescription.class);
        assertThat(component.getPropertyDescriptors()).allSatisfy(property -> {
            assertThat(property.getDescription()).isNotBlank();
            assertThat(property.getDisplayName()).isEqualTo(property.getName());
        });
        if (component instanceof Processor processor) {
            assertThat(processor).isInstanceOf(VerifiableProcessor.class);
            assertThat(type.getAnnotationsByType(UseCase.class)).isNotEmpty();
        }
        try (FileSystem nar = FileSystems.newFileSystem(Checkout.NAR)) {
            Path details = nar.getPath("META-INF/docs/additional-details", type.getName(), "additionalDetails.md");
            assertThat(Files.readString(details)).contains(type.getSimpleName());
        }
    }

    @ParameterizedTest
    @MethodSource("components")
    void theManualNamesItAndItsProperties(ConfigurableComponent component) throws IOException {
        String manual = Page.all().stream()
                .filter(Page::isInDocs)
                .map(Page::text)
                .collect(joining(" "))
                .replaceAll("\\s+", " ");
        List<String> names = Stream.concat(
                        Stream.of(component.getClass().getSimpleName()),
                        component.getPropertyDescriptors().stream().map(PropertyDescriptor::getName))
                .toList();

        assertThat(names).filteredOn(name -> !manual.contains(name)).isEmpty();
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        for (Page page : Page.all()) {
            assertThat(page.links()).as("The links of %s", page).allSatisfy(link -> {
                URI target = page.file().toUri().resolve(link);
                Path file = Path.of(target.getPath());
                assertThat(file).exists();
                if (target.getFragment() != null) {
                    assertThat(Page.read(file).anchors()).contains(target.getFragment());
                }
            });
        }
    }
}
