package dev.nifimapping.system.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nifimapping.system.server.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The seconds of some work, and the most megabytes that a JVM held meanwhile after a full collection. */
record LiveHeap(double seconds, long megabytes) {
    private static final Duration PERIOD = Duration.ofSeconds(3);
    private static final Pattern TOTAL = Pattern.compile("^Total +\\d+ +(\\d+)", Pattern.MULTILINE);

    static LiveHeap during(DoubleSupplier timed, long pid) throws IOException {
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<Double> seconds = thread.submit(timed::getAsDouble);
            long most = 0;
            while (!seconds.isDone()) {
                most = Math.max(most, bytes(pid));
                Uninterruptibles.sleepUninterruptibly(PERIOD);
            }
            return new LiveHeap(Futures.getUnchecked(seconds), most >> 20);
        }
    }

    private static long bytes(long pid) throws IOException {
        String jcmd = Path.of(ServerProcess.JAVA).resolveSibling("jcmd").toString();
        Process histogram = new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram").start();
        Matcher total = TOTAL.matcher(new String(histogram.getInputStream().readAllBytes(), UTF_8));
        checkState(total.find(), "jcmd gave no histogram of process %s", pid);
        return Long.parseLong(total.group(1));
    }
}
