package dev.nifimapping.system.server;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A server that runs as a child process in its own temporary folder. Its log outlives it, in the build folder. */
public final class ServerProcess implements AutoCloseable {
    /** The program that runs this JVM. */
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
    // A JVM that shuts down on SIGINT or SIGTERM reports 128 plus the signal's number.
    private static final Set<Integer> CLEAN_EXITS = Set.of(0, 130, 143);

    private final String name;
    private final String stopSignal;
    private final Path home;
    private @Nullable Process process;

    /** Creates the folder. The stop signal, such as TERM, is the one that asks this server for a clean shutdown. */
    public ServerProcess(String name, String stopSignal) {
        this.name = name;
        this.stopSignal = stopSignal;
        try {
            Files.createDirectories(Checkout.LOGS);
            this.home = Files.createTempDirectory("nifi-mapping-" + name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public Path home() {
        return home;
    }

    public Path log() {
        return Checkout.LOGS.resolve(home.getFileName() + ".log");
    }

    public long pid() {
        return requireNonNull(process).pid();
    }

    /** Runs a set-up command to its end. */
    public void prepare(List<String> command) {
        int status = launch(command).onExit().join().exitValue();
        checkState(status == 0, "Setting up %s ended with status %s; see %s", name, status, log());
    }

    /** Starts the server and returns once it answers. */
    public void start(List<String> command, BooleanSupplier answers) {
        Process started = launch(command);
        Wait.until(
                name + " to answer",
                () -> {
                    checkState(started.isAlive(), "%s ended before it answered; see %s", name, log());
                    return answers.getAsBoolean();
                },
                () -> "See " + log());
    }

    /** Blocks until the server has ended, and fails unless a request to shut down ended it. */
    public void awaitShutdown() {
        int status = requireNonNull(process).onExit().join().exitValue();
        checkState(CLEAN_EXITS.contains(status), "%s ended with status %s; see %s", name, status, log());
    }

    /** Asks for a clean shutdown, and kills a server that does not comply. */
    public synchronized void stop() {
        if (process != null && process.isAlive()) {
            spawn(List.of("sh", "-c", "kill -s " + stopSignal + " " + process.pid()));
            process.onExit()
                    .completeOnTimeout(process, STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join();
            kill();
        }
    }

    /** Ends the server as {@code kill -9} does. */
    public synchronized void kill() {
        if (process != null) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
    }

    /** Stops the server and deletes its folder. The end of this JVM does the same. */
    @Override
    public synchronized void close() {
        stop();
        if (Files.exists(home)) {
            try {
                MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private synchronized Process launch(List<String> command) {
        checkState(Files.exists(home), "%s is closed", name);
        checkState(process == null || !process.isAlive(), "%s is already running", name);
        process = spawn(command);
        return process;
    }

    private Process spawn(List<String> command) {
        try {
            return new ProcessBuilder(command)
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(log().toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
