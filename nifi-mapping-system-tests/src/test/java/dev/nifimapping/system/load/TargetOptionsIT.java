package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.Changes.KEYED;
import static dev.nifimapping.system.load.Changes.TARGET;
import static dev.nifimapping.system.load.Changes.changes;
import static dev.nifimapping.system.load.Changes.failAtSecondRow;
import static dev.nifimapping.system.load.Changes.runWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.Map;

/** The properties of DataDrivenTarget that choose what is done with each row. */
class TargetOptionsIT {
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

    @DatabaseTest
    void whereThereIsNoMergeTheLogSaysSo(Database database) {
        Load load = changes(database, KEYED, "1, 1, 'a'", "1, 2, 'x'", "1, 1, 'b'");
        load.target.set(Map.of("Treat Rows As", "Upsert", "Use Merge", "true"));

        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 3, "inserted", 2, "updated", 1));
        assertThat(database.rows(TARGET)).containsExactly("1|b", "2|x");
        assertThat(load.target.log().toString().contains("in place of MERGE"))
                .isEqualTo(database.engine() == Engine.MARIADB);
    }
}
