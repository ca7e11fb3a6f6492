package dev.nifimapping.system.flow;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A processor on the canvas. */
public final class Processor extends Component {
    Processor(RestApi api, ProcessGroup group, String id) {
        super(api, group, "processors", id);
    }

    @Override
    public void set(Map<String, String> properties) {
        configure("properties", properties);
    }

    /** How far down the canvas it stands. */
    public long top() {
        return details().at("/position/y").asLong();
    }

    public void scheduleEvery(Duration period) {
        configure("schedulingPeriod", period.toMillis() + " ms");
    }

    public void setConcurrentTasks(int tasks) {
        configure("concurrentlySchedulableTaskCount", tasks);
    }

    public void autoTerminate(String... relationships) {
        configure("autoTerminatedRelationships", List.of(relationships));
    }

    public Queue connect(String relationship, Processor next) {
        return connect(relationship, next.id(), "PROCESSOR");
    }

    /** Connects the relationship to a funnel of its own, so that its FlowFiles stay queued for inspection. */
    public Queue sink(String relationship) {
        return connect(relationship, group.create("funnels", Map.of()), "FUNNEL");
    }

    public void start() {
        requireValid();
        setRunStatus("RUNNING");
    }

    public void stop() {
        setRunStatus("STOPPED");
        awaitStopped();
    }

    /** Stops it without waiting for its tasks, as Terminate does. */
    public void terminate() {
        setRunStatus("STOPPED");
        api.delete(path + "/threads");
    }

    /** Replays the FlowFile of its latest provenance event. Returns false if there is none that can be replayed. */
    public boolean replayLatest() {
        JsonNode replay = api.post("provenance-events/latest/replays", Map.of("componentId", id(), "nodes", "ALL"))
                .path("aggregateSnapshot");
        return replay.path("eventAvailable").asBoolean() && !replay.hasNonNull("failureExplanation");
    }

    /** How long it rests after a trigger that could do nothing. */
    public void yieldFor(Duration period) {
        configure("yieldDuration", period.toMillis() + " ms");
    }

    /** Triggers the stopped processor once and returns when it has finished. */
    public void runOnce() {
        requireValid();
        setRunStatus("RUN_ONCE");
        awaitStopped();
    }

    public List<String> relationships() {
        return details().path("relationships").findValuesAsText("name");
    }

    /** Its tasks of the last five minutes. */
    public record Tasks(long count, long nanos) {}

    public Tasks tasks() {
        JsonNode status = api.get(path).at("/status/aggregateSnapshot");
        return new Tasks(
                status.path("taskCount").asLong(),
                status.path("tasksDurationNanos").asLong());
    }

    /** This processor's counters, by name. */
    public Map<String, Long> counters() {
        return api.get("counters")
                .at("/counters/aggregateSnapshot/counters")
                .valueStream()
                .filter(counter -> counter.path("context").asText().contains(id()))
                .collect(toMap(
                        counter -> counter.path("name").asText(),
                        counter -> counter.path("valueCount").asLong()));
    }

    /** A Run Once that has yet to begin has no thread, and shows only in the state. */
    void awaitStopped() {
        group.await(name() + " to stop", () -> {
            if (is("RUNNING")) {
                // A stop can miss a processor that is just starting.
                setRunStatus("STOPPED");
            }
            return is("STOPPED") && activeThreads() == 0;
        });
    }

    private int activeThreads() {
        return api.post("processors/run-status-details/queries", Map.of("processorIds", List.of(id())))
                .at("/runStatusDetails/0/runStatusDetails/activeThreadCount")
                .asInt();
    }

    private void configure(String setting, Object value) {
        update("config", Map.of(setting, value));
    }

    private Queue connect(String relationship, String destinationId, String destinationType) {
        Map<String, Object> connection = Map.of(
                "source", Map.of("id", id(), "groupId", group.id(), "type", "PROCESSOR"),
                "destination", Map.of("id", destinationId, "groupId", group.id(), "type", destinationType),
                "selectedRelationships", List.of(relationship));
        return new Queue(api, group, group.create("connections", connection));
    }
}
