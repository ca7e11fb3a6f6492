package dev.nifimapping.system.flow;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The FlowFiles that wait in a connection. */
public final class Queue {
    public static final int MOST_LISTED = 100;

    private final RestApi api;
    private final ProcessGroup group;
    private final String id;
    private final String path;

    Queue(RestApi api, ProcessGroup group, String id) {
        this.api = api;
        this.group = group;
        this.id = id;
        this.path = "flowfile-queues/" + id;
    }

    public int size() {
        return api.get("connections/" + id)
                .at("/status/aggregateSnapshot/flowFilesQueued")
                .asInt();
    }

    /** Copies the FlowFiles, oldest first, and leaves them queued. NiFi lists only the first {@link #MOST_LISTED}. */
    public List<FlowFile> list() {
        return summaries()
                .sorted(comparingLong(summary -> -queuedMillis(summary)))
                .map(this::download)
                .toList();
    }

    /** When the latest of the listed FlowFiles was queued, on the scale of {@link System#nanoTime}. */
    public long lastArrival() {
        JsonNode latest = summaries().min(comparingLong(Queue::queuedMillis)).orElseThrow();
        // A listing takes several requests, so it cannot say to the millisecond when it was made.
        long asked = System.nanoTime();
        JsonNode details = api.get(path + "/flowfiles/" + latest.path("uuid").asText());
        return asked
                + (System.nanoTime() - asked) / 2
                - Duration.ofMillis(queuedMillis(details.path("flowFile"))).toNanos();
    }

    private static long queuedMillis(JsonNode flowFile) {
        return flowFile.path("queuedDuration").asLong();
    }

    private Stream<JsonNode> summaries() {
        return api.complete(path + "/listing-requests", Map.of())
                .path("flowFileSummaries")
                .valueStream();
    }

    /** Waits until at least this many FlowFiles are queued, and lists them. */
    public List<FlowFile> await(int count) {
        group.await(count + " FlowFile(s) in connection " + id, () -> size() >= count);
        return list();
    }

    /** Waits for a FlowFile, requires that it is the only one, and removes it. No other may be on its way. */
    public FlowFile take() {
        FlowFile only = Iterables.getOnlyElement(await(1));
        drop();
        return only;
    }

    public void drop() {
        api.complete(path + "/drop-requests", Map.of());
    }

    /** Spreads the FlowFiles over the nodes of a cluster. */
    public Queue roundRobin() {
        return configure("loadBalanceStrategy", "ROUND_ROBIN");
    }

    public Queue newestFirst() {
        return configure("prioritizers", List.of("org.apache.nifi.prioritizer.NewestFlowFileFirstPrioritizer"));
    }

    private Queue configure(String setting, Object value) {
        String connection = "connections/" + id;
        api.putRevised(connection, connection, "component", Map.of("id", id, setting, value));
        return this;
    }

    private FlowFile download(JsonNode summary) {
        String flowFile = path + "/flowfiles/" + summary.path("uuid").asText();
        String node = summary.hasNonNull("clusterNodeId")
                ? "?clusterNodeId=" + summary.path("clusterNodeId").asText()
                : "";
        JsonNode details = api.get(flowFile + node).path("flowFile");
        Map<String, String> attributes = details.path("attributes")
                .propertyStream()
                .collect(toMap(
                        Map.Entry::getKey, attribute -> attribute.getValue().asText()));
        // NiFi refuses to download a FlowFile that never had content.
        return new FlowFile(
                attributes,
                details.path("size").asLong() == 0 ? new byte[0] : api.download(flowFile + "/content" + node));
    }
}
