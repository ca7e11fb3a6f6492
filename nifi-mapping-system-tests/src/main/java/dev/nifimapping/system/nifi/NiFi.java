package dev.nifimapping.system.nifi;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.RestApi;
import dev.nifimapping.system.server.Checkout;
import dev.nifimapping.system.server.Loopback;
import dev.nifimapping.system.server.ServerProcess;
import dev.nifimapping.system.server.Wait;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPInputStream;

/** A real NiFi with the bundle and the stock processors. Its flow and repositories last until it is closed. */
public final class NiFi implements AutoCloseable {
    private final ServerProcess process = new ServerProcess("nifi", "TERM");
    private final NiFiOptions options;
    private final URI address;
    private final RestApi api;

    NiFi(NiFiOptions options) {
        this.options = options;
        this.address = URI.create("http://%s:%s/".formatted(Loopback.HOST, options.port()));
        this.api = new RestApi(address);
        NiFiConfiguration.write(process.home(), options);
    }

    /** Starts a new, empty NiFi and returns once it answers. */
    public static NiFi launch(NiFiOptions options) {
        var nifi = new NiFi(options);
        nifi.start();
        return nifi;
    }

    public ProcessGroup root() {
        return ProcessGroup.root(api);
    }

    public URI canvas() {
        return address.resolve("nifi/");
    }

    public Path log() {
        return process.log();
    }

    public boolean hasLogged(String text) {
        try {
            return new String(Files.readAllBytes(log()), UTF_8).contains(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The folder that holds its flow, state and repositories. */
    public Path home() {
        return process.home();
    }

    public long pid() {
        return process.pid();
    }

    RestApi api() {
        return api;
    }

    int port() {
        return options.port();
    }

    /** Starts again after {@link #stop} or {@link #kill}. Groups, processors and queues in hand stay usable. */
    public void start() {
        checkState(Loopback.isFree(options.port()), "Port %s is in use", options.port());
        process.start(command(), api::answers);
    }

    public void stop() {
        process.stop();
    }

    /** Returns once all changes to the flow are on disk. NiFi writes them in the background. */
    public void awaitFlowSaved() {
        String marker = UUID.randomUUID().toString();
        root().setComments(marker);
        Wait.until("NiFi to save its flow", () -> savedFlow().contains(marker), () -> "See " + log());
    }

    /** Ends NiFi as {@code kill -9} does. Without {@link #awaitFlowSaved}, the latest changes to the flow may be lost. */
    public void kill() {
        process.kill();
    }

    /** Tells a person where everything is, and blocks until a signal ends this JVM. */
    public void serve(PrintStream out) {
        out.println("Canvas:        " + canvas());
        out.println("JDBC drivers:  " + Checkout.JDBC_DRIVERS + " (PostgreSQL, MariaDB)");
        out.println("Log:           " + log());
        out.println("Ctrl-C stops NiFi and deletes its flow and data.");
        process.awaitShutdown();
    }

    @Override
    public void close() {
        process.close();
    }

    private String savedFlow() {
        try (var in = new GZIPInputStream(Files.newInputStream(process.home().resolve("conf/flow.json.gz")))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException beingReplaced) {
            return "";
        }
    }

    private List<String> command() {
        return ImmutableList.<String>builder()
                .add(ServerProcess.JAVA, "-Xms" + options.heap(), "-Xmx" + options.heap())
                .addAll(options.jvmOptions())
                .add(
                        "-Duser.timezone=" + options.zone(),
                        "-Djava.io.tmpdir=" + process.home(),
                        "-Djava.awt.headless=true",
                        "-Djava.net.preferIPv4Stack=true",
                        "--add-opens=java.base/java.net=ALL-UNNAMED",
                        "-Dnifi.properties.file.path=conf/nifi.properties",
                        "-Dorg.apache.nifi.management.server.address=" + Loopback.HOST + ":" + Loopback.freePort(),
                        "-classpath",
                        "conf" + File.pathSeparator + Distribution.libraries().resolve("*"),
                        LoopbackLauncher.class.getName())
                .build();
    }
}
