package dev.nifimapping.extract;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.select.Selection;
import dev.nifimapping.spill.SortedRows;
import dev.nifimapping.spill.Space;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.HiddenInstants;
import dev.nifimapping.sql.Query;
import dev.nifimapping.sql.QueryRows;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the keys that a target has and its source no longer has. Both are sorted here, as databases sort differently. */
public final class DeletedKeys {
    private final Side source;
    private final Side target;
    private final RowSchema fields;
    private final List<KeyColumn> key = new ArrayList<>();

    public record Side(Database database, Selection rows) {}

    /** How many keys the target has, and how many of them are gone from the source. */
    public record Counts(long keys, long deleted) {}

    /** The target's columns are named as the fields are. */
    public DeletedKeys(Side source, Side target, CursorRows rows, List<Column> sourceKey) throws SQLException {
        this.source = source;
        this.target = target;
        this.fields = rows.schema();
        String from = target.rows.from();
        List<Column> columns = target.database.columnsOf(from);
        for (Column column : sourceKey) {
            int field = rows.fieldOf(column);
            checkArgument(field >= 0, "Columns must include the key column %s, to detect deletes", column.name());
            Column other = target.database
                    .catalog()
                    .column(columns, fields.field(field).name(), target.rows);
            key.add(KeyColumn.of(field, column, other, target.database, from));
        }
    }

    /** Gives the rows of an ordinary read the flag field that deletions need. */
    public static RowSink flagging(RowSink sink) {
        return new RowSink() {
            private int flag;

            /** Deletions are found last and leave first, so nothing may leave early. */
            @Override
            public void stream(Batch.Content content) {}

            @Override
            public void checkpoint(int rows, Supplier<String> mark) throws IOException {
                sink.checkpoint(rows, mark);
            }

            @Override
            public void begin(RowSchema schema) throws IOException {
                RowSchema flagged = schema.with(RowOperation.FIELD);
                flag = flagged.indexOf(RowOperation.FIELD.name());
                sink.begin(flagged);
            }

            @Override
            public void add(int part, Row row) throws IOException {
                sink.add(part, row.with(flag, (part == DELETIONS ? RowOperation.DELETE : RowOperation.INSERT).name()));
            }
        };
    }

    /** Sends a row for each deleted key, with NULL in its other fields. */
    public Counts send(RowSink sink, Space space) throws SQLException, IOException {
        Comparator<Row> order = SortedRows.by(IntStream.range(0, key.size()).toArray());
        try (SortedRows loaded = new SortedRows(schema(KeyColumn::target), order, space.half());
                SortedRows present = new SortedRows(schema(KeyColumn::source), order, space.half())) {
            // The target comes first, so that a row which reaches it meanwhile cannot look deleted.
            read(target, KeyColumn::target, loaded);
            read(source, KeyColumn::source, present);
            PeekingIterator<Row> remaining = Iterators.peekingIterator(present.sorted());
            long keys = 0;
            long deleted = 0;
            Row previous = null;
            for (Iterator<Row> rows = loaded.sorted(); rows.hasNext(); ) {
                Row row = rows.next();
                if (previous == null || order.compare(previous, row) != 0) {
                    keys++;
                    while (remaining.hasNext() && order.compare(remaining.peek(), row) < 0) {
                        remaining.next();
                    }
                    if (!remaining.hasNext() || order.compare(remaining.peek(), row) != 0) {
                        deleted++;
                        sink.add(RowSink.DELETIONS, deletion(row));
                    }
                }
                previous = row;
            }
            return new Counts(keys, deleted);
        }
    }

    /** The key as it compares, then as it is. */
    private RowSchema schema(Function<KeyColumn, Column> side) {
        List<Field> all = new ArrayList<>();
        key.forEach(column -> all.add(column.comparableField("key" + all.size())));
        key.forEach(column ->
                all.add(new Field("key" + all.size(), side.apply(column).type())));
        return new RowSchema(all);
    }

    private void read(Side side, Function<KeyColumn, Column> columns, SortedRows sorted)
            throws SQLException, IOException {
        List<String> names = key.stream()
                .map(column -> side.database.quote(columns.apply(column).name()))
                .toList();
        String sql = "SELECT " + String.join(", ", names)
                + HiddenInstants.after(key.stream().map(columns).toList()) + " FROM " + side.rows.from()
                + names.stream().collect(joining(" IS NOT NULL AND ", " WHERE ", " IS NOT NULL"));
        side.database.rollback();
        try (QueryRows rows = QueryRows.open(side.database, new Query(sql))) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                Object[] values = new Object[2 * key.size()];
                for (int index = 0; index < key.size(); index++) {
                    Object value = requireNonNull(row.get(index));
                    values[index] = key.get(index).comparable(value);
                    values[key.size() + index] = value;
                }
                sorted.add(Row.of(values));
            }
        }
    }

    private Row deletion(Row loaded) {
        @Nullable Object[] values = new Object[fields.size()];
        for (int index = 0; index < key.size(); index++) {
            int field = key.get(index).field();
            values[field] = key.get(index).asField(fields.field(field), requireNonNull(loaded.get(key.size() + index)));
        }
        return Row.of(values);
    }
}
