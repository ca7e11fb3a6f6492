package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.MappingExpression;
import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;

/** Where the run after a failed one begins. The targets have no key, so a row that is loaded twice shows. */
class CheckpointsIT {
    private Database database;
    private Load load;

    @BeforeEach
    void createRows(Database database) {
        this.database = database;
        Load.createTables(database, "id INT, ts INT");
        database.execute(Load.series("src", 1, 100, n -> n + ", " + n));
        load = Load.incremental(database);
    }

    @DatabaseTest
    void tiesAndNullCursorsAreNeitherLostNorRepeated() {
        database.execute(
                "UPDATE src SET ts = CASE WHEN id > 97 THEN NULL WHEN id BETWEEN 20 AND 45 THEN 20 ELSE id - MOD(id, 3) END");
        failAt(75);

        assertThat(load.run().succeeded().get("read")).isBetween(23, 40);
        assertThat(load.run().isSilent()).isTrue();
        assertHasEachRowOnce("tgt");
    }

    @DatabaseTest(Engine.H2)
    void variablesMoveOnlyOnSuccessAndCountEachRowOnce() {
        load = Load.incremental(
                database, new MappingExpression(), Map.of("Ports", "variable v_unread = SETCOUNTVARIABLE($$Rows)"));
        load.mapping.set("$$Rows", "variable integer count");
        failAt(35);
        failAt(75);
        assertThat(load.mapping.state()).doesNotContainKey("$$Rows");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 30, "inserted", 30));
        assertThat(load.mapping.state()).containsEntry("$$Rows", "100");
        assertThat(load.mapping.state().keySet()).noneMatch(key -> key.contains("checkpoint"));
    }

    @DatabaseTest(Engine.H2)
    void aTargetThatIsAheadSkipsOnlyWhatItHasBeyondTheCheckpoint() {
        MockStep slow = addTarget();
        load.source.set(Map.of("Rows Per Batch", "10"));
        load.flagging("IIF(id = 75, ABORT('no'), DD_INSERT)").source.trigger();
        for (int batch = 1; batch <= 7; batch++) {
            load.strategy.trigger();
            load.target.trigger();
            if (batch <= 3) {
                slow.trigger();
            }
            load.ending.step().trigger();
        }
        load.mapping.drain();
        load.ending.failed();

        assertThat(load.flagging("DD_INSERT").run().succeeded())
                .isEqualTo(Map.of("read", 70, "skipped", 40, "inserted", 100));
        assertHasEachRowOnce("tgt");
        assertHasEachRowOnce("other");
    }

    /** A second unique index makes the keyed target skip what it has, rather than apply it again. */
    @DatabaseTest(Engine.POSTGRESQL)
    void failuresAtRandomPointsOfTwoBranchesApplyEachRowOnce() {
        Random random = new Random(6);
        MockStep keyed = addTarget();
        database.execute("ALTER TABLE other ADD PRIMARY KEY (id), ADD UNIQUE (id, ts)", "DELETE FROM src");
        List<MockStep> steps = List.of(load.strategy, load.target, keyed, load.ending.step());
        load.source.set(Map.of("Rows Per Batch", "6"));
        int shortened = 0;
        for (int first = 1; first < 200; first += 100) {
            database.execute(Load.series("src", first, first + 99, n -> n + ", " + (n % 37 == 0 ? "NULL" : n / 4)));
            for (int failure = 0; failure < 3; failure++) {
                load.flagging("DD_INSERT").source.trigger();
                for (int turns = random.nextInt(25); turns > 0; turns--) {
                    steps.get(random.nextInt(steps.size())).trigger();
                }
                load.flagging("IIF(TRUE, ABORT('no'), DD_INSERT)");
                load.mapping.drain();
                load.ending.failed();
            }

            Map<String, Integer> counts = load.flagging("DD_INSERT").run().succeeded();
            assertThat(counts).doesNotContainKeys("updated", "errors");
            shortened += counts.get("read") < 100 ? 1 : 0;
            for (String table : List.of("tgt", "other")) {
                assertThat(database.rows("SELECT * FROM " + table + " ORDER BY id"))
                        .isEqualTo(database.rows("SELECT * FROM src ORDER BY id"));
            }
        }
        assertThat(shortened).isPositive();
    }

    @DatabaseTest(Engine.H2)
    void aRowInErrorHoldsTheCheckpointBack() {
        database.execute("ALTER TABLE tgt ADD CONSTRAINT odd CHECK (id <> 25)");
        failAt(75);
        database.execute("ALTER TABLE tgt DROP CONSTRAINT odd");

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 80, "skipped", 49, "inserted", 31));
        assertHasEachRowOnce("tgt");
    }

    @DatabaseTest(Engine.H2)
    void aRunThatFindsNoRowAfterItsCheckpointSavesAndEndsTheRetries() {
        failAt(95);
        database.execute("DELETE FROM src WHERE id > 90");
        assertThat(load.run().succeeded()).isEmpty();

        database.execute(Load.series("src", 91, 100, n -> n + ", " + n));
        load.run().succeeded();
        assertHasEachRowOnce("tgt");
    }

    @DatabaseTest(Engine.H2)
    void preSqlDoesNotRemoveTheRowsBeforeTheCheckpoint() {
        database.execute("ALTER TABLE tgt ADD UNIQUE (id)");
        load.target.set(Map.of("Pre SQL", "DELETE FROM tgt"));
        failAt(75);

        assertThat(load.run().succeeded()).containsEntry("read", 30);
        assertHasEachRowOnce("tgt");
    }

    @DatabaseTest(Engine.H2)
    void aTableThatWasEmptiedIsLoadedFromTheStart() {
        database.execute("ALTER TABLE tgt ADD UNIQUE (id)");
        load.target.set(Map.of("Update Columns", "id"));
        failAt(75);
        database.execute("DELETE FROM tgt");

        assertThat(load.run().failed()).contains("lacks the rows before it", "starts over");
        assertStartsOver();
    }

    @DatabaseTest(Engine.H2)
    void aTargetThatIsAddedGetsAllRows() {
        failAt(75);
        addTarget();

        assertThat(load.run().failed()).contains("starts over");
        assertStartsOver();
        assertHasEachRowOnce("other");
    }

    @DatabaseTest(Engine.H2)
    void anotherStartValueStartsOver() {
        failAt(75);
        load.source.set(Map.of("Start Value", "0"));

        assertStartsOver();
    }

    @DatabaseTest(Engine.H2)
    void aResetStartsOver() {
        failAt(75);
        load.mapping.add(new SetVariables(), Map.of("Action", "Reset")).runOnce();

        assertStartsOver();
    }

    @DatabaseTest(Engine.H2)
    void aResetDuringAFirstRunThatSucceedsStartsOver() {
        load.source.trigger();
        load.mapping.add(new SetVariables(), Map.of("Action", "Reset")).runOnce();
        load.mapping.drain();
        load.ending.succeeded();

        assertThat(load.run().succeeded()).containsEntry("read", 100);
    }

    @DatabaseTest(Engine.H2)
    void aResetDuringTheRunThatFailsStartsOver() {
        load.source.set(Map.of("Rows Per Batch", "10"));
        load.flagging("IIF(id = 75, ABORT('no'), DD_INSERT)").source.trigger();
        load.mapping.add(new SetVariables(), Map.of("Action", "Reset")).runOnce();
        load.mapping.drain();
        load.ending.failed();
        load.flagging("DD_INSERT");

        assertStartsOver();
    }

    @DatabaseTest
    void anInsertUpdatesARowThatHasChangedSinceItWasLoadedBeforeTheCheckpoint() {
        database.execute("DROP TABLE tgt", "CREATE TABLE tgt (id INT PRIMARY KEY, ts INT)");
        failAndChangeALoadedRow();

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 31, "inserted", 30, "updated", 1));
        assertThat(database.rows("SELECT ts FROM tgt WHERE id = 5")).containsExactly("101");
    }

    @DatabaseTest(Engine.H2)
    void aTableThatIsUpdatedWithNoUniqueKeyDoesNotGetSuchARowTwice() {
        load.target.set(Map.of("Update Columns", "id"));
        failAndChangeALoadedRow();

        assertThat(load.run().failed()).contains("does not begin with the same rows");
        assertThat(database.rows(Load.COUNTS)).containsExactly("70|70");
    }

    /** The row still counts as new, since the watermark has not moved. */
    private void failAndChangeALoadedRow() {
        load.mapping.set("$$Last", "variable integer max = 0");
        load.source.set(Map.of("Watermark Variable", "$$Last"));
        failAt(75);
        database.execute("UPDATE src SET ts = 101 WHERE id = 5");
        load.flagging("IIF(id > $$Last, DD_INSERT, DD_UPDATE)");
    }

    @DatabaseTest(Engine.H2)
    void aTransformationThatRemembersRowsStartsOver() {
        load = Load.incremental(database, new MappingExpression(), Map.of("Ports", "variable v_n integer = v_n + 1"));
        failAt(75);

        assertStartsOver();
    }

    private MockStep addTarget() {
        database.execute("CREATE TABLE other (id INT, ts INT)");
        MockStep other = load.mapping.add("Other", new DataDrivenTarget(), Map.of("Table Name", "other"));
        load.strategy.connect("success", other).connect("success", load.ending.step());
        load.ending.step().set(Map.of("Targets", "DataDrivenTarget, Other"));
        return other;
    }

    /** Each batch is delivered before the next is flagged. */
    private void failAt(int id) {
        load.source.set(Map.of("Rows Per Batch", "10"));
        load.flagging("IIF(id = " + id + ", ABORT('no'), DD_INSERT)").run().failed();
        load.flagging("DD_INSERT");
    }

    private void assertStartsOver() {
        assertThat(load.run().succeeded()).containsEntry("read", 100);
        assertHasEachRowOnce("tgt");
    }

    private void assertHasEachRowOnce(String table) {
        assertThat(database.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM " + table))
                .containsExactly("100|100");
    }
}
