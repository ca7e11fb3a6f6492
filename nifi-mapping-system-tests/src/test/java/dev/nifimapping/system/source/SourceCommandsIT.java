package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Read;
import java.util.Map;

class SourceCommandsIT {
    private static Load emptyingItsSource(Database database) {
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES (1), (2)");
        Load load = Load.query(database, "SELECT * FROM src ORDER BY id");
        load.source.set(Map.of("Post SQL", "DELETE FROM src"));
        return load;
    }

    @DatabaseTest
    void postSqlWaitsForTheLoadAndIsLeftOutIfThatFails(Database database) {
        Load load = emptyingItsSource(database);
        assertThat(load.flagging("IIF(id = 2, ABORT('no'), DD_INSERT)").run().failed())
                .contains("ABORT");
        load.flagging("DD_INSERT").target.setStopped(true);
        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows("SELECT id FROM src")).hasSize(2);

        load.target.setStopped(false);
        load.mapping.drain();

        assertThat(load.ending.succeeded()).containsEntry("inserted", 2);
        assertThat(database.rows("SELECT id FROM src")).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void postSqlThatFailsFailsTheRunAndTheNextLoadsNothingTwice(Database database) {
        Load load = emptyingItsSource(database);
        load.source.set(Map.of("Post SQL", "SELECT 1; DELETE FROM missing"));
        assertThat(load.run().failed()).contains("Statement 2 of Post SQL", "MISSING");

        load.source.set(
                Map.of("Post SQL", "DELETE FROM missing; DELETE FROM src", "On Pre-Post SQL Error", "Continue"));
        load.run().succeeded();

        assertThat(load.source.bulletins()).singleElement().asString().contains("Statement 1 of Post SQL");
        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("1", "2");
        assertThat(database.rows("SELECT id FROM src")).isEmpty();
    }

    @DatabaseTest
    void preSqlSharesTheReadsConnectionAndEachStatementIsCommitted(Database database) {
        Load.createTables(database, "note VARCHAR(20)");
        Read read = new Read(
                database,
                Map.of("$$Who", "parameter string = O'Brien"),
                Map.of(
                        "Pre SQL",
                                "CREATE " + (database.engine() == Engine.H2 ? "LOCAL " : "")
                                        + "TEMPORARY TABLE few (note VARCHAR(20)); /* ; */ INSERT INTO few VALUES ('$$Who\\;');",
                        "SQL Query", "SELECT * FROM few",
                        "Post SQL", "INSERT INTO tgt SELECT * FROM few; DROP TABLE few",
                        "Run Post SQL", "After the read"));

        assertThat(read.rows()).containsExactly("O'Brien;");
        read.source.set(Map.of("Pre SQL", "INSERT INTO tgt VALUES ('kept'); nonsense; DELETE FROM tgt"));
        assertThat(read.failure()).contains("Statement 2 of Pre SQL");
        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("O'Brien;", "kept");
    }

    @DatabaseTest(Engine.H2)
    void aPollThatLoadsNothingRunsNoPostSql(Database database) {
        Load.createTables(database, "id INT, ts INT");
        database.execute("INSERT INTO src VALUES (1, 1)");
        Load load = Load.incremental(database);
        load.source.set(Map.of("Post SQL", "DELETE FROM src", "Lag", "1 hour"));

        assertThat(load.run().isSilent()).isTrue();
        assertThat(database.rows("SELECT id FROM src")).containsExactly("1");
    }

    @DatabaseTest(Engine.H2)
    void rowsMarkedByPreSqlAreDeletedAndOneThatCameLaterIsKept(Database database) {
        Load.createTables(database, "id INT, taken INT");
        database.execute("INSERT INTO src VALUES (1, 0)");
        Load load = Load.query(database, "SELECT * FROM src WHERE taken = 1");
        load.source.set(Map.of("Pre SQL", "UPDATE src SET taken = 1", "Post SQL", "DELETE FROM src WHERE taken = 1"));

        load.source.trigger();
        database.execute("INSERT INTO src VALUES (2, 0)");
        load.mapping.drain();

        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("1");
        assertThat(database.rows("SELECT id FROM src")).containsExactly("2");
    }
}
