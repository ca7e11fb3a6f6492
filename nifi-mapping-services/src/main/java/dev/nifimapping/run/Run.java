package dev.nifimapping.run;

import dev.nifimapping.variable.StartValue;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Set;

/**
 * What is fixed when a run opens.
 *
 * @param number counts the runs of its instance from 1
 * @param sessionStart SESSSTARTTIME, by the clock of the source's database
 *
 */
public record Run(
        RunId id,
        long number,
        Instant opened,
        ZonedDateTime sessionStart,
        Map<String, StartValue> startValues,
        Round round) {
    Run withValues(Map<String, StartValue> values) {
        return new Run(id, number, opened, sessionStart, values, round);
    }

    /** The tables that the failed runs just before this one may have changed. */
    public Set<String> partlyLoaded() {
        return round.partlyLoaded();
    }

    @Override
    public String toString() {
        return "run " + number + (id.instance().isEmpty() ? "" : " of " + id.instance());
    }
}
