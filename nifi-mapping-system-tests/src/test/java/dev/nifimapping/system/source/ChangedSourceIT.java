package dev.nifimapping.system.source;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import java.util.Map;

/** What IncrementalExtract does when its table or its properties change. The target has no key. */
class ChangedSourceIT {
    private static Load loaded(Database database, Map<String, String> properties) {
        Load.createTables(database, "id INT, note INT, ts INT");
        database.execute("INSERT INTO src VALUES (1, 1, 4), (2, 2, 5), (3, 3, NULL)");
        Load load = Load.incremental(database, Map.of("$$Last", "variable integer max"));
        load.source.set(Map.of("Watermark Variable", "$$Last"));
        load.source.set(properties);
        load.run().succeeded();
        return load;
    }

    private static Ending runFrom(Load load, int watermark) {
        MockStep setting = load.mapping.add(new SetVariables(), Map.of("Assignments", "SET $$Last = " + watermark));
        setting.connect("success", load.source);
        return load.trigger(setting, Map.of());
    }

    @DatabaseTest(Engine.H2)
    void aColumnAddedToColumnsOrToTheTableMakesNoRowLookNew(Database database) {
        Load load = loaded(database, Map.of("Columns", "id, ts"));

        load.source.set(Map.of("Columns", "id, note, ts"));
        database.execute("INSERT INTO src VALUES (4, 4, 5)");
        assertThat(load.run().succeeded()).containsEntry("read", 1);
        load.source.unset("Columns");
        database.execute(
                "ALTER TABLE src ADD more INT DEFAULT 7",
                "ALTER TABLE tgt ADD more INT",
                "INSERT INTO src VALUES (5, 5, 5, 5)");
        load.run().succeeded();

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows("SELECT id, note FROM tgt ORDER BY id"))
                .containsExactly("1|NULL", "2|NULL", "3|NULL", "4|4", "5|5");
    }

    @DatabaseTest(Engine.H2)
    void aDroppedColumnDoesNotLoadTheRememberedRowsTwice(Database database) {
        Load load = loaded(database, Map.of());

        database.execute("ALTER TABLE src DROP COLUMN note");

        assertThat(load.run().failed()).contains("rows that it has sent before");
        assertThat(load.source.bulletins()).anyMatch(bulletin -> bulletin.contains("a column that is gone"));
        assertThat(database.rows(IDS)).containsExactly("1", "2", "3");
    }

    @DatabaseTest(Engine.H2)
    void aWatermarkThatIsSetAfterTheFilterChangedGoesOnWithoutRepeats(Database database) {
        Load load = loaded(database, Map.of());
        load.source.set(Map.of("Source Filter", "id > 0"));
        database.execute("INSERT INTO src VALUES (4, 4, 5)");
        assertThat(load.run().failed()).contains("It stands at 5");

        runFrom(load, 5).succeeded();

        assertThat(database.rows(IDS)).containsExactly("1", "2", "3", "4");
    }

    @DatabaseTest(Engine.H2)
    void aRewindAfterTheFilterChangedIsKnownToRepeatRows(Database database) {
        Load load = loaded(database, Map.of());
        load.source.set(Map.of("Source Filter", "id > 0"));

        assertThat(runFrom(load, 1).failed()).contains("rows that it has sent before");
        assertThat(database.rows(IDS)).containsExactly("1", "2", "3");
    }

    @DatabaseTest(Engine.H2)
    void aTableWhoseNumbersBeginAgainIsFollowedAfterAReset(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute("INSERT INTO src VALUES (1, 5000)");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Overlap", "10"));
        load.run().succeeded();

        database.execute("DELETE FROM src", "INSERT INTO src VALUES (2, 1)");
        MockStep reset = load.mapping.add(new SetVariables(), Map.of("Action", "Reset"));
        reset.sink("success");
        reset.runOnce();
        load.run().succeeded();
        database.execute("INSERT INTO src VALUES (3, 2)");
        load.run();

        assertThat(database.rows(IDS)).containsExactly("1", "2", "3");
    }
}
