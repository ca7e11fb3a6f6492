package dev.nifimapping.system.manual;

import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.nifi.components.ConfigurableComponent;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.processor.Processor;

/** The components that the bundle registers. */
public final class Bundle {
    private Bundle() {}

    public static Stream<ConfigurableComponent> components() {
        return Stream.concat(
                        ServiceLoader.load(Processor.class).stream(),
                        ServiceLoader.load(ControllerService.class).stream())
                .filter(provider -> provider.type().getName().startsWith("dev.nifimapping."))
                .map(ServiceLoader.Provider::get);
    }
}
