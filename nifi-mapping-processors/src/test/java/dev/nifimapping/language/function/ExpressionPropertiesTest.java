package dev.nifimapping.language.function;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import dev.nifimapping.language.AbortException;
import dev.nifimapping.language.Context;
import dev.nifimapping.language.Expression;
import dev.nifimapping.language.Feature;
import dev.nifimapping.language.Fixture;
import dev.nifimapping.language.GroupExpression;
import dev.nifimapping.language.MistakeException;
import dev.nifimapping.language.Scope;
import dev.nifimapping.language.Wanted;
import dev.nifimapping.language.compiler.ParsedExpression;
import dev.nifimapping.language.date.DateFormat;
import dev.nifimapping.language.term.Sort;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.value.ValueException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ExpressionPropertiesTest {
    private static final Scope SCOPE = Fixture.SCOPE.allowing(Feature.RUNNING_FUNCTIONS, Feature.AGGREGATE_FUNCTIONS);
    private static final List<Definition> FUNCTIONS =
            Functions.FAMILIES.values().stream().flatMap(List::stream).toList();
    private static final List<String> OPERATORS =
            List.of("+", "-", "*", "/", "%", "||", "<", ">=", "=", "<>", "AND", "OR");
    private static final List<String> NUMBERS = List.of(
            "id",
            "big",
            "amount",
            "ratio",
            "active",
            "0",
            "1",
            "-1",
            "2",
            "2.5",
            "99.99",
            "1e308",
            "-9223372036854775808",
            "-big",
            "2147483647",
            "$$Highest",
            "$$Count",
            "$$Lowest",
            "NULL");
    private static final List<String> STRINGS = List.of(
            "name",
            "missing",
            "''",
            "'MM'",
            "'NS'",
            "'YYYY-MM-DD'",
            "'(a|b)*'",
            "'😀'",
            "'-12.5'",
            "'2024-02-29'",
            "$$State");
    private static final List<String> DATES =
            List.of("born", "seen", "opens", "changed", "SESSSTARTTIME", "MAKE_DATE_TIME(9999, 12, 31, 23)");

    @Property(seed = "1", tries = 3_000)
    void anyTextGivesAResultOrAPositionedMistake(@ForAll("texts") String text) {
        try {
            evaluate(ParsedExpression.parse(text).compileForGroups(SCOPE, Fixture.SCHEMA, Wanted.ANY));
        } catch (MistakeException e) {
            assertThat(e.mistakes()).isNotEmpty().allSatisfy(mistake -> {
                assertThat(mistake.position().line())
                        .isBetween(1, CharMatcher.is('\n').countIn(text) + 1);
                assertThat(mistake.position().column()).isBetween(1, text.length() + 1);
            });
        }
    }

    @Property(seed = "2", tries = 8_000)
    void whatCompilesPassesTheCanvasAndGivesAValueOfItsType(
            @ForAll("expressions") String text, @ForAll boolean highPrecision) {
        Scope scope = SCOPE.withHighPrecision(highPrecision);
        ParsedExpression parsed = ParsedExpression.parse(text);
        GroupExpression expression;
        try {
            expression = parsed.compileForGroups(scope, Fixture.SCHEMA, Wanted.ANY);
        } catch (MistakeException illTyped) {
            return;
        }
        parsed.check(scope, Wanted.ANY);
        evaluate(expression);
    }

    @Property(seed = "3")
    void aDateSurvivesBeingWrittenAndRead(@ForAll("dates") LocalDateTime date) {
        for (String format : List.of(
                "YYYYMMDDHH24MISSNS", "DY MONTH DD, YYYY HH:MI:SS.NS PM", "J SSSSS NS", "YYYY DDD HH24 MI SS NS")) {
            DateFormat parsed = DateFormat.forReading(format);
            assertThat(parsed.read(parsed.write(date), 2024)).isEqualTo(date);
        }
    }

    @Property(seed = "4")
    void nestedCutsGiveWhatSingleOnesDo(
            @ForAll("spacedTexts") String text,
            @ForAll @IntRange(min = -9, max = 9) int start,
            @ForAll @IntRange(min = -1, max = 9) int length) {
        String trimmed = text.replaceAll("^ +|a+$", "");
        int count = trimmed.codePointCount(0, trimmed.length());
        String expected = trimmed.codePoints()
                .skip(Math.max(0, start < 0 ? count + start : start - 1))
                .limit(Math.max(0, length))
                .mapToObj(character -> Character.toString(Character.toUpperCase(character)))
                .collect(joining());

        for (String second : List.of(Integer.toString(start), "n")) {
            Expression cuts = ParsedExpression.parse(
                            "UPPER(SUBSTR(LTRIM(RTRIM(s, 'a')), " + second + ", " + length + "))")
                    .compile(Fixture.SCOPE, Fixture.schema("s string", "n integer"), Wanted.ANY);
            assertThat(cuts.evaluate(Row.of(text, (long) start), Fixture.context()))
                    .isEqualTo(expected);
        }
    }

    private static void evaluate(GroupExpression expression) {
        Object value;
        try {
            Context context = Fixture.context();
            GroupExpression.Group group = expression.newGroup();
            group.add(expression.inputs(Fixture.ROW, context), RowOperation.INSERT);
            value = group.result(Fixture.ROW, context);
        } catch (ValueException | AbortException e) {
            // Only a value outside its inferred type would be said not to fit a decimal of that size.
            assertThat(e.getMessage()).doesNotContain("Secret").doesNotContainPattern("fit decimal\\((?!6,2|38,)");
            return;
        }
        if (value != null) {
            assertThat(expression.field("result").type().fit(value)).isEqualTo(value);
        }
    }

    @Provide
    Arbitrary<String> texts() {
        Arbitrary<String> tokens = Arbitraries.oneOf(
                Arbitraries.of(OPERATORS),
                Arbitraries.of(NUMBERS),
                Arbitraries.of(STRINGS),
                Arbitraries.of("(", ")", ",", "'", ":", ".", " ", "\n", "--", "NOT ", "IIF(", "$", "&"),
                Arbitraries.strings().ofMaxLength(2));
        return tokens.list().ofMaxSize(8).map(list -> String.join("", list));
    }

    @Provide
    Arbitrary<String> spacedTexts() {
        return Arbitraries.of(" ", "a", "b", "é", "𐐨").list().ofMaxSize(8).map(list -> String.join("", list));
    }

    @Provide
    Arbitrary<String> expressions() {
        return Arbitraries.randomValue(random -> call(random, 2));
    }

    @Provide
    Arbitrary<LocalDateTime> dates() {
        LocalDateTime first = LocalDateTime.of(1, 1, 1, 0, 0);
        return Combinators.combine(
                        Arbitraries.longs().between(0, 3_652_058),
                        Arbitraries.longs().between(0, 86_399_999_999_999L))
                .as((days, nanos) -> first.plusDays(days).plusNanos(nanos));
    }

    private static String call(Random random, int depth) {
        Definition function = pick(random, FUNCTIONS);
        return function.parameters().stream()
                .limit(function.parameters().stream()
                                .filter(parameter -> parameter.count() != Parameter.Count.OPTIONAL)
                                .count()
                        + random.nextInt(3))
                .map(parameter -> operand(random, parameter.wanted(), depth))
                .collect(joining(", ", function.name() + "(", ")"));
    }

    private static String operand(Random random, Sort sort, int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(6)) {
            case 0 -> call(random, depth - 1);
            case 1 ->
                "(%s %s %s)"
                        .formatted(
                                operand(random, sort, depth - 1),
                                pick(random, OPERATORS),
                                operand(random, sort, depth - 1));
            default ->
                pick(
                        random,
                        switch (sort) {
                            case STRING -> STRINGS;
                            case DATE -> DATES;
                            case BINARY -> List.of("data", "name");
                            case UNKNOWN -> pick(random, List.of(NUMBERS, NUMBERS, STRINGS, DATES));
                            default -> NUMBERS;
                        });
        };
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
