package dev.nifimapping.system.flow;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/** What NiFi lists as standing in the process group at this path. */
record Members(RestApi api, String path) {
    Stream<String> ids(String collection) {
        return entities(collection).map(entity -> entity.path("id").asText());
    }

    String idOf(String collection, String name) {
        List<JsonNode> named = entities(collection)
                .filter(entity -> entity.at("/component/name").asText().equals(name))
                .toList();
        checkArgument(named.size() == 1, "%s components are named %s", named.size(), name);
        return named.getFirst().path("id").asText();
    }

    /** A line for each connection, with what it holds. */
    Stream<String> queues() {
        return entities("connections")
                .map(connection -> "Queue %s, %s %s: %s"
                        .formatted(
                                connection.path("id").asText(),
                                connection.at("/component/source/name").asText(),
                                connection.at("/component/selectedRelationships"),
                                connection
                                        .at("/status/aggregateSnapshot/queued")
                                        .asText()));
    }

    private Stream<JsonNode> entities(String collection) {
        return api.list(
                collection.equals("controller-services")
                        ? "flow/" + path + "/controller-services?includeAncestorGroups=false"
                        : path + "/" + collection);
    }
}
