package dev.nifimapping.system.mock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.CompleteRun;
import dev.nifimapping.system.server.Wait;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.nifi.util.MockFlowFile;

/** A mapping's CompleteRun, with the summaries that it has emitted. */
public final class Ending {
    private final MockMapping mapping;
    private final MockStep step;
    private final List<MockFlowFile> successes;
    private final List<MockFlowFile> failures;

    public Ending(MockMapping mapping, Map<String, String> properties) {
        this.mapping = mapping;
        step = mapping.add(new CompleteRun(), properties);
        successes = step.sink("success");
        failures = step.sink("failure");
    }

    public MockStep step() {
        return step;
    }

    /** Drains the mapping until a run has ended, for one that has to wait out a pause or a time-out. */
    public Ending await() {
        Wait.until(
                "the run to end",
                () -> {
                    mapping.drain();
                    return !isSilent();
                },
                () -> mapping.state().toString());
        return this;
    }

    /** Requires that one run has succeeded since the last look, and returns its counts that are not 0. */
    public Map<String, Integer> succeeded() {
        assertThat(failures.stream().map(failure -> failure.getAttribute("mapping.reason")))
                .isEmpty();
        assertThat(successes).hasSize(1);
        return counts(successes.removeFirst().getAttributes());
    }

    /** Those of a summary that are not 0. */
    public static Map<String, Integer> counts(Map<String, String> attributes) {
        Map<String, Integer> counts = new TreeMap<>();
        attributes.forEach((name, value) -> {
            if (name.startsWith("mapping.rows.") && !value.equals("0")) {
                counts.put(name.substring("mapping.rows.".length()), Integer.valueOf(value));
            }
        });
        return counts;
    }

    /** Requires that one run has failed since the last look, and returns why. */
    public String failed() {
        assertThat(successes).isEmpty();
        assertThat(failures).hasSize(1);
        return failures.removeFirst().getAttribute("mapping.reason");
    }

    /** Whether no run has ended since the last look. */
    public boolean isSilent() {
        return successes.isEmpty() && failures.isEmpty();
    }
}
