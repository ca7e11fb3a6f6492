package dev.nifimapping.system.parameter;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** DataMigrator's process flows: globals on every branch, KILL_RPC, and the variables that a run leaves behind. */
class ProcessFlowIT {
    private static MockStep setVariables(MockMapping mapping, String assignments) {
        return mapping.add(new SetVariables(), Map.of("Assignments", assignments));
    }

    @DatabaseTest(Engine.H2)
    void aGlobalSetOnOneBranchReachesTheOtherAndALocalDoesNot(Database database) {
        database.execute("CREATE TABLE a (id INT)", "CREATE TABLE b (id INT)");
        MockMapping mapping = new MockMapping(database, Map.of("Author", "etl", "Session Name", "Sales.WF:wf.ST:s"));
        MockStep start = mapping.add(new StartRun(), Map.of());
        MockStep assign = setVariables(mapping, "SET &&N = 7\nSET &n = 8");
        MockStep first = mapping.add(
                "first", new ParameterizedSourceQualifier(), Map.of("SQL Query", "SELECT &&N * 10 + &n AS id"));
        MockStep second = mapping.add(
                "second",
                new ParameterizedSourceQualifier(),
                Map.of("SQL Query", "SELECT &&N * 10 + &n AS id WHERE '$PMWorkflowName &&CM__TARGET2' = 'wf b'"));
        MockStep a = mapping.add("a", new DataDrivenTarget(), Map.of("Table Name", "a"));
        MockStep b = mapping.add("b", new DataDrivenTarget(), Map.of("Table Name", "b"));
        Ending ending = new Ending(mapping, Map.of("Targets", "a, b"));
        List<MockFlowFile> summaries = ending.step().sink("success");
        start.connect("success", assign)
                .connect("success", first)
                .connect("success", a)
                .connect("success", ending.step());
        start.connect("success", second).connect("success", b).connect("success", ending.step());

        start.enqueue(new byte[0], Map.of("n", "1"));
        mapping.drain();

        ending.succeeded();
        assertThat(database.rows("SELECT a.id, b.id FROM a, b")).containsExactly("78|71");
        assertThat(summaries.getFirst().getAttributes())
                .containsAllEntriesOf(Map.of(
                        "mapping.global.N",
                        "7",
                        "mapping.global.CM__AUTHOR",
                        "etl",
                        "mapping.global.CM__REQUEST",
                        "StandardMappingVariableService",
                        "mapping.global.CM__TARGET1",
                        "a",
                        "mapping.global.CM__TARGET2",
                        "b"));
    }

    @DatabaseTest(Engine.H2)
    void killRpcBeforeTheRunLoadsAndSavesNothing(Database database) {
        Load.createTables(database, "id INT");
        Load load = Load.query(database, Map.of("$$N", "variable integer"), "SELECT $$N AS id");
        MockStep assign = setVariables(load.mapping, "-SET $$N = &rows;\n-SET &&KILL_RPC = IIF(&rows > 10, 'Y', 'N');");
        assign.connect("success", load.source);
        List<MockFlowFile> killed = assign.sink("failure");

        load.trigger(assign, Map.of("rows", "9")).succeeded();
        assertThat(load.trigger(assign, Map.of("rows", "11")).failed()).contains("&&KILL_RPC is Y");
        assertThat(load.trigger(load.source, Map.of("mapping.global.KILL_RPC", "y"))
                        .failed())
                .contains("&&KILL_RPC is Y");

        assertThat(killed).hasSize(1);
        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("9");
        assertThat(load.mapping.state()).containsEntry("$$N", "9");
    }

    @DatabaseTest(Engine.H2)
    void killRpcWithinARunStopsItAndTheSummaryCountsWhatWasCommitted(Database database) {
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES 1, 2, 3, 4, 5");
        MockMapping mapping = new MockMapping(database, Map.of("$$Last", "variable integer"));
        MockStep source = mapping.add(
                new IncrementalExtract(),
                Map.of(
                        "Table Name",
                        "src",
                        "Cursor Column",
                        "id",
                        "Watermark Variable",
                        "$$Last",
                        "Rows Per Batch",
                        "2"));
        MockStep check = setVariables(mapping, "SET &&KILL_RPC = IIF(&mapping.batch = 2, 'Y', 'N')");
        MockStep target = mapping.add(new DataDrivenTarget(), Map.of("Table Name", "tgt"));
        Ending ending = new Ending(mapping, Map.of());
        List<MockFlowFile> summaries = ending.step().sink("failure");
        source.connect("success", check).connect("success", target).connect("success", ending.step());

        source.trigger();
        check.trigger();
        target.trigger();
        assertThat(mapping.state())
                .containsEntry("progress: rows read", "5")
                .containsEntry("progress: rows committed", "2 by DataDrivenTarget");
        check.trigger();
        mapping.drain();

        assertThat(ending.failed()).contains("&&KILL_RPC is Y");
        assertThat(database.rows("SELECT COUNT(*) FROM tgt")).containsExactly("2");
        assertThat(summaries.getFirst().getAttributes())
                .containsEntry("INPUT", "2")
                .containsEntry("FOCERRNUM", "1");
        assertThat(mapping.state()).doesNotContainKeys("$$Last", "progress: run");
    }

    @DatabaseTest(Engine.H2)
    void whatRowsMayHaveSeenCannotChangeWithinARun(Database database) {
        Load.createTables(database, "id INT");
        Load load = Load.query(database, Map.of("$$P", "parameter integer"), "SELECT 1 AS id");
        MockStep late = setVariables(load.mapping, "SET &&G = 2");
        load.source.connect("success", late);
        load.strategy.setStopped(true);

        assertThat(load.trigger(load.source, Map.of("mapping.global.G", "1")).failed())
                .contains("[&&G] cannot change");
        late.set(Map.of("Assignments", "SET $$P = 2"));
        assertThat(load.trigger(load.source, Map.of()).failed()).contains("[$$P] cannot be assigned");
    }

    @DatabaseTest
    void theNextTaskReadsTheStatisticsAndFinalValues(Database database) {
        database.execute(
                "CREATE TABLE src (n INT, op VARCHAR(9), id INT, qty VARCHAR(9))",
                "CREATE TABLE tgt (id INT PRIMARY KEY, qty INT CHECK (qty >= 0), op VARCHAR(9))",
                "INSERT INTO tgt (id, qty) VALUES (1, 1), (2, 1), (3, 1)",
                "INSERT INTO src VALUES (1, 'ins', 10, '1'), (2, 'ins', 11, '1'), (3, 'ins', 12, '1'), (4, 'upd', 1, '2'), (5, 'upd', 2, '2'), (6, 'del', 3, '1'),"
                        + " (7, 'del', 99, '1'), (8, 'ins', 1, '1'), (9, 'ins', 13, 'x'), (10, 'ins', 14, '-1'), (11, 'rej', 15, '1'), (12, 'err', 16, '1')");
        Load load = Load.query(
                        database, Map.of("$$Top", "variable integer max"), "SELECT op, id, qty FROM src ORDER BY n")
                .flagging(
                        "DECODE(op, 'ins', 0 * SETMAXVARIABLE($$Top, id), 'upd', DD_UPDATE, 'del', DD_DELETE, 'rej', DD_REJECT, ERROR('bad'))");
        load.strategy.sink("rejected");
        MockMapping next = new MockMapping(database, Map.of());
        MockStep report = setVariables(
                next,
                "SET &line = &CHNGD + &DELTD || ' changes to ' || &&CM__REQUEST || ' up to ' || &mapping.value.Top");
        List<MockFlowFile> reports = report.sink("success");
        load.ending.step().connect("success", report);

        load.run().succeeded();
        next.drain();

        assertThat(reports.getFirst().getAttributes())
                .containsAllEntriesOf(
                        Splitter.on(' ')
                                .withKeyValueSeparator('=')
                                .split(
                                        "ACCEPTS=6 CHNGD=2 DBMSERR=1 DELTD=1 DUPLS=1 FOCERRNUM=0 FORMAT=1 INPUT=3 INVALID=1 NOMATCH=1 REJECTS=1 TRANS=12 LINES=12 READS=0 RECORDS=12 mapping.global.CM__TARGET=tgt"))
                .containsEntry("line", "3 changes to StandardMappingVariableService up to 14");
    }
}
