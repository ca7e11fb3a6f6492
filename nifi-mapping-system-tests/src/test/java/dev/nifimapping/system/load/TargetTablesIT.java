package dev.nifimapping.system.load;

import static dev.nifimapping.system.load.Changes.KEYED;
import static dev.nifimapping.system.load.Changes.TARGET;
import static dev.nifimapping.system.load.Changes.changes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.util.Map;

/** How DataDrivenTarget finds its table, key and columns. */
class TargetTablesIT {
    @DatabaseTest
    void updateColumnsStandInForAPrimaryKey(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'", "1, 1, 'b'");
        assertThat(load.run().failed()).contains("no primary key", "Update Columns");
        assertThat(database.rows(TARGET)).isEmpty();

        load.target.set(Map.of("Update Columns", " ID "));
        load.run().succeeded();
        assertThat(database.rows(TARGET)).containsExactly("1|b");
    }

    @DatabaseTest
    void aFieldWithNoColumnFailsTheRunAndIsNamed(Database database) {
        Load load = changes(database, "id INT, names VARCHAR(5)", "0, 1, 'a'");

        assertThat(load.run().failed()).containsIgnoringCase("has no column name; the nearest is names");
    }

    @DatabaseTest
    void namesThatNeedQuotingWork(Database database) {
        String quote = database.engine() == Engine.MARIADB ? "`" : "\"";
        database.execute(
                "CREATE TABLE \"Order_Lines\" (\"select\" INT PRIMARY KEY, \"Unit price.€\" INT)".replace("\"", quote),
                "CREATE TABLE \"Order-Lines\" (\"select\" INT PRIMARY KEY, \"Unit price.€\" INT)".replace("\"", quote),
                "INSERT INTO \"Order_Lines\" VALUES (1, 2)".replace("\"", quote));
        Load load = Load.incremental(database).flagging("DD_UPDATE");
        load.source.set(Map.of("Table Name", "Order_Lines", "Cursor Column", "select"));
        load.target.set(Map.of("Table Name", "Order-Lines"));

        load.run().succeeded();

        assertThat(database.rows("SELECT * FROM \"Order-Lines\"".replace("\"", quote)))
                .containsExactly("1|2");
    }

    @DatabaseTest
    void aTableInAnotherSchemaIsFound(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'", "1, 1, 'b'");
        database.execute(
                "CREATE SCHEMA far_away", "CREATE TABLE far_away.tgt (op INT, id INT PRIMARY KEY, name VARCHAR(5))");
        load.target.set(Map.of("Table Name", "far_away.tgt"));
        load.run().succeeded();
        database.execute("DELETE FROM far_away.tgt");
        load.target.set(Map.of("Schema Name", "far_away", "Table Name", "tgt"));
        load.run().succeeded();

        assertThat(database.rows("SELECT id, name FROM far_away.tgt")).containsExactly("1|b");
        assertThat(database.rows(TARGET)).isEmpty();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aPartitionedTableWithACompositeKeyIsLoaded(Database database) {
        Load load = changes(database, "id INT", "0, 1, 'a'", "0, 1, 'b'", "2, 1, 'a'", "0, 99, 'c'");
        database.execute(
                "DROP TABLE tgt",
                "CREATE TABLE tgt (op INT, id INT, name TEXT, PRIMARY KEY (name, id)) PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF tgt FOR VALUES FROM (0) TO (10)");

        assertThat(load.run().succeeded()).containsEntry("errors", 1);
        assertThat(database.rows(TARGET)).containsExactly("1|b");
    }

    @DatabaseTest(Engine.MARIADB)
    void aTableThatCannotRollBackIsRefused(Database database) {
        Load load = changes(database, "id INT, name VARCHAR(5)", "0, 1, 'a'");
        database.execute("ALTER TABLE tgt ENGINE = MyISAM");

        assertThat(load.run().failed()).contains("MyISAM", "InnoDB");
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

    @DatabaseTest(Engine.POSTGRESQL)
    void verifyFindsWhatARunWould(Database database) {
        Load load = changes(database, KEYED, "0, 1, 'a'");
        load.run().succeeded();
        load.target.runner().setValidateExpressionUsage(false);
        assertThat(load.target.verify().toString())
                .contains("SUCCESSFUL Table: public.tgt is matched on [id]", "name -> name")
                .doesNotContain("FAILED");

        database.execute("ALTER TABLE tgt RENAME name TO names");
        assertThat(load.target.verify().toString()).contains("FAILED", "the nearest is names");
        database.execute("DROP TABLE tgt");
        assertThat(load.target.verify().toString()).contains("FAILED Table: The table tgt does not exist");
    }
}
