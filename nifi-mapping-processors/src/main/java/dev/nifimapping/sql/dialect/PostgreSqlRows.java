package dev.nifimapping.sql.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.ForwardingList;
import com.google.common.collect.Lists;
import com.google.common.io.ByteSource;
import com.google.common.primitives.Bytes;
import dev.nifimapping.row.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns rows into COPY's binary format, or into arrays, whose elements have the same form as its fields. */
final class PostgreSqlRows {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final byte[] TRAILER = {-1, -1};
    /** Java's default collector may mark the whole heap for each array of 512 KB or more. */
    private static final int ROWS_AT_ONCE = 100;

    private final PostgreSqlWireType[] types;
    private final boolean[] wanted;
    private final PostgreSqlBinary scratch = new PostgreSqlBinary(0);

    /** A row that has only to be copied. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Encoded(Row values, byte[] bytes) implements Row {
        @Override
        public @Nullable Object get(int field) {
            return values.get(field);
        }
    }

    /** Rows with an array of each column. */
    static final class InArrays extends ForwardingList<Row> {
        final List<byte[]> arrays;
        private final List<Row> rows;

        private InArrays(List<Row> rows, List<byte[]> arrays) {
            this.rows = rows;
            this.arrays = arrays;
        }

        @Override
        protected List<Row> delegate() {
            return rows;
        }
    }

    /** For one thread. It may take the values of other columns than these for NULL. */
    PostgreSqlRows(PostgreSqlWireType[] types, List<Integer> columns) {
        this.types = types;
        this.wanted = new boolean[types.length];
        columns.forEach(column -> wanted[column] = true);
    }

    Row encoded(Row row) {
        return new Encoded(row, bytes(row));
    }

    private byte[] bytes(Row row) {
        if (row instanceof Encoded known) {
            return known.bytes;
        }
        scratch.beginRow(types.length);
        for (int column = 0; column < types.length; column++) {
            scratch.add(types[column], wanted[column] ? row.get(column) : null);
        }
        return scratch.take();
    }

    ByteSource forCopy(List<Row> rows) {
        List<ByteSource> pieces = Lists.transform(
                Lists.partition(rows, ROWS_AT_ONCE),
                some -> ByteSource.wrap(Bytes.concat(some.stream().map(this::bytes).toArray(byte[][]::new))));
        return ByteSource.concat(ByteSource.wrap(HEADER), ByteSource.concat(pieces), ByteSource.wrap(TRAILER));
    }

    InArrays inArrays(List<Row> rows) {
        if (rows instanceof InArrays known) {
            return known;
        }
        PostgreSqlBinary[] arrays = new PostgreSqlBinary[types.length];
        Arrays.setAll(arrays, column -> PostgreSqlBinary.array(types[column], rows.size()));
        for (Row row : rows) {
            ByteBuffer fields = ByteBuffer.wrap(bytes(row)).position(Short.BYTES);
            for (PostgreSqlBinary array : arrays) {
                array.addNext(fields);
            }
        }
        return new InArrays(rows, Stream.of(arrays).map(PostgreSqlBinary::take).toList());
    }

    /** An array of the numbers from 1. */
    static byte[] positions(int rows) {
        PostgreSqlBinary positions = PostgreSqlBinary.array(PostgreSqlWireType.INT4, rows);
        for (long position = 1; position <= rows; position++) {
            positions.add(PostgreSqlWireType.INT4, position);
        }
        return positions.take();
    }
}
