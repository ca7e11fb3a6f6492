package dev.nifimapping.system.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.faults.Gate;
import dev.nifimapping.system.flow.FlowFile;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Provenance;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.server.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** An operator watches a load of three batches, of which each has a row in error. */
@ExtendWith(SharedNiFi.class)
class MonitoringIT {
    private static final String SECRET = "hunter2";
    private static final String MAPPING = "StandardMappingVariableService";

    private ProcessGroup group;
    private Database database;
    private RealFlow flow;
    private Processor source;
    private Processor target;
    private Queue summaries;

    @BeforeEach
    void build(ProcessGroup group, Database database) {
        this.group = group;
        this.database = database;
        Load.createTables(database, "id INT PRIMARY KEY, ts TIMESTAMP");
        database.execute(
                "INSERT INTO src SELECT n, LOCALTIMESTAMP(0) - INTERVAL '85 hours' + n * INTERVAL '1 s'"
                        + " FROM generate_series(1, 30) n",
                "ALTER TABLE tgt ADD CHECK (id % 10 <> 5)");
        flow = new RealFlow(
                group,
                database.withOptions("password=" + database.password()),
                Map.of("$$Last", "variable datetime", "SENSITIVE.$$Token", SECRET));
        source = flow.step(
                "IncrementalExtract",
                Map.of(
                        "Table Name", "src",
                        "Cursor Column", "ts",
                        "Watermark Variable", "$$Last",
                        "Source Filter", "id::text <> '$$Token'",
                        "Rows Per Batch", "10"));
        source.scheduleEvery(Duration.ofHours(1));
        summaries = flow.end(source, "success", Map.of());
        target = group.processor("DataDrivenTarget");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRunShowsInStateCountersProvenanceOneBulletinAndItsSummary() throws SQLException, IOException {
        try (Gate gate = new Gate(database)) {
            gate.holdInsert("tgt", 20);
            group.start();
            gate.awaitWaiting(1);

            // The second batch is written but for its last row, and not committed.
            awaitState("progress: rows read", "30");
            awaitState("progress: rows committed", "10 by DataDrivenTarget");
            assertThat(flow.mapping.state().get("progress: run")).startsWith("1, opened ");
            awaitCounter(target, "Rows inserted", 9);
        }

        JsonNode summary = onlySummary();
        assertThat(summary.at("/status").asText()).isEqualTo("SUCCEEDED");
        assertThat(summary.at("/rows/inserted").asInt()).isEqualTo(27);
        awaitCounter(source, "Rows read", 30);
        awaitCounter(target, "Rows inserted", 27);
        awaitCounter(target, "Rows rejected", 3);
        assertThat(flow.mapping.state()).doesNotContainKey("progress: run");
        assertThat(flow.mapping.state().get("age of $$Last")).startsWith("3 d");
        assertThat(bulletinsWith("rows are in error"))
                .singleElement()
                .asString()
                .contains(MAPPING, "run 1", "rejected relationship");

        List<JsonNode> received = new Provenance(source).await("RECEIVE", 3);
        List<JsonNode> sent = new Provenance(target).await("SEND", 3);
        assertThat(received).hasSize(3).allMatch(event -> address(event).matches("jdbc://PostgreSQL/test_.*src.*"));
        assertThat(sent).hasSize(3).allMatch(event -> address(event).matches("jdbc://PostgreSQL/test_.*tgt.*"));
        assertThat(group.processors()
                        .map(Provenance::new)
                        .flatMap(Provenance::events)
                        .toList()
                        .toString())
                .contains("mapping.trail")
                .doesNotContain(SECRET, database.password());
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aFailedRunCountsOnlyWhatWasCommittedAndIsNamedInBulletins() throws IOException {
        database.execute(
                "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE undefined_table; END'",
                "CREATE TRIGGER refuse BEFORE INSERT ON tgt FOR EACH ROW WHEN (NEW.id = 20) EXECUTE FUNCTION refuse()");

        group.start();

        JsonNode summary = onlySummary();
        assertThat(summary.at("/status").asText()).isEqualTo("FAILED");
        assertThat(summary.at("/reason").asText()).contains("DataDrivenTarget", "undefined_table");
        assertThat(summary.at("/rows/inserted").asInt()).isEqualTo(9);
        awaitCounter(group.processor("CompleteRun"), "Runs failed", 1);
        awaitCounter(target, "Rows inserted", 9);
        assertThat(database.rows(Load.IDS)).hasSize(9);
        group.await("the bulletins", () -> bulletinsWith("failed").size() >= 2);
        assertThat(bulletinsWith("failed"))
                .as("one where it failed, and one from CompleteRun")
                .hasSize(2)
                .allSatisfy(bulletin -> assertThat(bulletin)
                        .contains(MAPPING, "undefined_table")
                        .containsIgnoringCase("run 1"));
    }

    private JsonNode onlySummary() throws IOException {
        FlowFile summary = summaries.take();
        assertThat(summary.attribute("mime.type")).isEqualTo("application/json");
        JsonNode json = new ObjectMapper().readTree(summary.content());
        assertThat(json.at("/mapping").asText()).isEqualTo(MAPPING);
        assertThat(json.at("/number").asInt()).isEqualTo(1);
        assertThat(summary.text()).doesNotContain(SECRET);
        return json;
    }

    private List<String> bulletinsWith(String text) {
        return group.bulletins().stream()
                .filter(bulletin -> bulletin.contains(text))
                .toList();
    }

    private static String address(JsonNode event) {
        return event.path("transitUri").asText();
    }

    private void awaitState(String entry, String value) {
        Wait.forValue(entry + " " + value, flow.mapping::state, state -> value.equals(state.get(entry)), Map::toString);
    }

    /** A counter never goes down, so one that counted too much is never seen with the right number. */
    private static void awaitCounter(Processor processor, String name, long value) {
        Wait.forValue(
                name + " " + value, processor::counters, all -> all.getOrDefault(name, 0L) == value, Map::toString);
    }
}
