package dev.nifimapping.sql.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.ForwardingList;
import dev.nifimapping.row.Row;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Rows that are also held in COPY's binary format, so that sending them only copies bytes. */
final class PostgreSqlRows extends ForwardingList<Row> {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final byte[] TRAILER = {-1, -1};
    private static final int USUAL_VALUE_BYTES = 16;
    /** Java's default collector may mark the whole heap for each array of 512 KB or more. */
    private static final int PIECE_BYTES = 128 << 10;

    private final PostgreSqlWireType[] types;
    private final List<Row> rows;
    /** Each holds whole rows. */
    private final List<PostgreSqlBinary> pieces = new ArrayList<>();

    private final int[] columnBytes;

    private PostgreSqlRows(PostgreSqlWireType[] types, List<Integer> columns, List<Row> rows) {
        this.types = types;
        this.rows = rows;
        this.columnBytes = new int[types.length];
        boolean[] wanted = new boolean[types.length];
        columns.forEach(column -> wanted[column] = true);
        for (Row row : rows) {
            PostgreSqlBinary piece = pieceWithRoom();
            piece.beginRow(types.length);
            for (int column = 0; column < types.length; column++) {
                int start = piece.size();
                piece.add(types[column], wanted[column] ? row.get(column) : null);
                columnBytes[column] += piece.size() - start;
            }
        }
    }

    private PostgreSqlBinary pieceWithRoom() {
        if (pieces.isEmpty() || pieces.getLast().size() > PIECE_BYTES / 8 * 7) {
            pieces.add(new PostgreSqlBinary(Math.min(PIECE_BYTES, rows.size() * types.length * USUAL_VALUE_BYTES)));
        }
        return pieces.getLast();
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
        List<InputStream> parts = new ArrayList<>();
        parts.add(new ByteArrayInputStream(HEADER));
        pieces.forEach(piece -> parts.add(piece.toStream()));
        parts.add(new ByteArrayInputStream(TRAILER));
        return new SequenceInputStream(Collections.enumeration(parts));
    }

    /** An array of each column, whose elements have the same form as COPY's fields. */
    List<byte[]> arrays() {
        PostgreSqlBinary[] arrays = new PostgreSqlBinary[types.length];
        Arrays.setAll(arrays, column -> PostgreSqlBinary.array(types[column], rows.size(), columnBytes[column]));
        for (PostgreSqlBinary piece : pieces) {
            for (int start = 0; start < piece.size(); ) {
                start += Short.BYTES;
                for (PostgreSqlBinary array : arrays) {
                    start = array.addFrom(piece, start);
                }
            }
        }
        return Stream.of(arrays).map(PostgreSqlBinary::toBytes).toList();
    }

    /** An array of the numbers from 1. */
    byte[] positions() {
        PostgreSqlBinary positions = PostgreSqlBinary.array(PostgreSqlWireType.INT4, rows.size(), rows.size() * 2 * Integer.BYTES);
        for (long position = 1; position <= rows.size(); position++) {
            positions.add(PostgreSqlWireType.INT4, position);
        }
        return positions.toBytes();
    }
}
