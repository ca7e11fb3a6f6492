package dev.nifimapping.system.type;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.mock.Load;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;

/** Every column type of the real databases, from one table to another like it. */
final class ColumnTypes {
    private static final String SKIPPED_HOUR = "'2024-03-31 02:30:00.123456'";
    private static final String REPEATED_HOUR = "'2024-10-27 02:30:00.999999'";

    /** A type and its values, with a bar between each. */
    private static final String COMMON = """
            SMALLINT | -32768 | 32767
            INT | -2147483648 | 2147483647
            BIGINT | -9223372036854775808 | 9223372036854775807
            DECIMAL(38,10) | 1234567890123456789012345678.0123456789 | -0.0000000001 | 0
            DOUBLE PRECISION | 0.1 | 1.7976931348623157e308 | 0.30000000000000004 | 4.9e-324
            BOOLEAN | TRUE | FALSE
            VARCHAR(20) | '' | ' O''Brien ñ 😀 ' | '\\N\t\\.' | 'NULL' | '{"a",b}' | CONCAT('a', CHR(13), CHR(10))
            CHAR(5) | 'ab'
            DATE | '0001-01-01' | '1582-10-10' | '9999-12-31'
            TIME(6) | '00:00:00' | '23:59:59.999999'
            DATETIME(6) | %s | %s | '1000-01-01 00:00:00.000001' | '1582-10-10 12:00:00' | '9999-12-31 23:59:59.999999'
            DATETIME(0) | '1969-12-31 23:59:59'
            UUID | '123e4567-e89b-12d3-a456-426614174000'
            """.formatted(SKIPPED_HOUR, REPEATED_HOUR);

    /** These take COPY and binary transfer, and one column of another type would keep a table from both. */
    private static final String POSTGRESQL_PLAIN = """
            NUMERIC | 1.50 | 1e40 | 1e-42 | 1e1000 | -99999.99999 | 0.000 | 10000 | 0.0001 | -0.00001234
            NUMERIC | 'NaN' | 'Infinity' | '-Infinity'
            NUMERIC(5,2) | 'NaN' | 1.25
            NUMERIC(3,-2) | 12300 | 'NaN'
            NUMERIC(3,5) | 0.00123
            REAL | 0.1 | 1.2345678 | 'NaN' | 3.4028235e38 | 1e-45
            FLOAT8 | 'NaN' | '-Infinity' | '-0'
            TIMESTAMP | 'infinity' | '-infinity' | '4714-11-24 00:00 BC' | '12345-01-01' | '294276-12-31 23:59:59.999999'
            TIMESTAMPTZ | '2024-10-27 00:30:00.000001Z' | '2024-10-27 01:30Z' | 'infinity' | '-infinity' | '1800-01-01 00:00Z'
            TIMESTAMPTZ | '0044-03-15 12:00Z BC' | '294276-12-31 20:59:59.999999Z'
            DATE | 'infinity' | '-infinity' | '4714-11-24 BC' | '5874897-12-31'
            TIME | '24:00'
            BYTEA | '\\x00ff' | '' | decode(repeat('00ff', 100000), 'hex')
            TEXT | repeat('ñ', 100000)
            JSON | '{"a":  1.0, "a": null}'
            JSONB | '{"a": [1, null]}' | 'null'
            """;

    private static final String POSTGRESQL_OTHERS = """
            TIMETZ | '10:00:00.5+05:30' | '24:00-15:59'
            INTERVAL | '1 mon 2 days 00:00:00.000003' | '-178000000 years'
            INTERVAL(2) | '1.25 s'
            INT[] | '{1,NULL,3}' | '{}' | '[0:1][1:1]={{1},{2}}'
            NUMERIC(5,2)[] | '{1.25,3}'
            TIMESTAMPTZ[] | '{"2024-10-27 01:30:00.000001Z",infinity}'
            VARCHAR(5)[] | '{abc,"a,\\"b",NULL,"NULL"}'
            BIT(1) | B'1'
            BIT(3) | B'101'
            VARBIT | B'0010'
            MONEY | '92233720368547758.07'
            OID | 4294967295
            "char" | 'x'
            NAME | 'x'
            XML | '<a b="1"/>'
            INET | '10.0.0.1/8'
            MACADDR | '08:00:2b:01:02:03'
            POINT | '(0.1,0.30000000000000004)'
            TSRANGE | '[2024-03-31 02:30,)'
            TSVECTOR | 'a:1 b'
            mood | 'ok'
            mood[] | '{ok}'
            pair | '(1,"a b")'
            price | 1.25
            """;

    private static final String MARIADB = """
            TINYINT | -128 | 127
            TINYINT UNSIGNED | 255
            TINYINT(1) | 2
            SMALLINT UNSIGNED | 65535
            MEDIUMINT | -8388608
            MEDIUMINT UNSIGNED | 16777215
            INT UNSIGNED | 4294967295
            INT(5) ZEROFILL | 4294967295 | 7
            BIGINT UNSIGNED | 18446744073709551615
            DECIMAL(65,30) UNSIGNED | 99999999999999999999999999999999999.999999999999999999999999999999
            FLOAT | 0.1 | 1.2345678 | 16777215 | 3.402823466e38 | 1.4e-45
            DOUBLE(10,2) | 1.23
            FLOAT(7,2) | 1.23
            YEAR | 0 | 1901 | 2155
            BIT(1) | 1 | 0
            BIT(12) | 4095
            BIT(64) | 18446744073709551615 | 1
            TIME(6) | '-838:59:59' | '838:59:59' | '-00:00:00.000001'
            TIMESTAMP(6) NULL | %s | '1970-01-02 00:00:01' | '2038-01-18 03:14:07.999999'
            ENUM('a','bc','1') | 'bc' | '1'
            SET('a','b') | 'a,b' | ''
            BINARY(3) | x'00'
            VARBINARY(3) | x'005c27' | ''
            LONGBLOB | x'00ff' | REPEAT(x'00ff', 100000)
            TEXT | 'back\\\\slash' | CONCAT('a', CHAR(0), 'b')
            LONGTEXT | REPEAT('ñ', 100000)
            VARCHAR(3) CHARACTER SET latin1 | 'ñ€'
            JSON | '{"a": [1, null, "ñ"]}'
            INET6 | '2001:db8::1'
            GEOMETRY | POINT(0.1, 2)
            """.formatted(SKIPPED_HOUR);

    private static final String H2 = """
            TINYINT | -128
            NUMERIC | 1e1000
            DECFLOAT | 1.25e-40 | 'NaN' | 'Infinity' | '-Infinity'
            REAL | 1.2345678 | 'NaN'
            FLOAT(10) | 0.1
            DATE | '-999999999-01-01' | '999999999-12-31' | '-0044-03-15'
            TIME(9) | '23:59:59.999999999' | '00:00:00.000000001'
            TIME(9) WITH TIME ZONE | '10:00:00.000000001+05:30'
            TIMESTAMP(9) | '999999999-12-31 23:59:59.999999999' | '-500000-01-01 00:00:00.000000001'
            TIMESTAMP(9) WITH TIME ZONE | '2024-10-27 01:30:00.000000001Z'
            INTERVAL YEAR TO MONTH | INTERVAL '-1-2' YEAR TO MONTH
            INTERVAL DAY TO SECOND(9) | INTERVAL '1 2:3:4.000000001' DAY TO SECOND
            VARCHAR_IGNORECASE(3) | 'aB'
            CLOB | REPEAT('ñ', 100000)
            BINARY(2) | X'00ff'
            VARBINARY(9) | X'00ff' | X''
            BLOB | X'00ff'
            JSON | JSON '{"a":1}'
            ENUM('char', 'Bc') | 'Bc'
            GEOMETRY | 'SRID=4326;POINT(0.1 2)'
            INT ARRAY | ARRAY[1, NULL, 3] | ARRAY[]
            VARCHAR(9) ARRAY[9] | ARRAY['a,"b\\', 'NULL', NULL, '', ' {} ']
            TIMESTAMP(9) ARRAY | ARRAY[TIMESTAMP %s]
            VARBINARY ARRAY | ARRAY[X'00ff']
            NUMERIC(5,2) ARRAY ARRAY | ARRAY[ARRAY[1.25, NULL], ARRAY[]]
            """.formatted(SKIPPED_HOUR);

    private ColumnTypes() {}

    /** @param load applies src to tgt with a flag such as DD_INSERT, and gives the reasons of the rejected rows */
    static void copyAll(Database database, Function<String, List<String>> load) {
        assertThat(ZoneId.systemDefault().getRules().getValidOffsets(LocalDateTime.parse("2024-03-31T02:30")))
                .as("the JVM's zone skips the chosen hour")
                .isEmpty();
        switch (database.engine()) {
            case POSTGRESQL -> {
                database.execute(
                        "CREATE TYPE mood AS ENUM ('sad', 'ok')",
                        "CREATE TYPE pair AS (n INT, s TEXT)",
                        "CREATE DOMAIN price AS NUMERIC(5,2)");
                copy(database, load, COMMON + POSTGRESQL_PLAIN);
                copy(database, load, COMMON + POSTGRESQL_PLAIN + POSTGRESQL_OTHERS);
            }
            case MARIADB -> copy(database, load, COMMON + MARIADB);
            case H2 -> copy(database, load, COMMON + H2);
        }
    }

    /** Inserts a row for each nth value of the types, and a row of NULLs, and then updates them. */
    private static void copy(Database database, Function<String, List<String>> load, String lines) {
        List<List<String>> types =
                lines.lines().map(Splitter.on(" | ")::splitToList).toList();
        Load.createTables(
                database,
                "id INT PRIMARY KEY, "
                        + each(types, n -> "c" + n + " " + types.get(n).getFirst()));
        int rows = types.stream().mapToInt(List::size).max().orElseThrow();
        for (int row = 1; row <= rows; row++) {
            int nth = row;
            database.execute("INSERT INTO src VALUES (" + row + ", "
                    + each(types, n -> Iterables.get(types.get(n), nth, "NULL")) + ")");
        }
        SoftAssertions softly = new SoftAssertions();
        for (String operation : List.of("DD_INSERT", "DD_UPDATE")) {

            database.execute("UPDATE tgt SET " + each(types, n -> "c" + n + " = NULL"));

            assertThat(load.apply(operation)).isEmpty();
            String select = "SELECT "
                    + each(
                            types,
                            n -> text(database.engine(), types.get(n).getFirst())
                                    .formatted("c" + n));
            List<String> expected = database.rows(select + " FROM src ORDER BY id");
            List<String> actual = database.rows(select + " FROM tgt ORDER BY id");
            for (int n = 0; n < types.size(); n++) {
                softly.assertThat(column(actual, n))
                        .as("%s of %s", operation, types.get(n).getFirst())
                        .isEqualTo(column(expected, n));
            }
        }
        softly.assertAll();
        database.execute("DROP TABLE src", "DROP TABLE tgt");
    }

    private static List<String> column(List<String> rows, int n) {
        return rows.stream()
                .map(row -> Splitter.on('|').splitToList(row).get(n))
                .toList();
    }

    private static String each(List<?> types, IntFunction<String> piece) {
        return IntStream.range(0, types.size()).mapToObj(piece).collect(Collectors.joining(", "));
    }

    /** The server's own text of a value, which no driver has converted. */
    private static String text(Engine engine, String type) {
        return switch (engine) {
            case POSTGRESQL -> "%s::text";
            case MARIADB -> type.equals("FLOAT") ? "CAST(%s AS DOUBLE)" : "HEX(CONCAT(%s))";
            case H2 ->
                type.matches("(VAR)?BINARY\\(.*|BLOB")
                        ? "RAWTOHEX(%s)"
                        : type.equals("VARBINARY ARRAY") ? "%s" : "CAST(%s AS VARCHAR)";
        };
    }
}
