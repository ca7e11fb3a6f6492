package dev.nifimapping.system.nifi;

import dev.nifimapping.system.server.Loopback;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;

/**
 * How to start a NiFi.
 *
 * @param heap both its first and its largest size, as NiFi is shipped
 * @param properties further entries of {@code nifi.properties}
 */
public record NiFiOptions(
        int port,
        String heap,
        ZoneId zone,
        boolean stockProcessors,
        List<String> jvmOptions,
        Map<String, String> properties) {

    /** A free port, 1 GB and this JVM's zone, which the build sets to one with daylight saving for tests. */
    public static NiFiOptions defaults() {
        return new NiFiOptions(Loopback.freePort(), "1g", TimeZone.getDefault().toZoneId(), true, List.of(), Map.of());
    }

    /** For a NiFi that is started often and moves few rows. */
    public static NiFiOptions quickToStart() {
        return defaults()
                .withJvmOptions(
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xms512m",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:-BytecodeVerificationRemote");
    }

    public NiFiOptions withPort(int port) {
        return new NiFiOptions(port, heap, zone, stockProcessors, jvmOptions, properties);
    }

    public NiFiOptions withHeap(String heap) {
        return new NiFiOptions(port, heap, zone, stockProcessors, jvmOptions, properties);
    }

    public NiFiOptions withZone(ZoneId zone) {
        return new NiFiOptions(port, heap, zone, stockProcessors, jvmOptions, properties);
    }

    public NiFiOptions withoutStockProcessors() {
        return new NiFiOptions(port, heap, zone, false, jvmOptions, properties);
    }

    NiFiOptions withJvmOptions(String... more) {
        List<String> all = Stream.concat(jvmOptions.stream(), Stream.of(more)).toList();
        return new NiFiOptions(port, heap, zone, stockProcessors, all, properties);
    }

    NiFiOptions withProperties(Map<String, String> properties) {
        return new NiFiOptions(port, heap, zone, stockProcessors, jvmOptions, properties);
    }
}
