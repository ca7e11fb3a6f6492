package dev.nifimapping.system.flow;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;

/** The types of component that a NiFi offers, and their documentation. Each is known by its simple name. */
public final class Catalogue {
    private final RestApi api;

    Catalogue(RestApi api) {
        this.api = api;
    }

    /** What the page View Documentation is drawn from. */
    public JsonNode documentation(String simpleName) {
        JsonNode type = type(simpleName);
        String kind = type.has("controllerServiceApis") ? "controller-service" : "processor";
        return api.get("flow/" + kind + "-definition/" + coordinates(type));
    }

    /** In Markdown. */
    public String additionalDetails(String simpleName) {
        return api.get("flow/additional-details/" + coordinates(type(simpleName)))
                .path("additionalDetails")
                .asText();
    }

    String fullName(String simpleName) {
        return type(simpleName).path("type").asText();
    }

    private JsonNode type(String simpleName) {
        return Stream.of("flow/processor-types", "flow/controller-service-types")
                .flatMap(api::list)
                .filter(type -> type.path("type").asText().endsWith("." + simpleName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("NiFi has no " + simpleName));
    }

    private static String coordinates(JsonNode type) {
        return Stream.of("/bundle/group", "/bundle/artifact", "/bundle/version", "/type")
                .map(part -> type.at(part).asText())
                .collect(joining("/"));
    }
}
