package dev.nifimapping.system.type;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.OtherDatabases;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;

/** From one database to another, a value is converted exactly or its row is rejected. */
class ConversionIT {
    private static final String REJECTED = "rejected";

    @DatabaseTest(Engine.MARIADB)
    void fromMariaDbToPostgreSql(Database source, OtherDatabases others) {
        convert(source, others.on(Engine.POSTGRESQL), """
                BIGINT UNSIGNED | 18446744073709551615 | NUMERIC | 18446744073709551615
                BIGINT UNSIGNED | 9223372036854775808 | BIGINT | rejected
                BOOLEAN | TRUE | BOOLEAN | true
                BOOLEAN | 2 | BOOLEAN | rejected
                BIT(1) | 0 | BOOLEAN | false
                BIT(4) | b'1010' | BIT(4) | 1010
                BIT(4) | b'0001' | BIT(4) | 0001
                BIT(4) | b'1010' | BIT(2) | rejected
                BIT(4) | b'1010' | VARBIT | rejected
                BIT(64) | 18446744073709551615 | BIT(64) | 1111111111111111111111111111111111111111111111111111111111111111
                INT | -1 | BIT(4) | rejected
                FLOAT | 1.2345678 | REAL | 1.2345678
                DOUBLE | 0.1 | NUMERIC(5,2) | 0.10
                DOUBLE | 0.30000000000000004 | REAL | rejected
                DECIMAL(65,30) | 1.5 | DOUBLE PRECISION | 1.5
                DECIMAL(20,0) | 9007199254740993 | DOUBLE PRECISION | rejected
                YEAR | 2024 | SMALLINT | 2024
                TIME(6) | '10:00:00.000001' | TIME | 10:00:00.000001
                TIME | '-838:59:59' | TIME | rejected
                TIME | '-838:59:59' | INTERVAL | -838:59:59
                DATETIME(6) | '2024-03-31 02:30:00.000001' | TIMESTAMP | 2024-03-31 02:30:00.000001
                DATETIME | '2024-01-01 10:00:00' | DATE | rejected
                DATETIME | '2024-01-01 10:00:00' | TIMESTAMPTZ | rejected
                TEXT | CONCAT('a', CHAR(0)) | TEXT | rejected
                JSON | '{"a": 1.10}' | JSONB | {"a": 1.10}
                UUID | '123e4567-e89b-12d3-a456-426614174000' | UUID | 123e4567-e89b-12d3-a456-426614174000
                ENUM('a') | 'a' | VARCHAR(1) | a
                BLOB | x'00ff' | BYTEA | \\x00ff
                BLOB | x'61' | TEXT | rejected
                """);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void fromPostgreSqlToMariaDb(Database source, OtherDatabases others) {
        convert(source, others.on(Engine.MARIADB), """
                NUMERIC | 1.50 | DECIMAL(5,1) | 1.5
                NUMERIC | 1e-40 | DECIMAL(65,30) | rejected
                INT | -1 | INT UNSIGNED | rejected
                BOOLEAN | TRUE | BOOLEAN | 1
                BIT(7) | B'1000001' | BIT(8) | A
                VARBIT | B'101' | INT | 5
                BIT(3) | B'101' | BIT(2) | rejected
                BIT(3) | B'001' | CHAR(3) | 001
                VARBIT | B'' | BIT(1) | rejected
                FLOAT8 | 'NaN' | DOUBLE | rejected
                NUMERIC(5,2) | 'NaN' | DECIMAL(5,2) | rejected
                NUMERIC | 'Infinity' | BIGINT | rejected
                NUMERIC | '-Infinity' | TEXT | -Infinity
                REAL | 'Infinity' | FLOAT | rejected
                DATE | 'infinity' | DATE | rejected
                DATE | '0044-03-15 BC' | DATE | rejected
                TIMESTAMP | '12345-01-01' | DATETIME | rejected
                TIMESTAMP | '1969-01-01' | TIMESTAMP NULL | rejected
                TIMESTAMP | '2024-10-27 02:30:00.5' | DATETIME(1) | 2024-10-27 02:30:00.5
                TIMESTAMP | '2024-10-27 02:30:00.5' | DATETIME | rejected
                TIME | '10:00:00.25' | TIME(2) | 10:00:00.25
                INTERVAL | '100 hours' | TIME | 100:00:00
                INTERVAL | '2 days' | TIME | rejected
                TEXT | '😀' | VARCHAR(1) | 😀
                TEXT | repeat('a', 256) | TINYTEXT | rejected
                INT[] | '{1,2}' | TEXT | {1,2}
                JSONB | '[1]' | JSON | [1]
                """);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void fromPostgreSqlToH2(Database source, OtherDatabases others) {
        convert(source, others.on(Engine.H2), """
                NUMERIC | 1e-40 | DECFLOAT | 1E-40
                NUMERIC | 1.5 | NUMERIC | rejected
                NUMERIC(5,2) | 'NaN' | DECFLOAT | NaN
                NUMERIC | 'NaN' | NUMERIC | rejected
                NUMERIC | '-Infinity' | DOUBLE PRECISION | -Infinity
                FLOAT8 | 'NaN' | DOUBLE PRECISION | NaN
                TIMESTAMP | 'infinity' | TIMESTAMP | rejected
                TIMESTAMP | '0044-03-15 BC' | TIMESTAMP | -0043-03-15 00:00:00
                TIMESTAMPTZ | '2024-10-27 01:30Z' | TIMESTAMP WITH TIME ZONE | 2024-10-27 01:30:00+00
                TIME | '24:00' | TIME | rejected
                TEXT[] | '{a,"b,c",NULL}' | VARCHAR ARRAY | [a, b,c, null]
                BOOLEAN[] | '{t}' | BOOLEAN ARRAY | [TRUE]
                INT[] | '{{1},{2}}' | INT ARRAY | rejected
                """);
    }

    @DatabaseTest(Engine.H2)
    void fromH2ToPostgreSql(Database source, OtherDatabases others) {
        convert(source, others.on(Engine.POSTGRESQL), """
                TIMESTAMP(9) | '2024-01-01 00:00:00.000001' | TIMESTAMP | 2024-01-01 00:00:00.000001
                TIMESTAMP(9) | '2024-01-01 00:00:00.000000001' | TIMESTAMP | rejected
                DATE | '-5000-01-01' | DATE | rejected
                DECFLOAT | 1.25e30 | NUMERIC | 1250000000000000000000000000000
                VARCHAR ARRAY | ARRAY['a "b"', NULL] | TEXT[] | {"a \\"b\\"",NULL}
                VARBINARY ARRAY | ARRAY[X'00ff'] | BYTEA[] | {"\\\\x00ff"}
                """);
    }

    /** Each line has a type, a value, the other database's type, and its text there. Row n has a value in column n. */
    private static void convert(Database source, Database target, String table) {
        List<List<String>> lines =
                table.lines().map(Splitter.on(" | ")::splitToList).toList();
        source.execute("CREATE TABLE src (id INT, "
                + each(lines, ", ", n -> "c" + n + " " + lines.get(n).get(0)) + ")");
        target.execute("CREATE TABLE tgt (id INT, "
                + each(lines, ", ", n -> "c" + n + " " + lines.get(n).get(2)) + ")");
        source.execute(IntStream.range(0, lines.size())
                .mapToObj(n -> "INSERT INTO src (id, c%d) VALUES (%d, %s)"
                        .formatted(n, n, lines.get(n).get(1)))
                .toArray(String[]::new));
        Load load = Load.incremental(source);
        load.source.set(Map.of("Cursor Column", "id"));
        load.runInto(target).succeeded();
        String text = target.engine() == Engine.MARIADB ? "CHAR" : "VARCHAR";
        List<String> arrived = target.rows(
                "SELECT id, COALESCE(" + each(lines, ", ", n -> "CAST(c" + n + " AS " + text + ")") + ") FROM tgt");
        List<String> rejected = Rows.of(load.rejected, "id");
        SoftAssertions.assertSoftly(softly -> IntStream.range(0, lines.size()).forEach(n -> {
            String expected = lines.get(n).getLast();
            if (expected.equals(REJECTED)) {
                softly.assertThat(rejected).as("%s", lines.get(n)).contains(String.valueOf(n));
            } else {
                softly.assertThat(arrived).as("%s", lines.get(n)).contains(n + "|" + expected);
            }
        }));
        assertThat(arrived.size() + rejected.size()).isEqualTo(lines.size());
    }

    private static String each(List<?> lines, String between, IntFunction<String> piece) {
        return IntStream.range(0, lines.size()).mapToObj(piece).collect(Collectors.joining(between));
    }
}
