package dev.nifimapping.load;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import dev.nifimapping.language.Context;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowFingerprint;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.Catalog;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Links the fields of rows to the columns of a table, and converts their values. */
public final class TargetColumns {
    private record Link(int field, Column column, UnaryOperator<Object> converter) {}

    /** A value that its column cannot take. */
    static final class Misfit extends ValueException {
        private final String column;

        Misfit(Column column, @Nullable String reason) {
            super(column.name() + ": " + reason);
            this.column = column.name();
        }

        String column() {
            return column;
        }
    }

    private final TargetTable table;
    private final RowSchema schema;
    private final List<Link> links = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final int[] all;
    private final int[] key;
    private final RowSchema keySchema;

    public TargetColumns(
            TargetTable table,
            RowSchema schema,
            FieldMapping mapping,
            Fitting fitting,
            Catalog catalog,
            Context context)
            throws SQLException {
        this.table = table;
        this.schema = schema;
        Map<Column, ValueType> declared = new HashMap<>();
        for (Map.Entry<String, ValueType> declaration : fitting.declared().entrySet()) {
            declared.put(table.column(catalog, declaration.getKey()), declaration.getValue());
        }
        mapping.check(schema);
        for (int field = 0; field < schema.size(); field++) {
            for (String name : mapping.columnsOf(schema, field)) {
                Column column = columnFor(field, name, catalog);
                checkArgument(
                        !columns.contains(column), "Two fields match the column %s of %s", column.name(), table.name());
                if (!table.rules().computed().contains(column.name())) {
                    columns.add(column);
                    links.add(new Link(
                            field,
                            column,
                            fitting.converter(schema.field(field), declared.get(column), column, context)));
                }
            }
        }
        checkArgument(!links.isEmpty(), "None of the fields %s goes to a column of %s", schema.names(), table.name());
        all = IntStream.range(0, links.size()).toArray();
        key = columns.containsAll(table.key())
                ? table.key().stream().mapToInt(columns::indexOf).toArray()
                : new int[0];
        keySchema = new RowSchema(
                Arrays.stream(key).mapToObj(at -> columns.get(at).field()).toList());
    }

    private Column columnFor(int field, String name, Catalog catalog) throws SQLException {
        try {
            return table.column(catalog, name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    e.getMessage() + ". Give the field " + schema.field(field).name()
                            + " a column in Field Mapping, or list it in Excluded Fields",
                    e);
        }
    }

    public RowSchema schema() {
        return schema;
    }

    TargetTable table() {
        return table;
    }

    /** Its key is empty unless the rows have every column of the table's. */
    public TableLayout layout() {
        return new TableLayout(
                table.name(), columns, Ints.asList(key), table.rules().fixed());
    }

    /** Whether loading a row again can replace it, rather than add a second. */
    boolean identifiesRows() {
        return key.length > 0 && table.uniqueKey();
    }

    long keyFingerprint(Row row) {
        return RowFingerprint.of(keySchema, part -> row.get(links.get(key[part]).field));
    }

    /** One that all spellings share which a collation may take for one key. */
    long keyFamily(Row row) {
        return RowFingerprint.of(keySchema, part -> Sameness.loosePart(row.get(links.get(key[part]).field)));
    }

    /** The field that goes to the column, or -1. */
    int fieldOf(Column column) {
        int at = columns.indexOf(column);
        return at < 0 ? -1 : links.get(at).field;
    }

    public List<Column> columnsFrom(int field) {
        return links.stream()
                .filter(link -> link.field == field)
                .map(Link::column)
                .toList();
    }

    /** The row's values in their columns' types, or a {@link ValueException}. A delete needs only its key. */
    Row convert(Row row, Action action) {
        @Nullable Object[] values = new Object[all.length];
        for (int index : action == Action.DELETE ? key : all) {
            Link link = links.get(index);
            Object value = row.get(link.field);
            try {
                values[index] = value == null ? null : link.converter.apply(value);
            } catch (ValueException e) {
                throw new Misfit(link.column, e.getMessage());
            }
        }
        return Row.of(values);
    }

    /** For converted values that are about to be matched on their key. */
    void requireKey(Row values) {
        if (key.length == 0) {
            throw new IllegalArgumentException("Rows of " + table.name() + " cannot be updated or deleted, as "
                    + (table.key().isEmpty() ? "it has no primary key" : "the rows lack a column of its key")
                    + ". Set Update Columns to columns that identify a row");
        }
        for (int index : key) {
            if (values.get(index) == null) {
                throw new Misfit(columns.get(index), "a NULL key matches no row");
            }
        }
    }

    @Override
    public String toString() {
        return links.stream()
                .map(link -> schema.field(link.field).name() + " -> " + link.column.name() + " " + link.column.type())
                .collect(joining(", "));
    }
}
