package dev.nifimapping.system.parameter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.DatabaseServer;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.FlowFile;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Service;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.nifi.NiFi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Parameters and process flow together with NiFi's own services, processors and buttons. */
@ExtendWith(SharedNiFi.class)
class ParametersInNiFiIT {
    private static Processor trigger(ProcessGroup group, Map<String, String> attributes) {
        Processor trigger = group.addProcessor("GenerateFlowFile", attributes);
        trigger.scheduleEvery(Duration.ofHours(1));
        return trigger;
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void twoTasksRunOneMappingWithTheirOwnValuesAndConnections(
            NiFi nifi, ProcessGroup group, Database database, DatabaseServer server) throws IOException {
        Load.createTables(database, "id INT, region VARCHAR(9)");
        Map<String, String> pools = new HashMap<>();
        for (String region : List.of("east", "west")) {
            Database regional = server.createDatabase("regional_" + region);
            regional.execute(
                    "CREATE TABLE src (id INT, token VARCHAR(20))",
                    "INSERT INTO src VALUES (1, 'hunter2'), (2, 'hunter2'), (2, 'other')",
                    "CREATE TABLE names AS SELECT n AS k, '" + region + "' AS region FROM generate_series(1, 2) n");
            pools.put(region, group.addConnectionPool(regional).id());
        }
        RealFlow flow = new RealFlow(
                group,
                database,
                Map.of(
                        "$$SourceConnection",
                        "parameter string",
                        "$$Warehouse",
                        "parameter string = dw",
                        "mplt.$$Id",
                        "parameter integer",
                        "SENSITIVE.$$Token",
                        "hunter2",
                        "Parameter Sets",
                        "[1]\n$$SourceConnection=east\nmplt.$$Id=1\n[2]\n$$SourceConnection=west\nmplt.$$Id=2\n[3]\n$$SourceConnection=north"));
        pools.put("dw", flow.pool.id());
        String pool = "Database Connection Pooling Service";
        String lookup = group.addService("DBCPConnectionPoolLookup", pools).id();
        Service mapplet = group.addService(
                "MappletVariableService",
                Map.of("Mapping Variable Service", flow.mapping.id(), "Mapplet Name", "mplt"));
        Processor source = flow.step(
                "ParameterizedSourceQualifier", Map.of("SQL Query", "SELECT id FROM src WHERE token = '$$Token'"));
        source.set(Map.of(pool, lookup, "Connection Name", "$$SourceConnection"));
        source.scheduleEvery(Duration.ZERO);
        Processor names = flow.step(
                "MappingLookup",
                Map.of("Table Name", "names", "Lookup Condition", "k = id", "Return Columns", "region"));
        names.set(Map.of(pool, lookup, "Connection Name", "$$SourceConnection"));
        Processor strategy = flow.step(
                "UpdateStrategy", Map.of("Update Strategy Expression", "IIF(id = $$Id, DD_INSERT, DD_REJECT)"));
        strategy.set(Map.of("Mapping Variable Service", mapplet.id()));
        names.sink("rejected");
        strategy.sink("rejected");
        for (String task : List.of("1", "2", "3")) {
            Processor start = flow.step("StartRun", Map.of("Parameter Set", task, "Instance Name", task));
            trigger(group, Map.of()).connect("success", start);
            start.connect("success", source);
        }
        source.connect("success", names);
        names.connect("success", strategy);

        List<FlowFile> summaries = flow.start(
                        strategy, "success", Map.of(pool, lookup, "Connection Name", "$$Warehouse"))
                .await(3);

        assertThat(database.rows("SELECT * FROM tgt ORDER BY id")).containsExactly("1|east", "2|west");
        assertThat(summaries.toString()).contains("has no pool named 'north'");
        group.stop();
        mapplet.disable();
        flow.mapping.disable();
        String report = flow.mapping.verify().toString();
        assertThat(report)
                .contains("Starts with 'dw' (initial). Used in Connection Name of DataDrivenTarget")
                .contains("Starts with '********' (initial). Used in SQL Query of ParameterizedSourceQualifier ["
                        + source.id())
                .contains("Used in Update Strategy Expression of UpdateStrategy");
        assertThat(List.of(
                                report,
                                summaries,
                                summaries.stream().map(FlowFile::text).toList(),
                                flow.mapping.state(),
                                new String(group.definition(), UTF_8),
                                Files.readString(nifi.log()))
                        .toString())
                .doesNotContain("hunter2");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aGatewayChoosesFlatFileAOrFlatFileB(ProcessGroup group, Database database, @TempDir Path directory)
            throws IOException {
        Load.createTables(database, "id INT");
        Files.writeString(directory.resolve("FlatFileA.txt"), "id\n1\n");
        Files.writeString(directory.resolve("FlatFileB.txt"), "id\n2\n3\n");
        Files.writeString(directory.resolve("acme.prm"), "\uFEFF[global]\r\n$$SourceDir = " + directory + "\r\n");
        RealFlow flow = new RealFlow(
                group,
                database,
                Map.of(
                        "$$SourceFile",
                        "parameter string",
                        "$$SourceDir",
                        "parameter string",
                        "Parameter File",
                        "${customer}.prm",
                        "Parameter Directory",
                        directory.toString()));
        Processor gateway = group.addProcessor("RouteOnAttribute", Map.of("A", "${day:equals('Monday')}"));
        Processor taskA = flow.step("SetVariables", Map.of("Assignments", "SET $$SourceFile = 'FlatFileA.txt'"));
        Processor taskB = flow.step("SetVariables", Map.of("Call Parameters", "SourceFile='FlatFileB.txt'"));
        Processor start = flow.step("StartRun", Map.of());
        Processor fetch = group.addProcessor(
                "FetchFile", Map.of("File to Fetch", "${mapping.value.SourceDir}/${mapping.value.SourceFile}"));
        fetch.autoTerminate("failure", "not.found", "permission.denied");
        for (String day : List.of("Monday", "Sunday")) {
            trigger(group, Map.of("day", day, "customer", "acme")).connect("success", gateway);
        }
        gateway.connect("A", taskA);
        gateway.connect("unmatched", taskB);
        taskA.connect("success", start);
        taskB.connect("success", start);
        start.connect("success", fetch);
        Service reader = group.addService("CSVReader", Map.of("schema-access-strategy", "csv-header-derived"));

        List<FlowFile> summaries = flow.start(fetch, "success", Map.of("Record Reader", reader.id()))
                .await(2);

        assertThat(summaries)
                .map(summary -> summary.attribute("mapping.value.SourceFile") + " " + summary.attribute("READS"))
                .containsExactlyInAnyOrder("FlatFileA.txt 1", "FlatFileB.txt 2");
        assertThat(database.rows("SELECT id FROM tgt ORDER BY id")).containsExactly("1", "2", "3");
        taskB.stop();
        assertThat(taskB.verify().toString()).contains("$$SourceFile = FlatFileB.txt; &SourceFile = FlatFileB.txt");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void listDatabaseTablesDrivesOneFlowOver200Tables(ProcessGroup group, Database database) {
        database.execute("CREATE SCHEMA copy", """
                DO $$ BEGIN FOR n IN 1..200 LOOP
                  EXECUTE format('CREATE TABLE "t %s" AS SELECT %s AS id; CREATE TABLE copy."t %1$s" (id INT)', n, n);
                END LOOP; END $$""");
        RealFlow flow = new RealFlow(group, database, Map.of("$$Last", "variable integer"));
        Processor list = group.addProcessor(
                "ListDatabaseTables",
                Map.of("list-db-tables-db-connection", flow.pool.id(), "list-db-tables-schema-pattern", "public"));
        list.scheduleEvery(Duration.ofHours(1));
        Processor source = flow.step(
                "IncrementalExtract",
                Map.of(
                        "Table Name",
                        "&db.table.name",
                        "Instance Name",
                        "${db.table.name}",
                        "Cursor Column",
                        "id",
                        "Watermark Variable",
                        "$$Last"));
        source.scheduleEvery(Duration.ZERO);
        list.connect("success", source);

        Queue summaries = flow.start(source, "success", Map.of("Schema Name", "copy", "Table Name", "&db.table.name"));
        group.await("200 summaries", () -> summaries.size() == 200);

        assertThat(database.rows(IntStream.rangeClosed(1, 200)
                        .mapToObj(n -> "SELECT id FROM copy.\"t " + n + "\"")
                        .collect(joining(" UNION ALL ", "SELECT count(*), sum(id) FROM (", ") copies"))))
                .containsExactly("200|20100");
        Processor export = flow.step("SetVariables", Map.of("Action", "Export Saved Values"));
        Queue exported = export.sink("success");
        export.runOnce();
        assertThat(exported.take().text()).contains("\"t 1\":{\"$$Last\":\"1\"", "\"t 200\":{\"$$Last\":\"200\"");
    }
}
