package dev.nifimapping.system.flow;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nifimapping.system.server.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** JSON over HTTP to one NiFi. Paths are relative to {@code /nifi-api/}; a refusal throws with NiFi's reason.
 * NiFi finishes most changes in the background and refuses others meanwhile, so such a refusal is first waited out. */
public final class RestApi {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final int CONFLICT = 409;
    private static final int UNAVAILABLE = 503;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI base;

    public RestApi(URI nifi) {
        this.base = nifi.resolve("nifi-api/");
    }

    /** Whether NiFi is up and has loaded its flow. */
    public boolean answers() {
        return peek("process-groups/root").has("id");
    }

    /** One attempt, which gives a missing node if NiFi is down or refuses. */
    JsonNode peek(String path) {
        try {
            HttpResponse<byte[]> response = exchange(request(path));
            return isRefusal(response) ? JSON.missingNode() : parse(response.body());
        } catch (UncheckedIOException down) {
            return JSON.missingNode();
        }
    }

    JsonNode get(String path) {
        return parse(download(path));
    }

    /** The members of a collection, which NiFi wraps in an object with one array. */
    Stream<JsonNode> list(String path) {
        return get(path).valueStream().filter(JsonNode::isArray).flatMap(JsonNode::valueStream);
    }

    byte[] download(String path) {
        return send(() -> request(path));
    }

    JsonNode post(String path, Object body) {
        return sendJson("POST", path, () -> body);
    }

    JsonNode put(String path, Object body) {
        return sendJson("PUT", path, () -> body);
    }

    /** Puts one field, along with the latest revision of the resource that it changes. */
    void putRevised(String path, String resource, String field, Object value) {
        sendJson("PUT", path, () -> Map.of("revision", revision(resource), field, value));
    }

    void delete(String path) {
        send(() -> request(path).DELETE());
    }

    /** The revision that a change to this resource must quote. */
    JsonNode revision(String path) {
        return get(path).path("revision");
    }

    void deleteRevised(String path) {
        send(() -> request(path + "?version=" + revision(path).path("version").asLong())
                .DELETE());
    }

    JsonNode postForm(String path, Map<String, String> fields) {
        String boundary = UUID.randomUUID().toString();
        var form = new StringBuilder();
        fields.forEach((name, value) -> form.append(
                "--%s\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n".formatted(boundary, name, value)));
        return parse(send(() -> request(path)
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .POST(BodyPublishers.ofString(form + "--" + boundary + "--\r\n"))));
    }

    /** Submits one of NiFi's asynchronous requests and returns it as it stands when finished. */
    JsonNode complete(String path, Object body) {
        return complete(path, path, body);
    }

    /** For a kind of request that is watched at another path than it is submitted to. */
    JsonNode complete(String path, String requests, Object body) {
        JsonNode submitted = post(path, body);
        String status = requests + "/" + field(submitted, "requestId", "id").asText();
        Wait.until(
                status,
                () -> field(get(status), "complete", "finished").asBoolean(),
                () -> get(status).toString());
        JsonNode finished = requestIn(get(status));
        delete(status);
        checkState(!finished.hasNonNull("failureReason"), "%s failed: %s", path, finished.path("failureReason"));
        return finished;
    }

    // The kinds of request differ only in what they call their wrapper and their fields.
    private static JsonNode requestIn(JsonNode entity) {
        return entity.findParent("percentCompleted");
    }

    private static JsonNode field(JsonNode entity, String name, String otherName) {
        JsonNode request = requestIn(entity);
        return request.path(request.has(name) ? name : otherName);
    }

    private JsonNode sendJson(String method, String path, Supplier<Object> body) {
        return parse(send(() -> request(path)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        BodyPublishers.ofString(JSON.valueToTree(body.get()).toString()))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(base.resolve(path)).timeout(Wait.LIMIT);
    }

    private byte[] send(Supplier<HttpRequest.Builder> request) {
        HttpResponse<byte[]> response = Wait.forValue(
                "NiFi to accept a request",
                () -> exchange(request.get()),
                answer -> !isPassing(answer),
                RestApi::describe);
        if (isRefusal(response)) {
            throw new IllegalStateException(describe(response));
        }
        return response.body();
    }

    private static boolean isRefusal(HttpResponse<byte[]> response) {
        return response.statusCode() >= 300;
    }

    /** A component or the cluster is between two states. Only a read is safe to repeat after an internal error. */
    private static boolean isPassing(HttpResponse<byte[]> response) {
        int status = response.statusCode();
        return status == CONFLICT
                || status == UNAVAILABLE
                || (status >= 500 && response.request().method().equals("GET"))
                || (isRefusal(response) && describe(response).contains("not the most up-to-date revision"));
    }

    private static String describe(HttpResponse<byte[]> response) {
        return "NiFi answered %s to %s: %s"
                .formatted(response.statusCode(), response.request(), new String(response.body(), UTF_8));
    }

    private HttpResponse<byte[]> exchange(HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        try {
            return client.send(request, BodyHandlers.ofByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(request.toString(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(request + " was interrupted", e);
        }
    }

    static JsonNode parse(byte[] json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
