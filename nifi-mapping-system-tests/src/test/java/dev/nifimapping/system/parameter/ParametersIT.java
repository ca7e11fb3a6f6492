package dev.nifimapping.system.parameter;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

class ParametersIT {
    private static MockStep assigning(Load load, String assignments) {
        MockStep step = load.mapping.add(new SetVariables(), Map.of("Assignments", assignments));
        step.connect("success", load.source);
        return step;
    }

    @DatabaseTest
    void aHandWrittenFilterFollowsItsVariable(Database database) {
        Load.createTables(database, "id INT, ts DATETIME(6)");
        database.execute("INSERT INTO src VALUES (1, '2024-02-01 00:00:00.000002'), (2, '2999-01-01 00:00:00')");
        Load load = Load.query(
                        database,
                        Map.of("$$Last", "variable datetime max", "$$Rows", "variable integer count"),
                        "SELECT * FROM src WHERE ts > TO_DATE('$$Last') AND ts < TO_DATE('$$$SessStartTime');")
                .flagging("IIF(ISNULL(SETMAXVARIABLE($$Last, ts)) OR SETCOUNTVARIABLE($$Rows) < 0, DD_REJECT)");
        load.run().succeeded();
        database.execute("INSERT INTO src VALUES (3, '2024-02-01 00:00:00.000003')");
        load.run().succeeded();

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows(IDS)).containsExactly("1", "3");
        assertThat(load.mapping.state())
                .containsEntry("$$Last", "2024-02-01 00:00:00.000003")
                .containsEntry("$$Rows", "2");
    }

    @DatabaseTest
    void anAttributeStaysAValueInsideQuotes(Database database) {
        Load.createTables(database, "id INT, name VARCHAR(30)");
        String backslash = database.engine() == Engine.MARIADB ? "\\\\" : "\\";
        database.execute(
                "INSERT INTO src VALUES (1, 'O''Brien'), (2, 'x" + backslash + "'' OR 1=1 -- '), (3, 'other')");
        Load load =
                Load.query(database, Map.of("$$Name", "parameter string"), "SELECT * FROM src WHERE name = '$$Name'");
        MockStep assign = assigning(load, "SET $$Name = &who");

        load.trigger(assign, Map.of("who", "O'Brien"));
        load.ending.succeeded();
        load.trigger(assign, Map.of("who", "x\\' OR 1=1 -- "));
        load.ending.succeeded();
        load.trigger(assign, Map.of("who", "nobody"));

        assertThat(load.ending.succeeded())
                .as("a triggered run ends in a summary")
                .isEmpty();
        assertThat(database.rows(IDS)).containsExactly("1", "2");
    }

    @DatabaseTest(Engine.H2)
    void onlyTheOwnerGivesSqlText(Database database) {
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES 1, 2");
        Load load =
                Load.query(database, Map.of("$$Where", "parameter string = id > 1"), "SELECT * FROM src WHERE $$Where");
        load.run().succeeded();

        load.trigger(assigning(load, "SET $$Where = &filter"), Map.of("filter", "id > 0"));

        assertThat(load.ending.failed()).contains("$$Where stands outside quotes");
        assertThat(database.rows(IDS)).containsExactly("2");
    }

    @DatabaseTest(Engine.H2)
    void instancesKeepTheirOwnWatermarksAndTriggersWaitTheirTurn(Database database) {
        for (String table : new String[] {"a", "b", "copy_a", "copy_b"}) {
            database.execute("CREATE TABLE " + table + " (ts INT)");
        }
        database.execute("INSERT INTO a VALUES 100", "INSERT INTO b VALUES 1");
        Load load = Load.incremental(database, Map.of("$$T", "parameter string", "$$Last", "variable integer"));
        load.source.set(Map.of("Table Name", "$$T", "Instance Name", "${table}", "Watermark Variable", "$$Last"));
        load.target.set(Map.of("Table Name", "copy_$$T"));
        MockStep assign = assigning(load, "-SET $$T = &table;");
        List<MockFlowFile> summaries = load.ending.step().sink("success");

        assign.enqueue(new byte[0], Map.of("table", "a"));
        assign.enqueue(new byte[0], Map.of("table", "a"));
        load.trigger(assign, Map.of("table", "b"));

        assertThat(summaries)
                .map(summary -> summary.getAttribute("mapping.instance") + summary.getAttribute("mapping.rows.read"))
                .containsExactlyInAnyOrder("a1", "a0", "b1");
        assertThat(load.mapping.state()).containsEntry("[a] $$Last", "100").containsEntry("[b] $$Last", "1");
        assertThat(database.rows("SELECT * FROM copy_a, copy_b")).containsExactly("100|1");
    }

    @DatabaseTest(Engine.H2)
    void eachTriggerReadsWhatTheRunBeforeItSaved(Database database) {
        Load.createTables(database, "id INT");
        Load load = Load.query(database, Map.of("$$N", "variable integer"), "SELECT $$N AS id");
        MockStep assign = assigning(load, "SET $$N = $$N + 1");

        for (int trigger = 0; trigger < 3; trigger++) {
            assign.enqueue(new byte[0], Map.of());
            assign.trigger();
        }
        load.mapping.drain();

        assertThat(database.rows(IDS)).containsExactly("1", "2", "3");
    }

    @DatabaseTest(Engine.H2)
    void mistakesMakeAProcessorInvalid(Database database) {
        Load load = Load.incremental(database, Map.of("$$State", "parameter string"));
        assertThat(load.source.validationErrors()).isEmpty();

        load.source.set(Map.of("Source Filter", "state = '$$Stat'", "Watermark Variable", "$$State"));
        load.flagging("IIF(a = 1,\n  DD_UPDTE + 'x')");

        assertThat(load.source.validationErrors())
                .satisfiesExactlyInAnyOrder(
                        filter -> assertThat(filter).contains("$$Stat is not declared; write $$State"),
                        watermark -> assertThat(watermark).contains("a parameter is never saved"));
        assertThat(load.strategy.validationErrors()).singleElement().asString().contains("line 2, column");
    }

    @DatabaseTest(Engine.H2)
    void globalAndLocalVariablesWorkInSqlExpressionsTableNamesAndAttributes(Database database) {
        database.execute(
                "CREATE TABLE src (id INT, yr INT, category VARCHAR(9))",
                "CREATE TABLE tgt_2024 (id INT)",
                "INSERT INTO src VALUES (1, 2024, 'Cameras'), (2, 2024, 'Cameras'), (3, 2023, 'Cameras'), (4, 2024, 'TV')");
        Load load = Load.query(database, "SELECT id FROM src WHERE yr = &&RUNYEAR AND category = '&PCAT'")
                .flagging("IIF(id + 2023 = &&RunYear AND &PCAT = 'Cameras', DD_INSERT, DD_REJECT)");
        load.target.set(Map.of("Table Name", "tgt_&&RUNYEAR"));
        List<MockFlowFile> batches = load.target.sink("success");

        load.trigger(assigning(load, "-SET &&RUNYEAR = 2024;\n-SET &PCAT = 'Cameras';"), Map.of());

        assertThat(load.ending.succeeded()).containsEntry("read", 2);
        assertThat(database.rows("SELECT id FROM tgt_2024")).containsExactly("1");
        assertThat(batches.getFirst().getAttributes()).containsEntry("mapping.global.RUNYEAR", "2024");

        load.flagging("IIF(&&TYPO = 'x', DD_REJECT)");
        load.trigger(load.source, Map.of("mapping.global.RUNYEAR", "2024", "PCAT", "TV"));
        assertThat(load.ending.failed()).contains("&&TYPO has no value");
    }
}
