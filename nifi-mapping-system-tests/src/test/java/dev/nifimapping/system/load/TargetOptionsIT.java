package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.DataDrivenTargetIT.TARGET;
import static dev.nifimapping.system.load.DataDrivenTargetIT.changes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.processors.UpdateStrategy;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.util.LogMessage;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;

/** What each property of DataDrivenTarget changes. */
class TargetOptionsIT {
    private static final String KEYED = "id INT PRIMARY KEY, name VARCHAR(5)";

    static String logOf(Load load) {
        return load.target.runner().getLogger().getInfoMessages().stream()
                .map(LogMessage::getMsg)
                .collect(joining("\n"));
    }

    /** Runs on a table that holds just row 1, and returns what it holds then. */
    private static List<String> runWith(Database database, Load load, Map<String, String> properties) {
        database.execute("DELETE FROM tgt", "INSERT INTO tgt VALUES (0, 1, 'old')");
        load.rejected.clear();
        load.target.set(properties);
        load.run().succeeded();
        return database.rows(TARGET);
    }

    @DatabaseTest(Engine.H2)
    void everyTreatmentButDataDrivenIgnoresFlags(Database database) {
        Load load = changes(database, KEYED, "3, 1, 'a'", "2, 2, 'b'");

        assertThat(runWith(database, load, Map.of("Treat Rows As", "Insert"))).containsExactly("1|old", "2|b");
        assertThat(runWith(database, load, Map.of("Treat Rows As", "Update"))).containsExactly("1|a");
        assertThat(Rows.of(load.rejected, "id", "_row_operation")).containsExactly("2|UPDATE");
        assertThat(runWith(database, load, Map.of("Treat Rows As", "Upsert"))).containsExactly("1|a", "2|b");
        assertThat(runWith(database, load, Map.of("Treat Rows As", "Delete"))).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void aFlagThatIsANumberRejectsItsRowAndIsKept(Database database) {
        database.execute("CREATE TABLE tgt (id INT)");
        MockMapping mapping = new MockMapping(database, Map.of());
        MockStep source = mapping.add(
                new ParameterizedSourceQualifier(), Map.of("SQL Query", "SELECT 1 AS id, 2 AS _row_operation"));
        MockStep target = source.connect("success", mapping.add(new DataDrivenTarget(), Map.of("Table Name", "tgt")));
        List<MockFlowFile> rejected = target.sink("rejected");

        mapping.run(source);

        assertThat(Rows.of(rejected, "_row_operation", "_reject_reason"))
                .containsExactly("2|_row_operation must be INSERT, UPDATE, UPSERT, DELETE or REJECT");
    }

    @DatabaseTest(Engine.H2)
    void itsOwnConditionReplacesTheFlags(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'", "2, 2, 'b'", "0, 3, 'c'", "0, 4, 'd'");
        String condition = "DECODE(id, 1, DD_UPDATE, 3, DD_REJECT, 4, ERROR('not four'), DD_INSERT)";

        assertThat(runWith(database, load, Map.of("Data Driven Condition", condition)))
                .containsExactly("1|a", "2|b");
        assertThat(Rows.of(load.rejected, "id", "_reject_reason"))
                .satisfiesExactly(
                        flagged -> assertThat(flagged).isEqualTo("3|The row was flagged DD_REJECT"),
                        raised -> assertThat(raised).contains("not four"));
        assertThat(load.target
                        .set(Map.of("Data Driven Condition", "IIF($$Gone, 1)"))
                        .validationErrors()
                        .toString())
                .contains("$$Gone is not declared");
    }

    @DatabaseTest
    void countsShowWhatWasAskedAndWhatWasDone(Database database) {
        Load load = changes(database, KEYED, "1, 1, 'a'", "1, 2, 'b'", "1, 3, 'c'", "1, 4, 'd'");
        List<MockFlowFile> summaries = load.ending.step().sink("success");
        database.execute("INSERT INTO tgt VALUES (1, 1, 'a')");

        assertThat(load.run().succeeded())
                .isEqualTo(Map.of("read", 4, "updated", 1, "unmatched", 3, "rejected", 3, "errors", 3));
        load.target.set(Map.of("Update Mode", "Update else Insert"));
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 4, "updated", 1, "inserted", 3));
        assertThat(summaries.getLast().getContent()).containsPattern("\"requested updates\" ?: ?4");
    }

    @DatabaseTest(Engine.H2)
    void operationsThatAreTurnedOffAreRejectedOrDroppedAndAreNoErrors(Database database) {
        Load load = changes(database, KEYED, "0, 2, 'b'", "1, 3, 'c'", "2, 1, NULL");

        assertThat(runWith(database, load, Map.of("Update Mode", "Update as Insert", "Allow Deletes", "false")))
                .containsExactly("1|old", "2|b", "3|c");
        assertThat(runWith(database, load, Map.of("Update Mode", "Update else Insert", "Allow Inserts", "false")))
                .containsExactly("1|old");
        assertThat(Rows.of(load.rejected, "_reject_reason"))
                .containsExactly(
                        "The target is set to take no inserts",
                        "The update matched no row",
                        "The target is set to take no deletes");
        load.target.set(Map.of("Update Mode", "No Updates", "Forward Rejected Rows", "false"));
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "dropped", 3));
    }

    @DatabaseTest
    void anUpdateOverrideBindsTheRowsValues(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(9)", "1, 5, 'o''; --'", "1, 0, 'none'", "0, 7, 'new'");
        database.execute("INSERT INTO tgt VALUES (0, 1, 'a'), (0, 2, ':TU.name'), (0, 9, 'c')");
        load.mapping.set(
                "$$Sql", "parameter string = UPDATE tgt SET name = :tu.NAME WHERE id < :TU.id AND name <> ':TU.name';");
        load.target.set(Map.of("Update Override", "$$Sql"));

        assertThat(load.run().succeeded()).containsEntry("updated", 1).containsEntry("unmatched", 1);
        assertThat(database.rows(TARGET)).containsExactly("1|o'; --", "2|:TU.name", "7|new", "9|c");

        load.target.set(Map.of("Update Override", "UPDATE tgt SET name = :TU.nam"));
        assertThat(load.run().failed()).containsIgnoringCase("the nearest is name");
    }

    @DatabaseTest(Engine.H2)
    void anOverrideThatAddsIsNotRepeatedAfterAFailedRun(Database database) {
        Load load = changes(database, KEYED, "1, 1, 'a'", "1, 1, 'b'");
        database.execute("INSERT INTO tgt VALUES (0, 1, '')");
        load.target.set(Map.of("Update Override", "UPDATE tgt SET name = name || :TU.name WHERE id = :TU.id"));
        failAtSecondRow(load);

        assertThat(load.run().succeeded()).containsEntry("skipped", 1);
        assertThat(database.rows(TARGET)).containsExactly("1|ab");
    }

    private static void failAtSecondRow(Load load) {
        load.source.set(Map.of("Rows Per Batch", "1"));
        load.flagging("IIF(name = 'b', ABORT('halt'), op)").source.trigger();
        load.strategy.trigger();
        load.target.trigger();
        load.mapping.drain();
        load.ending.failed();
        load.flagging("op");
    }

    @DatabaseTest
    void aRetryReplacesItsOwnRowsAndNoOthers(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'", "0, 2, 'b'");
        database.execute("INSERT INTO tgt VALUES (0, 2, 'mine')");
        failAtSecondRow(load);

        assertThat(load.run().succeeded()).containsEntry("updated", 1).containsEntry("duplicate", 1);
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|mine");
    }

    @DatabaseTest
    void truncationHappensOnceARunAndAFailedRunStartsOver(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "0, 2, 'b'");
        database.execute("INSERT INTO tgt VALUES (0, 9, 'old')");
        load.target.set(Map.of("Truncate Table", "true", "Field Mapping", "name -> nom"));
        load.run().failed();
        assertThat(database.rows(TARGET)).containsExactly("9|old");
        load.target.set(Map.of("Field Mapping", "name -> name"));
        failAtSecondRow(load);

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 2, "inserted", 2));
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|b");
    }

    @DatabaseTest(Engine.H2)
    void truncationIsRefusedForAnIncrementalSource(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute("INSERT INTO src VALUES (2, 2)", "INSERT INTO tgt VALUES (1, 1)");
        Load load = Load.incremental(database);
        load.target.set(Map.of("Truncate Table", "true"));

        assertThat(load.run().failed()).contains("Truncate Table would erase");
        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("1");
    }

    @DatabaseTest(Engine.H2)
    void twoTargetsOfOneTableTruncateItOnceOrNotAtAll(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'");
        MockStep second = load.mapping.add(
                "second", new DataDrivenTarget(), Map.of("Table Name", "tgt", "Truncate Table", "true"));
        load.strategy.connect("success", second).connect("success", load.ending.step());
        load.ending.step().set(Map.of("Targets", "DataDrivenTarget, second"));
        assertThat(load.run().failed()).contains("Turn Truncate Table on for every target");

        assertThat(runWith(database, load, Map.of("Truncate Table", "true"))).containsExactly("1|a", "1|a");
    }

    @DatabaseTest
    void preAndPostSqlRunOnceAroundAllBranchesAndBatches(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "0, 2, 'b'");
        database.execute("CREATE TABLE audit (what VARCHAR(9), loaded INT)");
        load.source.set(Map.of("Rows Per Batch", "1"));
        MockStep slow = load.mapping.add("slow", new UpdateStrategy(), Map.of("Update Strategy Expression", "op"));
        load.source.connect("success", slow).connect("success", load.target);
        load.target.set(Map.of(
                "Pre SQL", "DELETE FROM tgt; INSERT INTO audit SELECT 'before', COUNT(*) FROM tgt",
                "Post SQL", "INSERT INTO audit SELECT 'after', COUNT(*) FROM tgt"));
        slow.setStopped(true);
        load.run();
        slow.setStopped(false);

        load.mapping.drain();

        load.ending.succeeded();
        assertThat(database.rows("SELECT * FROM audit ORDER BY loaded")).containsExactly("before|0", "after|4");
    }

    @DatabaseTest(Engine.H2)
    void preSqlCannotRemoveRowsThatARetrySkips(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "0, 2, 'b'");
        load.target.set(Map.of("Pre SQL", "DELETE FROM tgt"));
        failAtSecondRow(load);

        load.run().succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|b");
        load.run().succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|b");
    }

    @DatabaseTest(Engine.H2)
    void postSqlThatFailsFailsTheRunBeforeTheSourcesRuns(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'");
        load.target.set(Map.of("Post SQL", "DELETE FROM nowhere"));
        load.source.set(Map.of("Post SQL", "DELETE FROM src"));

        assertThat(load.run().failed()).contains("target's Post SQL failed", "Statement 1");
        assertThat(database.rows("SELECT id FROM src")).containsExactly("1");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void fieldsAreMappedByHandByRuleOrFromAParameter(Database database) {
        database.execute("CREATE TABLE tgt (id INT, name TEXT, label TEXT, city TEXT)");
        Load load = Load.query(
                database,
                Map.of("$$Map", "parameter string = NO -> id, src_* -> *"),
                "SELECT 1 AS no, 'a' AS title, 'b' AS src_city, 0 AS tmp_x, 0 AS tmp_y");
        load.target.set(Map.of("Field Mapping", "$$Map\r\ntitle -> name\ntitle -> label"));
        assertThat(load.run().failed()).contains("no column tmp_x", "Excluded Fields");

        load.target.set(Map.of("Excluded Fields", "TMP_*"));
        load.run().succeeded();
        load.target.set(Map.of("Excluded Fields", "*"));
        load.run().succeeded();

        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("1|a|a|b", "1|a|a|NULL");
        assertThat(load.target
                        .set(Map.of("Field Mapping", "title = name"))
                        .validationErrors()
                        .toString())
                .contains("write field -> column");
    }

    @DatabaseTest
    void onlyADeclaredTargetFieldRounds(Database database) {
        database.execute("CREATE TABLE tgt (amount DECIMAL(9,2))");
        Load load = Load.query(database, "SELECT 1.005 AS amount UNION ALL SELECT 999.995");
        assertThat(load.run().succeeded()).containsEntry("errors", 2);

        load.target.set(Map.of("Target Fields", "Amount decimal(5, 2)\r\n"));

        assertThat(load.run().succeeded()).containsEntry("errors", 1);
        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("1.01");
    }

    @DatabaseTest
    void computedColumnsAreLeftToTheDatabase(Database database) {
        String stored = database.engine() == Engine.H2 ? "" : " STORED";
        Load load = changes(
                database,
                "id INT PRIMARY KEY, name VARCHAR(5) GENERATED ALWAYS AS ('x')" + stored,
                "0, 1, 'a'",
                "1, 1, 'b'");

        load.run().succeeded();

        assertThat(database.rows(TARGET)).containsExactly("1|x");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.H2})
    void anIdentityIsInsertedAndLeftOutOfUpdates(Database database) {
        database.execute("CREATE TABLE tgt (id INT PRIMARY KEY, n INT GENERATED ALWAYS AS IDENTITY, name VARCHAR(5))");
        Load load = Load.query(database, "SELECT 1 AS id, 7 AS n, 'a' AS name UNION ALL SELECT 1, 8, 'b'");
        load.target.set(Map.of("Treat Rows As", "Upsert"));

        load.run().succeeded();

        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("1|7|b");
    }

    @DatabaseTest(Engine.MARIADB)
    void aConnectionThatWouldMiscountIsRefused(Database database) {
        Load load = changes(database, KEYED, "1, 1, 'a'");
        String url = database.url() + "?useAffectedRows=true";
        load.mapping.pool().use(database.withUrl(url));

        assertThat(load.run().failed()).contains("Remove that option");
    }

    @DatabaseTest
    void whereThereIsNoMergeTheLogSaysSo(Database database) {
        Load load = changes(database, KEYED, "1, 1, 'a'", "1, 2, 'x'", "1, 1, 'b'");
        load.target.set(Map.of("Treat Rows As", "Upsert", "Use Merge", "true"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "inserted", 2, "updated", 1));
        assertThat(database.rows(TARGET)).containsExactly("1|b", "2|x");
        assertThat(logOf(load).contains("in place of MERGE")).isEqualTo(database.engine() == Engine.MARIADB);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void rejectedRowsAreFedBackAsWhatTheyWere(Database database) {
        Load load = changes(database, "id INT PRIMARY KEY, name VARCHAR(1)", "0, 1, 'a'", "0, 2, 'long'");
        load.target.set(Map.of("Treat Rows As", "Upsert"));
        load.run().succeeded();
        database.execute("ALTER TABLE tgt ALTER name TYPE TEXT");
        MockMapping repair = new MockMapping(database, Map.of());
        MockStep start = repair.add(new StartRun(), Map.of());
        MockStep target = repair.add(new DataDrivenTarget(), Map.of("Table Name", "tgt", "Truncate Table", "true"));
        Ending ending = new Ending(repair, Map.of());
        start.connect("success", target).connect("success", ending.step());
        start.enqueue(load.rejected.getFirst());
        repair.drain();
        assertThat(ending.failed()).contains("These rows were rejected before");

        target.set(Map.of("Truncate Table", "false"));
        start.enqueue(load.rejected.getFirst());
        repair.drain();

        ending.succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|long");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRejectFileHasPowerCentersIndicators(Database database) {
        Load load = changes(
                database,
                "id SMALLINT PRIMARY KEY, name VARCHAR(5), note TEXT",
                "0, 1, 'a'",
                "0, 1, NULL",
                "1, 2, 'one, two'",
                "2, 70000, 'b'",
                "3, 3, 'c'");
        List<MockFlowFile> files = load.target.sink("reject file");

        load.run().succeeded();

        assertThat(files.getFirst().getAttribute("filename")).isEqualTo("tgt.bad");
        assertThat(files.getFirst().getContent()).isEqualTo("""
                0,D,0,D,1,D,,N,,N
                1,D,1,D,2,D,"one, two",T,,N
                2,D,2,D,70000,O,b,D,,N
                3,D,3,D,3,D,c,D,,N
                """);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void onlyVerboseDataLogsValues(Database database) {
        Load load = changes(database, "id INT, name TEXT UNIQUE", "0, 1, 'private'", "0, 2, 'private'");
        load.target.set(Map.of("Tracing Level", "Verbose Initialization"));
        load.run().succeeded();
        assertThat(logOf(load))
                .contains("name -> name", "duplicate, SQLState 23505, column name")
                .doesNotContain("private");

        load.target.set(Map.of("Tracing Level", "Verbose Data"));
        load.run().succeeded();
        assertThat(logOf(load)).contains("name=private");
    }

    @DatabaseTest
    void alternatingOperationsAreRegroupedIntoLargeBatches(Database database) {
        boolean postgres = database.engine() == Engine.POSTGRESQL;
        int rows = postgres ? 100_000 : 2_000;
        String numbers = switch (database.engine()) {
            case POSTGRESQL -> "generate_series(1, " + rows + ") seq";
            case MARIADB -> "seq_1_to_" + rows;
            case H2 -> "SYSTEM_RANGE(1, " + rows + ") t (seq)";
        };
        database.execute(
                "CREATE TABLE tgt (id INT PRIMARY KEY)",
                "INSERT INTO tgt SELECT seq FROM " + numbers + " WHERE MOD(seq, 2) = 0");
        Load load = Load.query(database, "SELECT seq AS id FROM " + numbers)
                .flagging("IIF(MOD(id, 2) = 0, DD_DELETE, DD_INSERT)");
        load.target.set(Map.of("Tracing Level", "Verbose Initialization"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", rows, "inserted", rows / 2, "deleted", rows / 2));
        assertThat(logOf(load)).contains("regrouped into large batches");
        if (postgres) {
            // Rows that one statement wrote share their transaction and command number.
            assertThat(database.rows("SELECT DISTINCT xmin::text, cmin::text FROM tgt"))
                    .hasSize(10);
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void verifyFindsWhatARunWould(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'");
        load.run().succeeded();
        assertThat(verify(load))
                .contains("SUCCESSFUL public.tgt is matched on [id]", "name -> name")
                .doesNotContain("FAILED");

        database.execute("ALTER TABLE tgt RENAME name TO names");
        assertThat(verify(load)).contains("FAILED", "the nearest is names");
        database.execute("DROP TABLE tgt");
        assertThat(verify(load)).contains("FAILED The table tgt does not exist");
    }

    private static String verify(Load load) {
        TestRunner runner = load.target.runner();
        runner.setValidateExpressionUsage(false);
        List<ConfigVerificationResult> results = ((VerifiableProcessor) runner.getProcessor())
                .verify(runner.getProcessContext(), runner.getLogger(), Map.of());
        return results.stream()
                .map(result -> result.getOutcome() + " " + result.getExplanation())
                .collect(joining("\n"));
    }
}
