package dev.nifimapping.lookup;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.spill.Space;
import dev.nifimapping.sql.text.SqlTemplate;
import dev.nifimapping.variable.Declarations;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user set for a lookup. The texts may hold {@code $$} names.
 *
 * @param associated for a dynamic cache, the columns that fields fill and are compared with
 */
public record LookupDefinition(
        @Nullable String schema,
        @Nullable String table,
        @Nullable String filter,
        @Nullable String override,
        List<Comparison> condition,
        List<Returned> returned,
        List<Comparison> associated,
        MultipleMatches multipleMatches,
        Space cache) {
    public LookupDefinition {
        checkArgument(
                (table == null) != (override == null), "exactly one of Table Name and Lookup SQL Override must be set");
        checkArgument(
                filter == null || override == null,
                "Source Filter does not apply to a Lookup SQL Override; move it into the query");
        checkArgument(!condition.isEmpty(), "the Lookup Condition needs a comparison");
        checkArgument(
                associated.stream().allMatch(Comparison::isEquality),
                "write each of the Associated Fields as COLUMN = FIELD");
    }

    /** Checks the {@code $$} names against the mapping that uses the lookup. */
    public void check(Declarations declarations) {
        texts().forEach(sql -> SqlTemplate.check(sql, declarations));
    }

    /** The names and SQL that are set. */
    public Stream<String> texts() {
        return Stream.of(schema, table, filter, override).filter(Objects::nonNull);
    }

    public LookupDefinition cachedIn(Path directory) {
        return new LookupDefinition(
                schema,
                table,
                filter,
                override,
                condition,
                returned,
                associated,
                multipleMatches,
                new Space(cache.bytes(), directory));
    }

    /** The columns that the lookup reads, those of the condition first. */
    List<String> columns() {
        return distinct(Stream.of(
                        condition.stream().map(Comparison::column),
                        returned.stream().map(Returned::column),
                        associated.stream().map(Comparison::column))
                .flatMap(Function.identity()));
    }

    /** If not, the column is only returned. */
    boolean compares(String column) {
        return Stream.concat(condition.stream(), associated.stream())
                .map(Comparison::column)
                .anyMatch(column::equalsIgnoreCase);
    }

    /** The inputs of the condition in order of first use, which is the order of a call's arguments. */
    List<String> inputs() {
        return distinct(condition.stream().map(Comparison::input));
    }

    private static List<String> distinct(Stream<String> names) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return names.filter(seen::add).toList();
    }
}
