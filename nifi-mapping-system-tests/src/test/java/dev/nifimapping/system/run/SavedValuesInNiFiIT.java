package dev.nifimapping.system.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.run.Watermarks;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Service;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** An operator's changes to saved values, in a real NiFi. */
@ExtendWith(SharedNiFi.class)
class SavedValuesInNiFiIT {
    @DatabaseTest(Engine.POSTGRESQL)
    void savedValuesAreRewoundWhileRunningAndCarriedToAReimportedFlow(
            ProcessGroup group, Database database, @TempDir Path directory) throws IOException {
        Load.createTables(database, "id INT PRIMARY KEY");
        database.execute("INSERT INTO src VALUES (1), (2)");
        ProcessGroup first = group.addGroup("first");
        RealFlow flow = new RealFlow(first, database, Map.of());
        Processor source = flow.step("IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "id"));
        source.scheduleEvery(Duration.ofMillis(200));
        Queue summaries = flow.start(source, "success", Map.of());
        summaries.take();
        database.execute("INSERT INTO src VALUES (3)");
        summaries.take();
        database.execute("DELETE FROM tgt WHERE id = 3");
        Path definition = Files.write(directory.resolve("flow.json"), first.definition());

        Processor operator = flow.step("SetVariables", Map.of("Action", "Rewind"));
        Queue done = operator.sink("success");
        // NiFi skips a Run Once that comes while the processor yields.
        operator.yieldFor(Duration.ofMillis(1));
        first.start();
        first.await("the advice", () -> first.bulletins().toString().contains("choose Run Once"));
        operator.stop();
        assertThat(done.size()).isZero();
        operator.runOnce();
        assertThat(done.take().text()).contains("was 3 and is now 2");
        assertThat(summaries.await(1).getFirst().attributes()).containsEntry("mapping.rows.inserted", "1");
        // A run that was open during the rewind does not move the watermark.
        first.await("the watermark", () -> "3".equals(flow.mapping.state().get(Watermarks.ownVariable(source.id()))));

        first.stop();
        operator.set(Map.of("Action", "Export Saved Values"));
        operator.runOnce();
        String export = done.take().text();
        ProcessGroup second = group.upload("second", definition);
        second.service("DBCPConnectionPool").set(Map.of("Password", database.password()));
        second.enableServices();
        second.processor("IncrementalExtract").requireValid();
        Service mapping = second.service("StandardMappingVariableService");
        Processor importer = second.addProcessor(
                "SetVariables",
                Map.of(
                        "Mapping Variable Service",
                        mapping.id(),
                        "Action",
                        "Import Saved Values",
                        "Saved Values",
                        export));
        importer.autoTerminate("success", "failure");
        importer.runOnce();
        database.execute("INSERT INTO src VALUES (4)");
        second.start();

        second.await("its first run", () -> mapping.state().containsKey("run 1"));
        assertThat(mapping.state().get("run 1")).startsWith("SUCCEEDED").endsWith(" 1 read, 1 inserted");
    }
}
