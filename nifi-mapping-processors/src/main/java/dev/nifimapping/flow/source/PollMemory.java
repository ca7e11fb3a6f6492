package dev.nifimapping.flow.source;

import com.google.common.util.concurrent.RateLimiter;
import dev.nifimapping.extract.Horizon;
import dev.nifimapping.flow.MappingProcessor;
import dev.nifimapping.flow.RunWarnings;
import dev.nifimapping.run.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.nifi.logging.ComponentLog;

/** What an incremental source keeps between polls while it runs. Losing it costs only time. */
public final class PollMemory {
    private final Supplier<String> stepId;
    private final Supplier<ComponentLog> log;
    private final BooleanSupplier running;
    private final Map<String, Horizon> horizons = new ConcurrentHashMap<>();
    private final Map<String, Instant> keysAgreed = new ConcurrentHashMap<>();
    private final AtomicBoolean toldOfLag = new AtomicBoolean();
    private final RateLimiter heldBackWarnings = MappingProcessor.onceAMinute();

    private final AtomicReference<String> lastPoll = new AtomicReference<>("");

    public PollMemory(Supplier<String> stepId, Supplier<ComponentLog> log, BooleanSupplier running) {
        this.stepId = stepId;
        this.log = log;
        this.running = running;
    }

    public void clear() {
        forgetHorizons();
        lastPoll.set("");
        keysAgreed.clear();
        toldOfLag.set(false);
    }

    String stepId() {
        return stepId.get();
    }

    boolean isRunning() {
        return running.getAsBoolean();
    }

    /** Whether the last poll was for the same run, which it then did not make. */
    boolean comesAgain(Run run) {
        String poll = run.number() + " of " + run.id().instance();
        return lastPoll.getAndSet(poll).equals(poll);
    }

    void forgetHorizons() {
        horizons.clear();
    }

    Horizon horizon(String source) {
        return horizons.computeIfAbsent(source, key -> new Horizon());
    }

    boolean isComparisonDue(String source, Duration interval) {
        return !keysAgreed.getOrDefault(source, Instant.EPOCH).plus(interval).isAfter(Instant.now());
    }

    void noteKeysAgree(String source) {
        keysAgreed.put(source, Instant.now());
    }

    RunWarnings warnings(Source source, Run run) {
        return new RunWarnings(log.get(), source.mapping(), run);
    }

    /** True once. */
    boolean tellsOfLag() {
        return !toldOfLag.getAndSet(true);
    }

    /** True once a minute. */
    boolean tellsOfWait() {
        return heldBackWarnings.tryAcquire();
    }
}
