package dev.nifimapping.language.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.Fixture;
import dev.nifimapping.language.Lookup;
import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.Wanted;
import dev.nifimapping.language.compiler.ParsedExpression;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.value.ValueType;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the file of cases leaves open: high precision, fields as arguments, and the choices in docs/language.md. */
class FunctionsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            LPAD(id, 5, 0) || SUBSTR(born, 1, 5) => 0000702/03
            LPAD('a', 3, '') || SUBSTR('abc', -5, 2) => aab
            SUBSTR('a😀b', 2, 1) || LENGTH('a😀b') || INSTR('a😀b', 'b') || RPAD('😀', 3, '😁x') => 😀33😀😁x
            UPPER('iß') || LOWER('I') => Ißi
            INSTR('abcabc', 'a', -1, 2) || INSTR('abc', 'a', -9) || INSTR('aaa', 'aa', 1, 2) => 102
            REPLACESTR(0, 'ABC', 'bc', 'ab', '*') => A*
            REPLACESTR(1, 'aaabaa', 'ab', 'aa', '-') || REPLACESTR(0, 'Éa😀A', '😀', 'é', 'a', '.') => ---....
            REPLACECHR(0, 'aÉ😀b', 'é😀', '😁x') || INITCAP('élan 𐐨x') => a😁😁bÉlan 𐐀x
            SUBSTR(name, -4, 2) || SUBSTR(name, id - 11, id - 5) || ISNULL(SUBSTR(name, 1, NULL)) => crcr1
            LTRIM(name, 'eS') || RTRIM(name, LOWER(name)) || ISNULL(LTRIM(name, missing)) || ISNULL(UPPER(missing)) => cretS11
            UPPER(name || 'ÿß') || LOWER(name || 'İΑΣ') || UPPER(name) => SECRETŸßsecretiασSECRET
            INDEXOF(id, NULL, 7, 7) || INDEXOF(name, 'secret', 'Secret') || IN(id, 1, 2) || ISNULL(IN(missing, 'a', NULL)) => 2201
            IN(name, 'secret', missing, 0) || IN(name, 'secret') || IN(amount, 12.5, 0) => 101
            GREATEST(name, 'a', 0) || GREATEST(name, name, 0) || LEAST(id, amount, 0) => SecretSecret0
            TO_CHAR(amount) || ' ' || TO_CHAR(name) || ' ' || TO_CHAR(1e-17) => 12.50 Secret 1e-017
            TO_INTEGER('123abc') + TO_DECIMAL('18e-3') + TO_DECIMAL(1.005, 2) => 142.01
            ABS(TO_INTEGER(-2147483648)) => 2147483648
            ROUND(1250, -2) || ' ' || FLOOR(-amount) || ' ' || MOD(amount, 5) => 1300 -13 2.50
            TO_DATE('2024/1/2 3:04:05.5', 'YYYY-MM-DD HH24:MI:SS.US') => 2024-01-02 03:04:05.5
            TO_DATE('Friday, march  1 2024 1 p.m.', 'DAY, MONTH DD YYYY HH A.M.') => 2024-03-01 13:00:00
            TO_DATE('024060 03723', 'YYYDDD SSSSS') => 2024-02-29 01:02:03
            TO_DATE('1/1/1900') => 1900-01-01 00:00:00
            IS_DATE('2020121', 'YYYYMMDD') || IS_DATE('98-01-01', 'YYYY-MM-DD') || IS_DATE(20200121, 'YYYYMMDD') => 001
            TO_CHAR(born, 'YYYYMM01"T"W WW RR') => 19900201T1 05 90
            TO_CHAR(born, IIF(active, 'yyyy', 'mm')) => 1990
            LAST_DAY(changed) => 2024-03-31 02:30:00.000001
            ROUND(DATE_DIFF(MAKE_DATE_TIME(1997, 6, 3, 13, 13, 46), MAKE_DATE_TIME(1996, 8, 23, 16, 20, 16), 'MM'), 10) => 9.3290162037
            REG_MATCH('abab1', '(?=.*\\d)(ab)\\1[[:digit:]]{1}') || REG_MATCH('{a}[', '{(?P<x>a)}[][]') => 11
            REG_EXTRACT('x 12', '(?<=x )(\\d+)', 1, 0) || ISNULL(REG_EXTRACT('x 12', '(\\d+)')) => 121
            REG_REPLACE('John Smith', '(?i)(J\\w+?) (\\w+)', '$2, \\1 \\$ $') => Smith, John $ $
            REG_REPLACE('ab', '(x)?(b)', '$1$2$7\\\\2\\x\\') => ab\\2\\x\\
            AES_DECRYPT(DECOMPRESS(COMPRESS(AES_ENCRYPT(name, 'key'))), 'key') => Secret
            CRC32('123456789') || ENC_BASE64(data) => 3421780262AQI=
            METAPHONE('Thompson', 2) || METAPHONE('Dodge') => 0MTJ
            ROUND(RATE(48, -500, 20000), 6) || ' ' || ROUND(PMT(0.01, 10, -1000), 2) || ' ' || NPER(0, 100, -10) => 0.007701 105.58 10
            """)
    void gives(String text, String value) {
        assertThat(Fixture.value(text)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            TO_DATE(name, 'YYYYMMDD') => datetime(6)
            TO_DATE(name, 'YYYYMMDD NS') => datetime
            ADD_TO_DATE(born, 'DD', 1) => datetime(6)
            TRUNC(seen) => datetime(6)
            TO_DECIMAL(name, 2) => decimal(30,2)
            ROUND(amount / 3, 2) => decimal(38,2)
            ROUND(amount) => decimal(11,0)
            """)
    void resultsAreSizedSoThatTheyNeedNotTravelAsText(String text, String type) {
        assertThat(Fixture.compile(text).type()).hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            TO_CHAR(d, 'YYYY-MM-DDTHH24') => double quotes
            TO_DATE(s, 'YYYY Q') => cannot be read
            ADD_TO_DATE(d, 'WEEK', 1) => not a part of a date
            REG_MATCH(s, '(a') => Unclosed group
            TO_CHAR(1, '999') => must be a date
            SUM(a) => MappingAggregator
            CUME(a) => MappingExpression
            LENGTH(*) => only COUNT
            """)
    void aWrongArgumentIsFoundOnTheCanvas(String text, String advice) {
        assertThatThrownBy(() -> ParsedExpression.parse(text).check(Fixture.SCOPE, Wanted.ANY))
                .isInstanceOf(MistakeException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void shortYearsFollowTheRunsStart() {
        Context later = new Context(Fixture.values(), Fixture.START.withYear(2060));
        assertThat(Fixture.compile("TO_CHAR(TO_DATE('49', 'RR'), 'YYYY ') || TO_CHAR(TO_DATE('50', 'RR'), 'YYYY')")
                        .evaluate(Fixture.ROW, later))
                .isEqualTo("2149 2050");
    }

    @Test
    void theClockAndTheDefaultFormatAreTheCallers() {
        Context context = Fixture.context()
                .withClock(Clock.fixed(Instant.parse("2025-01-02T03:04:05.678Z"), ZoneOffset.ofHours(1)));
        Expression now = Fixture.compile(
                "SYSDATE || ' ' || SYSTIMESTAMP('SS')", Fixture.SCOPE.withDateFormat("HH24:MI:SS.MS"), Wanted.ANY);
        assertThat(now.evaluate(Fixture.ROW, context)).isEqualTo("04:04:05.678 04:04:05.000");
    }

    @Test
    void theClockKeepsItsInstantInTheRepeatedHour() {
        for (String text : List.of("2024-10-27T00:30:00Z", "2024-10-27T01:30:00Z")) {
            Instant now = Instant.parse(text);
            Context context = Fixture.context().withClock(Clock.fixed(now, ZoneId.of("Europe/Berlin")));
            assertThat(List.of("SYSDATE", "SYSTIMESTAMP('SS')"))
                    .map(clock -> Fixture.compile(clock).keepingInstants().evaluate(Fixture.ROW, context))
                    .containsOnly(now);
        }
    }

    @Test
    void aLookupGetsConvertedArgumentsAndGivesNullForNoMatch() {
        Lookup names = new Lookup() {
            @Override
            public Optional<List<Field>> parameters() {
                return Optional.of(List.of(new Field("id", ValueType.parse("decimal(3,1)"))));
            }

            @Override
            public Optional<Field> result() {
                return Optional.of(new Field("name", ValueType.parse("string")));
            }

            @Override
            public Function<Row, Object> open(Context context) {
                return arguments -> Map.of(new BigDecimal("7.0"), "seven").get((BigDecimal) arguments.get(0));
            }
        };
        Scope scope = Fixture.SCOPE.withLookups(Map.of("lkp_Names", names));
        assertThat(Fixture.value(Fixture.compile(":lkp.LKP_NAMES(id) || ISNULL(:LKP.lkp_Names(8))", scope, Wanted.ANY)))
                .isEqualTo("seven1");
        assertThatThrownBy(() -> Fixture.compile(":LKP.lkp_Names(1, 2)", scope, Wanted.ANY))
                .hasMessageContaining("pass 1");
    }
}
