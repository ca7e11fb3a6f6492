package dev.nifimapping.system.flow;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.server.Checkout;
import dev.nifimapping.system.server.Wait;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A process group: the place where a flow is built or uploaded, started and watched. */
public final class ProcessGroup {
    private final RestApi api;
    private final String id;
    private final String path;
    private final Members members;

    private ProcessGroup(RestApi api, String id) {
        this.api = api;
        this.id = id;
        this.path = "process-groups/" + id;
        this.members = new Members(api, path);
    }

    public static ProcessGroup root(RestApi api) {
        return new ProcessGroup(api, api.get("process-groups/root").path("id").asText());
    }

    public ProcessGroup topmost() {
        return root(api);
    }

    public String id() {
        return id;
    }

    public void moveTo(int x, int y) {
        configure("position", Map.of("x", x, "y", y));
    }

    public void setComments(String comments) {
        configure("comments", comments);
    }

    /** Starts the group on NiFi's Stateless engine, which enables the services itself. */
    public void startStateless() {
        configure("executionEngine", "STATELESS");
        schedule("RUNNING");
    }

    /** This group through another node of its cluster. */
    public ProcessGroup on(ProcessGroup anyOfThatNode) {
        return new ProcessGroup(anyOfThatNode.api, id);
    }

    private void schedule(String state) {
        api.put("flow/" + path, Map.of("id", id, "state", state));
    }

    private void configure(String setting, Object value) {
        api.putRevised(path, path, "component", Map.of("id", id, setting, value));
    }

    public ProcessGroup addGroup(String name) {
        return new ProcessGroup(api, create("process-groups", Map.of("name", name)));
    }

    /** The group's flow definition, as Download Flow Definition gives it. */
    public byte[] definition() {
        return api.download(path + "/download");
    }

    /** Uploads a flow definition as a child group with the name that it has in the file. */
    public ProcessGroup upload(Path definition) {
        return upload(FlowDefinition.read(definition).name(), definition);
    }

    public ProcessGroup upload(String name, Path definition) {
        JsonNode group = api.postForm(
                path + "/process-groups/upload", FlowDefinition.read(definition).uploadForm(name));
        return new ProcessGroup(api, group.path("id").asText());
    }

    public Catalogue catalogue() {
        return new Catalogue(api);
    }

    /** Adds a processor by the simple name of its type, such as {@code GenerateFlowFile}. */
    public Processor addProcessor(String type, Map<String, String> properties) {
        Map<String, Object> processor =
                Map.of("type", catalogue().fullName(type), "config", Map.of("properties", properties));
        return new Processor(api, this, create("processors", processor));
    }

    /** Adds a controller service by the simple name of its type. */
    public Service addService(String type, Map<String, String> properties) {
        Map<String, Object> service = Map.of("type", catalogue().fullName(type), "properties", properties);
        return new Service(api, this, create("controller-services", service));
    }

    /** Adds NiFi's DBCPConnectionPool or, for H2, which that one refuses, the system tests' own pool. */
    public Service addConnectionPool(Database database) {
        Map<String, String> properties = new HashMap<>(Map.of(
                "Database Connection URL", database.url(),
                "Database User", database.user(),
                "Password", database.password()));
        if (database.engine() == Engine.H2) {
            return addService("LoopbackH2Pool", properties);
        }
        properties.put("Database Driver Class Name", database.engine().driverClass());
        properties.put("database-driver-locations", Checkout.JDBC_DRIVERS.toString());
        return addService("DBCPConnectionPool", properties);
    }

    public Processor processor(String name) {
        return new Processor(api, this, members.idOf("processors", name));
    }

    public Service service(String name) {
        return new Service(api, this, members.idOf("controller-services", name));
    }

    /** The queue of the connection with this name. */
    public Queue queue(String name) {
        return new Queue(api, this, members.idOf("connections", name));
    }

    public ParameterContext parameters() {
        return parameterContext().orElseThrow();
    }

    /** Enables this group's own services in the order of their dependencies, or fails with the validation errors. */
    public void enableServices() {
        services().forEach(Service::enable);
        // Only then does a mapping know of a processor that is not started.
        processors().forEach(Processor::awaitValidationWithServices);
    }

    /** Enables this group's own services and starts its processors, or fails with the validation errors. */
    public void start() {
        enableServices();
        processors().forEach(Processor::requireValid);
        schedule("RUNNING");
    }

    /** As {@link #start}, but leaves one processor stopped. */
    public void startAllBut(Processor stopped) {
        enableServices();
        processors().filter(processor -> !processor.id().equals(stopped.id())).forEach(Processor::start);
    }

    /** Returns once all in this group and those below it has stopped. */
    public void stop() {
        schedule("STOPPED");
        awaitStopped();
    }

    /** A Stateless group stops its processors and disables its services itself, in the background. */
    private void awaitStopped() {
        await(
                "the group to stop",
                () -> !api.get(path)
                        .at("/component/statelessGroupScheduledState")
                        .asText()
                        .equals("RUNNING"));
        groups().forEach(ProcessGroup::awaitStopped);
        processors().forEach(Processor::awaitStopped);
    }

    /** Deletes the group with all that it holds. Its parameter contexts go too, or the next upload would reuse them. */
    public void remove() {
        stop();
        removeStopped();
    }

    private void removeStopped() {
        groups().forEach(ProcessGroup::removeStopped);
        api.put("flow/" + path + "/controller-services", Map.of("id", id, "state", "DISABLED"));
        services().forEach(service -> service.awaitState("DISABLED"));
        api.complete(path + "/empty-all-connections-requests", Map.of());
        Optional<ParameterContext> parameters = parameterContext();
        api.deleteRevised(path);
        parameters.ifPresent(ParameterContext::remove);
    }

    /** How many FlowFiles are queued in the group, or in a processor's hands. */
    public int queued() {
        return api.get(path).at("/status/aggregateSnapshot/flowFilesQueued").asInt();
    }

    /** The messages of the recent bulletins of this group's components. */
    public List<String> bulletins() {
        return api.get("flow/bulletin-board?groupId=" + id)
                .at("/bulletinBoard/bulletins")
                .valueStream()
                .map(entity -> entity.at("/bulletin/message").asText())
                .toList();
    }

    /** Waits for the condition. A time-out reports the group's queue sizes and bulletins. */
    public void await(String awaited, BooleanSupplier condition) {
        Wait.until(awaited, condition, this::diagnosis);
    }

    RestApi api() {
        return api;
    }

    String create(String collection, Map<String, Object> component) {
        return api.post(path + "/" + collection, Map.of("revision", Map.of("version", 0), "component", component))
                .path("id")
                .asText();
    }

    public Stream<Processor> processors() {
        return members.ids("processors").map(member -> new Processor(api, this, member));
    }

    public Stream<Service> services() {
        return members.ids("controller-services").map(member -> new Service(api, this, member));
    }

    private Stream<ProcessGroup> groups() {
        return members.ids("process-groups").map(member -> new ProcessGroup(api, member));
    }

    private Optional<ParameterContext> parameterContext() {
        return Optional.ofNullable(api.get(path).at("/parameterContext/id").textValue())
                .map(contextId -> new ParameterContext(api, contextId));
    }

    private String diagnosis() {
        return Stream.concat(members.queues(), bulletins().stream().map(message -> "Bulletin: " + message))
                .collect(joining("\n"));
    }
}
