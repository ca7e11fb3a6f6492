package dev.nifimapping.system.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The text of a file that Download Flow Definition gives. */
public record FlowDefinition(String text) {
    public static FlowDefinition read(Path file) {
        try {
            return new FlowDefinition(Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonNode json() {
        return RestApi.parse(text.getBytes(UTF_8));
    }

    String name() {
        return json().at("/flowContents/name").asText();
    }

    Map<String, String> uploadForm(String name) {
        return Map.of("groupName", name, "positionX", "0", "positionY", "0", "clientId", "system-tests", "file", text);
    }
}
