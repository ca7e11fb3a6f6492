package dev.nifimapping.flow;

import com.google.common.cache.CacheBuilder;
import dev.nifimapping.run.Limits;
import dev.nifimapping.sql.TimeLimit;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/**
 * Tells when to stop trying again. An outage ends by itself, but a lock that is never released or a statement that is
 * too slow would time out for ever, so time-outs are waited out only for a Run Timeout.
 *
 * @param <W> what identifies a piece of work from one attempt to the next
 */
final class Patience<W> {
    private static final int MOST_WORK = 10_000;

    private final InstantSource clock;
    private final Map<W, Waited> waits =
            CacheBuilder.newBuilder().maximumSize(MOST_WORK).<W, Waited>build().asMap();

    /** The time since the first time-out, less that of the attempts which met an outage. */
    private record Waited(Duration time, Instant lastFault) {
        Waited until(Instant now, boolean timedOut) {
            return new Waited(timedOut ? time.plus(Duration.between(lastFault, now)) : time, now);
        }
    }

    Patience(InstantSource clock) {
        this.clock = clock;
    }

    /** Why the run must fail, or empty if the work is to be tried again. */
    Optional<Exception> failure(Limits limits, W work, Exception fault) {
        if (!MappingProcessor.isPassing(fault)) {
            forget(work);
            return Optional.of(fault);
        }
        Instant now = clock.instant();
        if (!TimeLimit.isTimeOut(fault)) {
            waits.computeIfPresent(work, (same, waited) -> waited.until(now, false));
            return Optional.empty();
        }
        Waited waited = waits.getOrDefault(work, new Waited(Duration.ZERO, now)).until(now, true);
        waits.put(work, waited);
        if (waited.time.compareTo(limits.timeout()) < 0) {
            return Optional.empty();
        }
        forget(work);
        return Optional.of(new IllegalStateException(
                "A statement kept timing out for longer than the Run Timeout. End the database session that holds its"
                        + " lock or, if the statement needs this long, raise the Run Timeout. "
                        + MappingProcessor.reason(fault),
                fault));
    }

    void forget(W work) {
        waits.remove(work);
    }
}
