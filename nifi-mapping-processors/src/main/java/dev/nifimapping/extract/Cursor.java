package dev.nifimapping.extract;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import dev.nifimapping.select.Name;
import dev.nifimapping.select.Selection;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.text.SqlText;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The column or expression that grows whenever a row changes.
 *
 * @param from the rows with the cursor among their columns
 * @param columns those of the rows themselves
 * @param label the column's name, or the expression
 */
public record Cursor(String from, List<Column> columns, Column column, String label, boolean nullable) {
    private static final String COMPUTED = "mapping_cursor";

    public Cursor {
        checkArgument(
                column.type().kind().hasDate() || column.type().kind().isExactNumber(),
                "The Cursor Column %s is of type %s; choose a timestamp, date, integer or decimal that grows with every"
                        + " change",
                label,
                column.typeName());
    }

    /** The text is a column's name if it can be one, and otherwise SQL. */
    public static Cursor of(Database database, Selection selection, String text) throws SQLException {
        checkArgument(
                !selection.hasRowLimit(),
                "A row limit would apply before the watermark, so that rows are never read. Remove it from the Source"
                        + " Filter or SQL Query, and set Rows Per Run");
        TableName table = selection.table();
        String alias = database.quote(table == null ? "source_rows" : table.name());
        String from = selection.from();
        List<Column> columns =
                database.columnsOf(from).stream().map(Column::exact).toList();
        if (text.matches("(?U)\\w+") || columns.stream().anyMatch(column -> text.equalsIgnoreCase(column.name()))) {
            Column column = database.catalog().column(columns, text, selection);
            // PostgreSQL calls a column of an outer join NOT NULL, so only a table's word is taken.
            return new Cursor(
                    from,
                    columns,
                    column,
                    column.name(),
                    table == null || database.dialect().mayBeNull(table, column));
        }
        String expression = SqlText.of(text, database.quoting()).trim().sql();
        String computed = "(SELECT " + alias + ".*, " + expression + " AS " + database.quote(COMPUTED) + " FROM "
                + selection.from(alias) + ") cursor_rows";
        return new Cursor(
                computed, columns, database.columnsOf(computed).getLast().exact(), expression, true);
    }

    Kind kind() {
        return column.type().kind();
    }

    /** Reads a cursor that was saved. */
    @Nullable
    Object parse(@Nullable String text) {
        return text == null ? null : ValueType.of(kind()).fit(text);
    }

    /** Whether a cursor that was saved, perhaps of another column, can be one of this. */
    boolean suits(@Nullable String text) {
        try {
            parse(text);
            return true;
        } catch (ValueException e) {
            return false;
        }
    }

    /** Reads a property's value, or null if it is empty. A time without an offset is in the column's zone, or else this. */
    public @Nullable Object given(String property, String text, ZoneId zone) {
        try {
            if (kind() == Kind.INSTANT && !text.isEmpty() && !text.matches(".*:.*[Z+-].*")) {
                return ((LocalDateTime) ValueType.of(Kind.DATETIME).fit(text))
                        .atZone(requireNonNullElse(column.zone(), zone))
                        .toInstant();
            }
            return text.isEmpty() ? null : parse(text);
        } catch (ValueException e) {
            throw new IllegalArgumentException(
                    property + " does not suit the Cursor Column " + label + " (" + column.typeName() + "): "
                            + e.getMessage(),
                    e);
        }
    }

    /**
     * Why values can commit out of order with no transaction open. In a query, columns are known by name alone, and a
     * cursor that names none of its tables' may be any that the query mentions.
     */
    public Optional<String> hazard(Database database, Selection selection) throws SQLException {
        if (!kind().isExactNumber()) {
            return Optional.empty();
        }
        List<Origin> all = new ArrayList<>();
        for (TableName table : selection.knownTables(database)) {
            database.columnsOf(database.quote(table)).forEach(candidate -> all.add(new Origin(table, candidate)));
        }
        List<Origin> named = mentioned(all, label);
        for (Origin origin : named.isEmpty() ? mentioned(all, selection.select()) : named) {
            Optional<String> hazard = database.dialect().cursorHazard(origin.table, origin.column);
            if (hazard.isPresent()) {
                return hazard;
            }
        }
        return Optional.empty();
    }

    private static List<Origin> mentioned(List<Origin> origins, String sql) {
        List<String> names = Stream.concat(
                        Stream.of(sql), Name.in(SqlText.of(sql)).stream().map(Name::text))
                .toList();
        return origins.stream()
                .filter(origin -> names.stream().anyMatch(origin.column.name()::equalsIgnoreCase))
                .toList();
    }

    private record Origin(TableName table, Column column) {}
}
