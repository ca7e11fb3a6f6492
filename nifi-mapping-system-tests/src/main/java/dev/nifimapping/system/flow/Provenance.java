package dev.nifimapping.system.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nifimapping.system.server.Wait;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The events that NiFi's Data Provenance shows for a processor. NiFi indexes them in the background. */
public record Provenance(Processor processor) {
    /** Waits for at least this many events of a type, and gives each in full. */
    public List<JsonNode> await(String type, int count) {
        return Wait.forValue(
                count + " " + type + " event(s)",
                () -> events().filter(event -> event.path("eventType").asText().equals(type))
                        .toList(),
                events -> events.size() >= count,
                Object::toString);
    }

    public Stream<JsonNode> events() {
        Map<String, Object> request = Map.of(
                "searchTerms",
                Map.of("ProcessorID", Map.of("value", processor.id())),
                "maxResults",
                1000,
                "summarize",
                false);
        return processor
                .api
                .complete("provenance", Map.of("provenance", Map.of("request", request)))
                .at("/results/provenanceEvents")
                .valueStream();
    }
}
