package dev.nifimapping.system.parameter;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.MappingAggregator;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.service.MappletVariableService;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.io.TempDir;

/** Where a run's values come from, with the worked examples of PowerCenter's guide. */
class ParameterFilesIT {
    @TempDir
    Path directory;

    private String file(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    @DatabaseTest
    void lastUpdateDateTimeExtractsIncrementally(Database database) throws IOException {
        Load.createTables(database, "id INT, sales_datetime DATETIME(6)");
        database.execute(
                "INSERT INTO src VALUES (1, '2024-01-02 00:00:00'), (2, '2024-02-01 00:00:00.000001'), (3, '2024-02-01 00:00:00.000002'), (9, '2999-01-01 00:00:00')");
        Load load = Load.query(
                        database,
                        Map.of(
                                "$$LastUpdateDateTime",
                                "variable datetime max",
                                "Parameter File",
                                file("p", "[Global]\n$$LastUpdateDateTime=02/01/2024 00:00:00.000001")),
                        "SELECT * FROM src SALES WHERE SALES.sales_datetime > TO_DATE ('$$LastUpdateDateTime') AND SALES.sales_datetime < TO_DATE ('$$$SessStartTime')")
                .flagging("IIF(ISNULL(SETMAXVARIABLE($$LastUpdateDateTime, sales_datetime)), DD_REJECT)");
        load.run().succeeded();
        file("p", "[Global]");
        database.execute("INSERT INTO src VALUES (4, '2024-02-01 00:00:00.000003')");
        load.run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("3", "4");
    }

    @DatabaseTest(Engine.H2)
    void aVariableWalksTheAccountsFrom001To065(Database database) {
        Load.createTables(database, "id INT, account CHAR(3)");
        database.execute(Load.series("src", 1, 65, n -> n + ", LPAD(" + n + ", 3, '0')"));
        Load load = Load.query(
                        database,
                        Map.of("$$Account", "variable string = 001"),
                        "SELECT * FROM src WHERE account = '$$Account'")
                .flagging("IIF(ISNULL(SETVARIABLE($$Account, LPAD(TO_INTEGER($$Account) + 1, 3, '0'))), DD_REJECT)");

        for (int account = 1; account <= 65; account++) {
            load.run().succeeded();
            assertThat(database.rows("SELECT COUNT(*), MAX(id) FROM tgt")).containsExactly(account + "|" + account);
        }
        assertThat(load.mapping.state())
                .containsEntry("$$Account", "066")
                .containsEntry("run 65 replaced $$Account", "065")
                .containsKey("run 56")
                .doesNotContainKey("run 55");
    }

    @DatabaseTest(Engine.H2)
    void stateTakesQuotesInSqlAndNoneInAnExpression(Database database) throws IOException {
        Load.createTables(database, "id INT, state VARCHAR(9)");
        database.execute("INSERT INTO src VALUES (1, 'MD'), (2, 'VA'), (3, '$$State')");
        Load load = Load.query(
                database,
                Map.of("$$State", "parameter string", "Parameter File", file("p", "[Global]\n$$State=MD")),
                "SELECT * FROM src WHERE STATE = '$$State'");
        load.run().succeeded();
        load.source.set(Map.of("SQL Query", "SELECT * FROM src"));
        load.flagging("IIF(STATE = $$State, DD_INSERT, DD_REJECT)").run().succeeded();
        load.flagging("IIF(STATE = '$$State', DD_INSERT, DD_REJECT)").run().succeeded();

        assertThat(database.rows(IDS)).containsExactly("1", "1", "3");
    }

    @DatabaseTest(Engine.H2)
    void eachCustomerHasAFileThatIsReadAfreshAndTheSummarySaysSo(Database database) throws IOException {
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES 1, 2, 3");
        file("acme.prm", "[Sales.WF:wf.ST:s]\n$$Filter=id = 1");
        file("zenith.prm", "[Sales.WF:wf.ST:s]\n$$Filter=id = 2\n$$MiscellaneousCosts=10");
        Load load = Load.query(
                database,
                Map.of(
                        "$$Filter",
                        "parameter string",
                        "$$MiscellaneousCosts",
                        "parameter decimal = 0",
                        "Parameter File",
                        "${customer}.prm",
                        "Parameter Directory",
                        directory.toString(),
                        "Session Name",
                        "s"),
                "SELECT id + $$MiscellaneousCosts AS id FROM src WHERE $$Filter");
        List<MockFlowFile> summaries = load.ending.step().sink("success");

        load.trigger(load.source, Map.of("customer", "acme", "mapping.set.Filter", "overridden"))
                .succeeded();
        load.trigger(load.source, Map.of("customer", "zenith")).succeeded();
        file("acme.prm", "[s]\n$$Filter=id = 3");
        load.trigger(load.source, Map.of("customer", "acme")).succeeded();

        assertThat(database.rows(IDS)).containsExactly("1", "3", "12");
        JsonNode summary = new ObjectMapper().readTree(summaries.getFirst().getContent());
        assertThat(summary.at("/startValues/$$Filter/origin").asText()).isEqualTo("PARAMETER_FILE");
        assertThat(summary.at("/startValues/$$Filter/place/line").asInt()).isEqualTo(2);
        assertThat(summary.at("/startValues/$$MiscellaneousCosts/origin").asText())
                .isEqualTo("INITIAL");
        assertThat(summary.at("/mapping").asText()).isEqualTo("StandardMappingVariableService");
        assertThat(summary.at("/statistics/INPUT").asInt()).isEqualTo(1);

        file("acme.prm", "[another]\n$$Filter=id = 3");
        assertThat(load.trigger(load.source, Map.of("customer", "acme")).failed())
                .contains("acme.prm has no section for s");
        assertThat(load.trigger(load.source, Map.of("customer", "../acme")).failed())
                .contains("outside the Parameter Directory");
    }

    @DatabaseTest(Engine.H2)
    void aParameterStaysAsItWasWhenItsFileChangesDuringTheRun(Database database) throws IOException {
        Load.createTables(database, "id INT");
        Load load = Load.query(
                        database,
                        Map.of("$$N", "parameter integer", "Parameter File", file("p", "[Global]\n$$N=1")),
                        "SELECT $$N AS id")
                .flagging("IIF(id = $$N, DD_INSERT, DD_REJECT)");
        load.source.trigger();
        file("p", "[Global]\n$$N=2");
        load.mapping.drain();

        assertThat(load.ending.succeeded()).containsEntry("inserted", 1);
    }

    @DatabaseTest(Engine.H2)
    void aTasksSetOverridesTheWorkflowsAndAttributesAssignTheRestOnRequest(Database database) {
        Load.createTables(database, "a INT, b INT, c INT");
        Load load = Load.query(
                database,
                Map.of(
                        "$$A",
                        "parameter integer",
                        "$$B",
                        "parameter integer",
                        "$$C",
                        "parameter integer",
                        "Parameter Sets",
                        "[one]\n$$A=1\n$$B=1\n[two]\n$$A=2\n$$B=2\n[task]\n# $$B=4\n$$A=3",
                        "Parameter Set",
                        "${set}"),
                "SELECT $$A AS a, $$B AS b, $$C AS c");
        MockStep task = load.mapping.add(new StartRun(), Map.of("Parameter Set", "task"));
        task.connect("success", load.source);

        load.trigger(load.source, Map.of("set", "one", "c", "5")).succeeded();
        load.mapping.set("Auto-Assign Parameters", "true");
        load.trigger(task, Map.of("set", "two", "b", "5", "c", "5")).succeeded();

        assertThat(database.rows("SELECT * FROM tgt ORDER BY a")).containsExactly("1|1|0", "3|2|5");
        assertThat(load.trigger(task, Map.of("set", "three")).failed())
                .contains("no parameter set 'three'; the sets are [one, task, two]");
    }

    @DatabaseTest(Engine.H2)
    void aMappletHasNamesOfItsOwn(Database database) throws IOException {
        Load.createTables(database, "id INT");
        Load load = Load.query(
                database,
                Map.of(
                        "$$N",
                        "parameter integer = 1",
                        "$$Outer",
                        "parameter string",
                        "mplt.$$N",
                        "parameter integer",
                        "mplt.$$Seen",
                        "variable integer count",
                        "Parameter File",
                        file("p", "[Global]\nmplt.$$N=2")),
                "SELECT $$N AS id");
        String mapplet = load.mapping.addService(
                new MappletVariableService(),
                Map.of("Mapping Variable Service", "StandardMappingVariableService", "Mapplet Name", "mplt"));
        load.strategy.set(Map.of("Mapping Variable Service", mapplet));
        load.flagging("IIF(SETCOUNTVARIABLE($$Seen) = 1 AND $$N = 2 AND id = 1, DD_INSERT, DD_REJECT)");

        assertThat(load.run().succeeded()).containsEntry("inserted", 1);
        assertThat(load.mapping.state()).containsEntry("mplt.$$Seen", "1");
        assertThat(load.flagging("LENGTH($$Outer)").strategy.validationErrors().toString())
                .contains("$$Outer is not declared for the mapplet mplt");
        assertThat(load.source
                        .set(Map.of("SQL Query", "SELECT $$Seen"))
                        .validationErrors()
                        .toString())
                .contains("$$Seen is not declared");
    }

    @DatabaseTest(Engine.H2)
    void theCacheDirectoryCanBeAParameter(Database database) throws IOException {
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES 1, 1, 2");
        Path cache = directory.resolve("cache");
        MockMapping mapping = new MockMapping(
                database,
                Map.of(
                        "$$PMCacheDir",
                        "parameter string",
                        "Cache Directory",
                        "$$PMCacheDir",
                        "Parameter File",
                        file("p", "[Global]\n$PMCacheDir=" + cache)));
        MockStep source = mapping.add(new ParameterizedSourceQualifier(), Map.of("Table Name", "src"));
        Ending ending = new Ending(mapping, Map.of());
        source.connect("success", mapping.add(new MappingAggregator(), Map.of("Group By", "id", "Cache Size", "1 B")))
                .connect("success", mapping.add(new DataDrivenTarget(), Map.of("Table Name", "tgt")))
                .connect("success", ending.step());
        mapping.run(source);
        assertThat(ending.failed()).contains("The Cache Directory " + cache + " does not exist");

        Files.setLastModifiedTime(Files.createDirectory(cache), FileTime.fromMillis(0));
        mapping.run(source);

        assertThat(ending.succeeded()).containsEntry("inserted", 2);
        assertThat(Files.getLastModifiedTime(cache).toMillis())
                .as("files came and went")
                .isPositive();
    }
}
