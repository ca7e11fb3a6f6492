package dev.nifimapping.system.type;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.nifimapping.avro.AvroRowWriter;
import dev.nifimapping.flow.MappingProcessor;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.row.RowWriter;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.assertj.core.api.SoftAssertions;

class ExactValuesIT {
    @DatabaseTest
    void whatDoesNotFitIsRejectedAndNotCut(Database database) {
        String time = database.engine() == Engine.MARIADB ? "DATETIME" : "TIMESTAMP";
        database.execute(
                "CREATE TABLE src (id BIGINT, amount DECIMAL(9,3), ts " + time + "(6))",
                "CREATE TABLE tgt (id SMALLINT, amount DECIMAL(5,2), ts " + time + "(3))",
                """
                INSERT INTO src VALUES (1, 1.250, '2024-01-01 00:00:00.123'), (2, 1.255, NULL), (3, 1000, NULL),
                  (4, NULL, '2024-01-01 00:00:00.1234'), (40000, NULL, NULL)""");
        Load load = Load.query(database, "SELECT * FROM src ORDER BY id");

        load.run().succeeded();

        assertThat(database.rows("SELECT id, amount FROM tgt")).containsExactly("1|1.25");
        assertThat(Rows.of(load.rejected, "id")).containsExactly("2", "3", "4", "40000");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void whatTheServerWouldRoundOrDecodeIsRejected(Database database) {
        boolean mariaDb = database.engine() == Engine.MARIADB;
        database.execute("CREATE TABLE tgt (price " + (mariaDb ? "DOUBLE(10,2), raw BLOB)" : "MONEY, raw BYTEA)"));
        Load load = Load.query(
                database, "SELECT 1.005 AS price, NULL AS raw UNION ALL SELECT 1.250, NULL UNION ALL SELECT 1, 'cafe'");

        assertThat(load.run().succeeded()).containsEntry("inserted", 1).containsEntry("errors", 2);
    }

    /** Each line has a type, a text that it holds, and one that the driver or the server would alter. */
    @DatabaseTest
    void noTextIsTakenForAnotherValue(Database database) {
        String lines = switch (database.engine()) {
            case POSTGRESQL -> """
                    NUMERIC(5,2)[] | {1.25,2} | {1.255,2}
                    TIMESTAMP(0)[] | {"2024-01-01 10:00:00"} | {"2024-01-01 10:00:00.5"}
                    INTERVAL(0) | 00:00:01 | 00:00:01.5
                    "char" | x | xy
                    UUID | {123E4567E89B12D3A456426614174000} | 123e4567-e89b-12d3-a456-42661417400g
                    NUMERIC | 1e131071 | 1e131072
                    NUMERIC | 1e-16383 | 1e-16384
                    JSONB | [1] | [1
                    DATE | +5874897-12-31 | +99999999-01-01
                    TIMESTAMP | +294276-12-31 | +99999999-01-01
                    DATE | 2024-01-01 | -5000-01-01
                    """;
            case MARIADB -> """
                    TINYINT | 127 | 128
                    INT UNSIGNED | 1 | -1
                    YEAR | 2024 | 24
                    TIME | 00:00:12 | 12
                    TIME | 10:00:00 | 2024-01-01 10:00:00
                    DATE | 0001-01-01 | -0043-03-15
                    DOUBLE | 1.5 | NaN
                    BIT(2) | 3 | 4
                    ENUM('a') | a | b
                    ENUM('a','b') | b | 2
                    VARCHAR(3) CHARACTER SET latin1 | ñ | 😀
                    """;
            case H2 -> """
                    DECFLOAT(3) | 1.23 | 1.234
                    FLOAT(10) | 0.5 | 0.123456789
                    NUMERIC(5,2) ARRAY | {1.25} | {1.255}
                    VARCHAR ARRAY | {a} | a
                    TIME(0) | 10:00 | 23:59:59.999999999
                    TIME(0) WITH TIME ZONE | 10:00:00Z | 10:00:00.5Z
                    """;
        };
        SoftAssertions softly = new SoftAssertions();
        lines.lines().map(Splitter.on(" | ")::splitToList).forEach(line -> {
            database.execute("CREATE TABLE tgt (id INT, v " + line.getFirst() + ")");
            Load load = Load.query(
                    database, "SELECT 1 AS id, '%s' AS v UNION ALL SELECT 2, '%s'".formatted(line.get(1), line.get(2)));
            if (database.engine() == Engine.MARIADB) {
                load.mapping.pool().use(withLaxSessions(database));
            }

            load.run().succeeded();

            softly.assertThat(Rows.of(load.rejected, "id")).as("%s", line).containsExactly("2");
            database.execute("DROP TABLE tgt");
        });
        softly.assertAll();
    }

    private static Database withLaxSessions(Database database) {
        return database.withOptions("jdbcCompliantTruncation=false&sessionVariables=sql_mode=''");
    }

    @DatabaseTest(Engine.MARIADB)
    void theIdZeroIsNotTakenForTheNextOne(Database database) {
        database.execute("CREATE TABLE tgt (id INT AUTO_INCREMENT PRIMARY KEY)");

        Load.query(database, "SELECT 0 AS id").run().succeeded();

        assertThat(database.rows("SELECT id FROM tgt")).containsExactly("0");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aUuidIsAKeyAndJsonAndEnumsAreWrittenFromText(Database database) {
        database.execute(
                "CREATE TYPE mood AS ENUM ('sad', 'ok')",
                "CREATE TABLE tgt (id UUID PRIMARY KEY, doc JSONB, mood mood)");
        String changes = "SELECT repeat(id, 32) AS id, doc, mood FROM (VALUES %s) changes (id, doc, mood)";

        Load.query(database, changes.formatted("('a', NULL, NULL), ('b', '1', 'sad'), ('c', '2', 'sad')"))
                .run()
                .succeeded();
        Load.query(database, changes.formatted("('a', '[1]', 'ok'), ('b', NULL, NULL), ('c', NULL, NULL)"))
                .flagging("IIF(SUBSTR(id, 1, 1) = 'c', DD_DELETE, DD_UPDATE)")
                .run()
                .succeeded();

        assertThat(database.rows("SELECT left(id::text, 1), doc, mood FROM tgt ORDER BY id"))
                .containsExactly("a|[1]|ok", "b|NULL|NULL");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aCharacterThatPostgreSqlCannotStoreRejectsOnlyItsRow(Database database) throws IOException {
        Load.createTables(database, "id INT PRIMARY KEY, v TEXT");
        RowSchema schema =
                RowSchema.of(new Field("id", ValueType.of(Kind.INTEGER)), new Field("v", ValueType.of(Kind.STRING)));
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        try (RowWriter rows = new AvroRowWriter(schema, avro)) {
            for (long id = 1; id <= 3; id++) {
                rows.write(Row.of(id, id == 2 ? "a\0b" : "fine"));
            }
        }
        Load load = Load.query(database, "SELECT * FROM src");
        ((MappingProcessor) load.source.runner().getProcessor()).leaveMapping();
        MockStep start = load.mapping.add(new StartRun(), Map.of());
        start.connect("success", load.strategy);

        for (String operation : List.of("DD_INSERT", "DD_UPDATE")) {
            load.flagging(operation);
            start.enqueue(avro.toByteArray(), Map.of());
            load.mapping.drain();

            assertThat(load.ending.succeeded()).containsEntry("errors", 1);
        }
        assertThat(database.rows("SELECT id FROM tgt ORDER BY id")).containsExactly("1", "3");
        assertThat(Rows.of(load.rejected, "id", "_reject_sqlstate")).containsExactly("2|22021", "2|22021");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aZoneIsNeverGuessed(Database database) {
        database.execute(
                "CREATE TABLE src (ts TIMESTAMPTZ)",
                "CREATE TABLE tgt (ts TIMESTAMP)",
                "INSERT INTO src VALUES ('2024-07-01 12:00Z')");
        Load load = Load.query(database, "SELECT * FROM src");
        load.run().succeeded();
        assertThat(Rows.of(load.rejected, "_reject_reason"))
                .singleElement()
                .asString()
                .contains("set Time Zone");

        load.target.set(Map.of("Time Zone", "Asia/Tokyo"));
        load.run().succeeded();
        assertThat(database.rows("SELECT ts FROM tgt")).containsExactly("2024-07-01 21:00:00");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aDecimalThatIsNotFiniteIsCarriedButNotComputedWith(Database database) {
        Load.createTables(database, "ts NUMERIC PRIMARY KEY, twice NUMERIC");
        database.execute("INSERT INTO src VALUES (1, 'NaN'), ('NaN', 2), ('-Infinity', 3)");
        Load load = Load.query(database, "SELECT * FROM src").flagging("IIF(twice * 2 > 0, DD_UPDATE)");
        load.source.set(Map.of("Partition Column", "ts"));
        List<MockFlowFile> errors = load.strategy.sink("rejected");
        database.execute("INSERT INTO tgt VALUES ('NaN', 0), ('-Infinity', 0)");

        assertThat(load.run().succeeded()).containsEntry("updated", 2);

        assertThat(database.rows("SELECT * FROM tgt ORDER BY ts")).containsExactly("-Infinity|3", "NaN|2");
        assertThat(Rows.of(errors, "_reject_reason")).singleElement().asString().contains("NaN or infinite");
        assertThat(Load.incremental(database).run().failed()).contains("no watermark can follow");
    }

    @DatabaseTest(Engine.MARIADB)
    void aFloatThatAQueryWouldRoundFailsTheRun(Database database) {
        Load.createTables(database, "ratio FLOAT");
        database.execute("INSERT INTO src VALUES (1.2345678)");

        assertThat(Load.query(database, "SELECT * FROM src").run().failed()).contains("ratio", "six digits");
    }

    @DatabaseTest(Engine.MARIADB)
    void aZeroDateFailsTheRunAndNamesItsColumn(Database database) {
        for (String zero : List.of(
                "DATE DEFAULT '0000-00-00'", "DATETIME DEFAULT '0000-00-00'", "DATETIME DEFAULT '2021-00-00'")) {
            Load.createTables(database, "id INT, born " + zero);
            database.execute("INSERT INTO src (id) VALUES (1)");

            assertThat(Load.query(database, "SELECT * FROM src").run().failed()).contains("The column born");
            assertThat(Load.query(database, "SELECT id, IF(DAY(born) > 0, born, NULL) AS born FROM src")
                            .run()
                            .succeeded())
                    .containsEntry("inserted", 1);
            database.execute("DROP TABLE src, tgt");
        }
    }
}
