package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.Changes.KEYED;
import static dev.nifimapping.system.load.Changes.TARGET;
import static dev.nifimapping.system.load.Changes.changes;
import static dev.nifimapping.system.load.Changes.failAtSecondRow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** DataDrivenTarget applies rows in order and counts them truly, whatever the driver does. */
class DataDrivenTargetIT {
    @DatabaseTest
    void rowsAreAppliedInOrderAndCountedTruly(Database database) {
        Load load = changes(
                database,
                KEYED,
                "0, 1, 'a'",
                "2, 1, 'too long, but only the key of a delete matters'",
                "0, 1, 'b'",
                "0, 2, 'x'",
                "2, 2, NULL",
                "1, 1, 'b'",
                "1, 99, 'lost'",
                "2, 98, NULL",
                "3, 7, 'no'");

        assertThat(load.run().succeeded())
                .isEqualTo(Map.of(
                        "read",
                        9,
                        "inserted",
                        3,
                        "updated",
                        1,
                        "deleted",
                        2,
                        "unmatched",
                        2,
                        "rejected",
                        2,
                        "errors",
                        1));
        assertThat(database.rows(TARGET)).containsExactly("1|b");
        assertThat(Rows.of(load.rejected, "id", "name", "_row_operation", "_reject_reason"))
                .containsExactly(
                        "99|lost|UPDATE|The update matched no row", "7|no|REJECT|The row was flagged DD_REJECT");
        assertThat(load.rejected.getFirst().getAttributes()).doesNotContainKey("mapping.run");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aDriverThatRewritesBatchesChangesNoCount(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'", "0, 1, 'b'", "0, 2, 'c'", "1, 2, 'd'", "1, 3, 'e'");
        rewriteBatches(database, load);

        assertThat(load.run().succeeded())
                .isEqualTo(Map.of(
                        "read",
                        5,
                        "inserted",
                        2,
                        "updated",
                        1,
                        "duplicate",
                        1,
                        "unmatched",
                        1,
                        "rejected",
                        2,
                        "errors",
                        2));
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|d");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aKeyTwiceInABatchOfUpsertsEndsAsTheLast(Database database) {
        Load load = changes(database, KEYED, "1, 1, 'a'", "1, 2, 'x'", "1, 1, 'b'");
        load.target.set(Map.of("Treat Rows As", "Upsert"));
        rewriteBatches(database, load);

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "inserted", 2, "updated", 1));
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "updated", 3));
        assertThat(database.rows(TARGET)).containsExactly("1|b", "2|x");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aDriverThatPrefersTextUpdatesExactly(Database database) {
        Load.createTables(database, "id INT PRIMARY KEY, amount NUMERIC(9, 2), at TIMESTAMP");
        database.execute("INSERT INTO src VALUES (1, -12.5, '2024-03-31 02:30:00.000001'), (2, NULL, 'infinity')");
        for (String option : List.of("preferQueryMode=simple", "binaryTransfer=false", "prepareThreshold=0")) {
            database.execute("DELETE FROM tgt", "INSERT INTO tgt VALUES (1, 0, NULL), (2, 0, NULL)");
            Load load = Load.table(database);
            load.target.set(Map.of("Treat Rows As", "Update"));
            load.mapping.pool().use(database.withOptions(option));

            assertThat(load.run().succeeded()).as(option).isEqualTo(Map.of("read", 2, "updated", 2));
            assertThat(database.rows("SELECT * FROM tgt ORDER BY id"))
                    .as(option)
                    .containsExactly("1|-12.50|2024-03-31 02:30:00.000001", "2|NULL|infinity");
        }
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

    @DatabaseTest
    void aRetryReplacesItsOwnRowsAndNoOthers(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'", "0, 2, 'b'");
        database.execute("INSERT INTO tgt VALUES (0, 2, 'mine')");
        failAtSecondRow(load);

        assertThat(load.run().succeeded()).containsEntry("updated", 1).containsEntry("duplicate", 1);
        assertThat(database.rows(TARGET)).containsExactly("1|a", "2|mine");
    }

    @DatabaseTest(Engine.MARIADB)
    void aConnectionThatWouldMiscountIsRefused(Database database) {
        Load load = changes(database, KEYED, "1, 1, 'a'");
        load.mapping.pool().use(database.withOptions("useAffectedRows=true"));

        assertThat(load.run().failed()).contains("Remove that option");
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
        assertThat(load.target.log().toString()).contains("regrouped into large batches");
        if (postgres) {
            // Rows that one statement wrote share their transaction and command number. Each batch has a head and five
            // chunks.
            assertThat(database.rows("SELECT DISTINCT xmin::text, cmin::text FROM tgt"))
                    .hasSize(12);
        }
    }

    private static void rewriteBatches(Database database, Load load) {
        load.mapping
                .pool()
                .use(database.withOptions(
                        database.engine() == Engine.MARIADB ? "useBulkStmts=true" : "reWriteBatchedInserts=true"));
    }
}
