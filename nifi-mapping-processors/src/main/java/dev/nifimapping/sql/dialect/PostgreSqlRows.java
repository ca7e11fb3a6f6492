package dev.nifimapping.sql.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.ForwardingList;
import com.google.common.collect.Lists;
import dev.nifimapping.row.Row;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;

/** Rows that are also held in COPY's binary format, so that sending them only copies bytes. */
final class PostgreSqlRows extends ForwardingList<Row> {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final int TRAILER = -1;
    private static final int USUAL_VALUE_BYTES = 16;

    private final PostgreSqlWireType[] types;
    private final List<Row> rows;
    private final PostgreSqlBinary copy;

    private PostgreSqlRows(PostgreSqlWireType[] types, List<Integer> columns, List<Row> rows) {
        this.types = types;
        this.rows = rows;
        boolean[] wanted = new boolean[types.length];
        columns.forEach(column -> wanted[column] = true);
        this.copy = new PostgreSqlBinary(rows.size() * columns.size() * USUAL_VALUE_BYTES);
        copy.addRaw(HEADER);
        for (Row row : rows) {
            copy.beginRow(types.length);
            for (int column = 0; column < types.length; column++) {
                copy.add(types[column], wanted[column] ? row.get(column) : null);
            }
        }
        copy.beginRow(TRAILER);
    }

    /** Encodes these columns, unless the rows are encoded already. */
    static PostgreSqlRows of(PostgreSqlWireType[] types, List<Integer> columns, List<Row> rows) {
        return rows instanceof PostgreSqlRows encoded ? encoded : new PostgreSqlRows(types, columns, rows);
    }

    @Override
    protected List<Row> delegate() {
        return rows;
    }

    InputStream forCopy() {
        return copy.toStream();
    }

    /** An array of each column, whose elements have the same form as COPY's fields. */
    List<byte[]> arrays() {
        List<PostgreSqlBinary> arrays = Stream.of(types).map(this::array).toList();
        int start = HEADER.length;
        for (int row = 0; row < rows.size(); row++) {
            start += Short.BYTES;
            for (PostgreSqlBinary array : arrays) {
                start = array.addFrom(copy, start);
            }
        }
        return Lists.transform(arrays, PostgreSqlBinary::toBytes);
    }

    /** An array of the numbers from 1. */
    byte[] positions() {
        PostgreSqlBinary positions = array(PostgreSqlWireType.INT4);
        for (long position = 1; position <= rows.size(); position++) {
            positions.add(PostgreSqlWireType.INT4, position);
        }
        return positions.toBytes();
    }

    private PostgreSqlBinary array(PostgreSqlWireType element) {
        PostgreSqlBinary array = new PostgreSqlBinary(rows.size() * USUAL_VALUE_BYTES);
        array.beginArray(element, rows.size());
        return array;
    }
}
