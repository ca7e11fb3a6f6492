package dev.nifimapping.system.parameter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.io.TempDir;

/** A sensitive value reaches SQL and expressions, and nothing that is stored or shown. */
class SensitiveParametersIT {
    @TempDir
    Path directory;

    private String file(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    @DatabaseTest
    void aSensitiveValueIsUsedAndShownNowhere(Database database) throws IOException {
        Load.createTables(database, "id INT, token VARCHAR(30)");
        database.execute("INSERT INTO src VALUES (1, 'hunter''s2'), (2, 'other')");
        String file = file("p", "[Global]\n$$Token=hunter's2");
        Load load = Load.query(
                        database,
                        Map.of("$$Token", "sensitive parameter string", "Parameter File", file),
                        "SELECT * FROM src WHERE token = '$$Token'")
                .flagging("IIF(token = $$Token, DD_INSERT, DD_REJECT)");
        List<MockFlowFile> batches = load.target.sink("success");
        List<MockFlowFile> summaries = load.ending.step().sink("success");
        load.source.trigger();
        Map<String, String> whileOpen = load.mapping.state();
        // The service forgets what it holds in memory, as it does in a restart.
        load.mapping.set("Run Timeout", "2 hours");
        load.mapping.drain();
        assertThat(load.ending.succeeded()).containsEntry("inserted", 1);

        load.source.set(Map.of("SQL Query", "SELECT 1 1 '$$Token'"));
        String reason = load.run().failed();
        if (database.engine() != Engine.POSTGRESQL) {
            assertThat(reason).as("the database quotes the statement").contains("********");
        }

        List<String> provenance = Stream.of(load.source, load.strategy, load.target, load.ending.step())
                .flatMap(step -> step.runner().getProvenanceEvents().stream())
                .map(event -> event.getEventType() + " " + event.getTransitUri() + " " + event.getDetails() + " "
                        + event.getAttributes())
                .toList();
        assertThat(provenance)
                .anyMatch(event -> event.startsWith("RECEIVE jdbc"))
                .anyMatch(event -> event.startsWith("SEND jdbc"));
        assertThat(List.of(
                                provenance,
                                whileOpen,
                                load.mapping.state(),
                                batches.getFirst().getAttributes(),
                                summaries.getFirst().getAttributes(),
                                summaries.getFirst().getContent(),
                                reason,
                                load.source.bulletins(),
                                load.strategy.bulletins(),
                                load.ending.step().bulletins())
                        .toString())
                .doesNotContainIgnoringCase("hunter");
        assertThat(load.mapping
                        .add(new SetVariables(), Map.of("Assignments", "SET &leak = $$Token"))
                        .validationErrors())
                .singleElement()
                .asString()
                .contains("$$Token is sensitive");
    }

    @DatabaseTest(Engine.H2)
    void aSensitiveValueThatMayHaveChangedSinceARestartFailsTheRun(Database database) throws IOException {
        Load.createTables(database, "id INT");
        Load load = Load.query(
                database,
                Map.of("$$Pin", "sensitive parameter integer", "Parameter File", file("p", "[Global]\n$$Pin=1234")),
                "SELECT 1 AS id");
        load.source.trigger();
        Files.setLastModifiedTime(
                Path.of(file("p", "[Global]\n$$Pin=5678")),
                FileTime.from(Instant.now().plusSeconds(5)));
        load.mapping.set("Run Timeout", "2 hours");
        load.mapping.drain();

        assertThat(load.ending.failed()).contains("has changed since the run opened");
    }

    @DatabaseTest(Engine.H2)
    void postSqlGetsASensitiveValueAndAWatermarkNoticesItChange(Database database) throws IOException {
        Load.createTables(database, "ts INT, token VARCHAR(30)");
        database.execute("INSERT INTO src VALUES (2, 'hunter2'), (1, 'hunter3')");
        Load load = Load.incremental(
                database,
                Map.of(
                        "$$Token",
                        "sensitive parameter string",
                        "Parameter File",
                        file("p", "[Global]\n$$Token=hunter2")));
        load.source.set(Map.of("Source Filter", "token = '$$Token'"));
        load.target.set(Map.of(
                "Post SQL",
                "UPDATE tgt SET token = UPPER('$$Token'); WRONG '$$Token'",
                "On Pre-Post SQL Error",
                "Continue"));

        load.run().succeeded();
        file("p", "[Global]\n$$Token=hunter3");

        assertThat(database.rows("SELECT token FROM tgt")).containsExactly("HUNTER2");
        assertThat(load.run().failed()).contains("The saved watermark belongs to");
        assertThat(load.target.bulletins() + " " + load.mapping.state())
                .contains("In StandardMappingVariableService, run 1: ", "The run goes on")
                .doesNotContain("hunter");
    }
}
