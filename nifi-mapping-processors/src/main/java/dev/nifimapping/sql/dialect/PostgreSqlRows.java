package dev.nifimapping.sql.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ForwardingList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.ByteSource;
import dev.nifimapping.row.Row;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns rows into COPY's binary format, or into arrays, whose elements have the same form as its fields. */
final class PostgreSqlRows {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final byte[] TRAILER = {-1, -1};
    /** Java's default collector may mark the whole heap for each array of 512 KB or more. */
    private static final int ROWS_AT_ONCE = 100;

    private final PostgreSqlWireType[] types;

    /** A row that has only to be copied. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Encoded(Row values, byte[] bytes) implements Row {
        @Override
        public @Nullable Object get(int field) {
            return values.get(field);
        }
    }

    /** Rows with their arrays, by column. */
    static final class InArrays extends ForwardingList<Row> {
        final Map<Integer, byte[]> arrays;
        private final List<Row> rows;

        private InArrays(List<Row> rows, Map<Integer, byte[]> arrays) {
            this.rows = rows;
            this.arrays = arrays;
        }

        @Override
        protected List<Row> delegate() {
            return rows;
        }
    }

    PostgreSqlRows(PostgreSqlWireType[] types) {
        this.types = types;
    }

    /** For one thread. */
    UnaryOperator<Row> encoder() {
        PostgreSqlBinary scratch = new PostgreSqlBinary(0);
        return row -> {
            scratch.clear();
            addTo(scratch, row);
            return new Encoded(row, scratch.toBytes());
        };
    }

    private void addTo(PostgreSqlBinary copy, Row row) {
        if (row instanceof Encoded known) {
            copy.addRaw(known.bytes, 0, known.bytes.length);
            return;
        }
        copy.beginRow(types.length);
        for (int column = 0; column < types.length; column++) {
            copy.add(types[column], row.get(column));
        }
    }

    ByteSource forCopy(List<Row> rows) {
        List<ByteSource> pieces = Lists.transform(Lists.partition(rows, ROWS_AT_ONCE), some -> {
            PostgreSqlBinary piece = new PostgreSqlBinary(some.size() * types.length);
            some.forEach(row -> addTo(piece, row));
            return piece.asSource();
        });
        return ByteSource.concat(ByteSource.wrap(HEADER), ByteSource.concat(pieces), ByteSource.wrap(TRAILER));
    }

    /** It has at least these columns. */
    InArrays inArrays(List<Integer> columns, List<Row> rows) {
        if (rows instanceof InArrays known) {
            return known;
        }
        @Nullable PostgreSqlBinary[] arrays = new PostgreSqlBinary[types.length];
        columns.forEach(column -> arrays[column] = PostgreSqlBinary.array(types[column], rows.size()));
        rows.forEach(row -> addTo(arrays, row));
        return new InArrays(
                rows,
                Maps.toMap(columns, column -> requireNonNull(arrays[column]).toBytes()));
    }

    private void addTo(@Nullable PostgreSqlBinary[] arrays, Row row) {
        int start = Short.BYTES;
        for (int column = 0; column < arrays.length; column++) {
            PostgreSqlBinary array = arrays[column];
            if (row instanceof Encoded known) {
                int length =
                        Integer.BYTES + Math.max(0, ByteBuffer.wrap(known.bytes).getInt(start));
                if (array != null) {
                    array.addRaw(known.bytes, start, length);
                }
                start += length;
            } else if (array != null) {
                array.add(types[column], row.get(column));
            }
        }
    }

    /** An array of the numbers from 1. */
    static byte[] positions(int rows) {
        PostgreSqlBinary positions = PostgreSqlBinary.array(PostgreSqlWireType.INT4, rows);
        for (long position = 1; position <= rows; position++) {
            positions.add(PostgreSqlWireType.INT4, position);
        }
        return positions.toBytes();
    }
}
