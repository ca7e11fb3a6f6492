package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;

/** Inserts share a statement only where no trigger, function or foreign key can tell. */
class InsertsInTurnIT {
    private static final String TABLE = "CREATE TABLE tgt (id INT PRIMARY KEY CHECK (id <> 70), parent INT, note TEXT)";
    private static final String LATER_AND_EARLIER = "CASE id WHEN 5 THEN 6 WHEN 8 THEN 7 END";

    @DatabaseTest(Engine.POSTGRESQL)
    void aTriggerBeforeEachRowSeesAndChangesTheEarlierOnes(Database database) {
        database.execute(TABLE);
        addTrigger(database, "BEFORE", "", """
                NEW.parent = (SELECT max(id) FROM tgt);
                UPDATE tgt SET note = 'closed' WHERE id = NEW.parent;
                RAISE INFO '%', repeat('x', 10000);""");
        Load load = hundredRows(database, "NULL");

        assertThat(load.run().succeeded()).containsAllEntriesOf(Map.of("inserted", 99, "errors", 1));
        assertThat(database.rows("SELECT * FROM tgt WHERE parent IS DISTINCT FROM id - 1 OR note IS NULL ORDER BY id"))
                .containsExactly("1|NULL|closed", "71|69|closed", "100|99|NULL");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void suchATriggerLetsRowsShareAStatement(Database database) {
        database.execute("CREATE TABLE tgt (id INT GENERATED ALWAYS AS IDENTITY, parent INT, note TEXT)");
        addTrigger(database, "BEFORE", "", "NEW.note = statement_timestamp();");

        hundredRows(database, "NULL").run().succeeded();

        assertThat(database.rows("SELECT count(DISTINCT note) FROM tgt")).containsExactly("1");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void otherTriggersSeeEachRowByItself(Database database) {
        for (List<String> kind : List.of(List.of("AFTER", ""), List.of("BEFORE", "STABLE"))) {
            database.execute("DROP TABLE IF EXISTS tgt", TABLE.replace("70", "0"));
            int stored = kind.getFirst().equals("AFTER") ? 0 : 1;
            addTrigger(
                    database,
                    kind.getFirst(),
                    kind.getLast(),
                    "IF (SELECT count(*) FROM tgt) <> NEW.id - " + stored + " THEN DELETE FROM missing; END IF;");

            assertThat(hundredRows(database, "NULL").run().succeeded())
                    .as("%s", kind)
                    .containsEntry("inserted", 100);
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aRowCannotReferToOneThatComesLater(Database database) {
        for (String parents : List.of("tgt", "parents")) {
            database.execute(
                    "DROP TABLE IF EXISTS tgt, parents",
                    "CREATE TABLE parents (id INT PRIMARY KEY)",
                    TABLE.replace("70", "0"),
                    "ALTER TABLE tgt ADD FOREIGN KEY (parent) REFERENCES " + parents);
            if (parents.equals("parents")) {
                addTrigger(database, "BEFORE", "", "INSERT INTO parents VALUES (NEW.id);");
            }
            Load load = hundredRows(database, LATER_AND_EARLIER);

            load.run().succeeded();

            assertThat(Rows.of(load.rejected, "id")).as(parents).containsExactly("5");
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aPartitionsRowCannotReferToOneThatComesLater(Database database) {
        database.execute(
                "CREATE TABLE whole (id INT PRIMARY KEY, parent INT REFERENCES whole) PARTITION BY RANGE (id)",
                "CREATE TABLE tgt PARTITION OF whole DEFAULT");
        Load load = hundredRows(database, LATER_AND_EARLIER);

        load.run().succeeded();

        assertThat(Rows.of(load.rejected, "id")).containsExactly("5");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aFunctionInADefaultOrACheckSeesTheEarlierRows(Database database) {
        database.execute(
                "CREATE FUNCTION stored() RETURNS bigint LANGUAGE plpgsql STABLE AS 'BEGIN RETURN count(*) FROM tgt; END'",
                "CREATE DOMAIN counted AS int DEFAULT stored() + 1");
        for (String column : List.of("counted", "INT DEFAULT stored() + 1", "INT CHECK (stored() + 1 = id)")) {
            database.execute(
                    "DROP TABLE IF EXISTS tgt",
                    "CREATE TABLE tgt (id INT PRIMARY KEY, parent INT, turn " + column + ")");

            assertThat(hundredRows(database, "NULL").run().succeeded()).containsEntry("inserted", 100);
            assertThat(database.rows("SELECT id FROM tgt WHERE turn <> id")).isEmpty();
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void soDoesOneBehindATypeOrAnOperator(Database database) {
        database.execute(
                "CREATE FUNCTION fits(int) RETURNS bool LANGUAGE plpgsql STABLE AS 'BEGIN RETURN count(*) < 90 FROM tgt; END'",
                "CREATE OPERATOR ### (FUNCTION = fits, RIGHTARG = int)",
                "CREATE DOMAIN capped AS int CHECK (fits(VALUE))",
                "CREATE DOMAIN recapped AS capped",
                "CREATE TYPE holder AS (held capped)");
        for (String column : List.of(
                "capped",
                "recapped",
                "capped[] DEFAULT ARRAY[random()::int]",
                "holder DEFAULT ROW(random()::int)",
                "INT CHECK (id::capped > 0)",
                "INT DEFAULT random()::int::capped",
                "INT CHECK (### id)")) {
            database.execute(
                    "DROP TABLE IF EXISTS tgt",
                    "CREATE TABLE tgt (id INT PRIMARY KEY, parent INT, turn " + column + ")");

            assertThat(hundredRows(database, "NULL").run().succeeded())
                    .as(column)
                    .containsAllEntriesOf(Map.of("inserted", 90, "errors", 10));
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aColumnWithNoBinaryFormChangesNothing(Database database) {
        database.execute(
                "CREATE TYPE state AS ENUM ('open')",
                "CREATE TABLE tgt (id INT PRIMARY KEY, parent INT REFERENCES tgt, state state)");
        Load load = Load.query(
                database,
                "SELECT id, " + LATER_AND_EARLIER + " AS parent, 'open' AS state FROM generate_series(1, 100) id");
        load.mapping.pool().use(database.withOptions("reWriteBatchedInserts=true"));

        assertThat(load.run().succeeded()).containsEntry("inserted", 99);
        assertThat(Rows.of(load.rejected, "id")).containsExactly("5");
    }

    private static void addTrigger(Database database, String when, String volatility, String body) {
        database.execute(
                "CREATE OR REPLACE FUNCTION fire() RETURNS trigger LANGUAGE plpgsql %s AS $$BEGIN %s RETURN NEW; END$$"
                        .formatted(volatility, body),
                "CREATE TRIGGER fire " + when + " INSERT ON tgt FOR EACH ROW EXECUTE FUNCTION fire()");
    }

    private static Load hundredRows(Database database, String parent) {
        Load load = Load.query(database, "SELECT id, (" + parent + ")::int AS parent FROM generate_series(1, 100) id");
        load.mapping.pool().use(database.withOptions("reWriteBatchedInserts=true"));
        return load;
    }
}
