package dev.nifimapping.system.flow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Rows;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A mapping in a real NiFi, with any number of targets, that runs when it is told to. */
public final class RealLoad {
    public final RealFlow flow;
    public final Processor source;
    private final Processor trigger;
    private final Processor complete;
    private final Queue summaries;
    private final Map<Processor, Queue> rejected = new LinkedHashMap<>();

    public RealLoad(RealFlow flow, String sourceType, Map<String, String> properties) {
        this.flow = flow;
        trigger = flow.group.addProcessor("GenerateFlowFile", Map.of());
        trigger.scheduleEvery(Duration.ofHours(1));
        source = flow.step(sourceType, properties);
        source.scheduleEvery(Duration.ZERO);
        trigger.connect("success", source);
        complete = flow.step("CompleteRun", Map.of());
        Processor both = flow.group.addProcessor("LogAttribute", Map.of());
        complete.connect("success", both);
        complete.connect("failure", both);
        summaries = both.sink("success");
    }

    /** Adds a step after another. */
    public Processor step(Processor before, String type, Map<String, String> properties) {
        Processor step = flow.step(type, properties);
        before.connect("success", step);
        step.sink("rejected");
        return step;
    }

    /** Adds a target at the end of a branch. */
    public Processor target(Processor before, String type, Map<String, String> properties) {
        Processor target = flow.step(type, properties);
        before.connect("success", target);
        target.connect("success", complete);
        rejected.put(target, target.sink("rejected"));
        return target;
    }

    public void start() {
        complete.set(
                Map.of("Targets", rejected.keySet().stream().map(Processor::id).collect(joining(","))));
        flow.group.startAllBut(trigger);
    }

    /** Runs with a trigger that has these attributes, as will later ones, and gives the summary. */
    public FlowFile run(Map<String, String> attributes) {
        trigger.set(attributes);
        trigger.runOnce();
        return summaries.take();
    }

    /** Requires that the run succeeds, and returns its counts that are not 0. */
    public Map<String, Integer> succeeds(Map<String, String> attributes) {
        Map<String, String> summary = run(attributes).attributes();
        assertThat(summary).containsEntry("mapping.status", "SUCCEEDED");
        return Ending.counts(summary);
    }

    /** Requires that the run fails, and returns why. */
    public String fails(Map<String, String> attributes) {
        return run(attributes).attribute("mapping.reason");
    }

    /** The named fields of the rows that a target has rejected, in no order. */
    public List<String> rejected(Processor target, String... fields) {
        return rejected.get(target).list().stream()
                .flatMap(rows -> Rows.of(rows.content(), fields).stream())
                .toList();
    }
}
