package dev.nifimapping.avro;

import static com.google.common.base.Preconditions.checkState;

import dev.nifimapping.row.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/** A row that is still in its block's bytes. A value is decoded when it is asked for, and is otherwise only copied. */
final class AvroRow implements Row {
    private static final int NONE = -1;

    final List<FieldDecoder> fields;
    private final byte[] block;
    /** Of each field, and then of the next row. */
    private final int[] starts;

    private final @Nullable Object[] decoded;
    private final int changed;
    private final @Nullable Object change;

    private AvroRow(
            List<FieldDecoder> fields,
            byte[] block,
            int[] starts,
            @Nullable Object[] decoded,
            int changed,
            @Nullable Object change) {
        this.fields = fields;
        this.block = block;
        this.starts = starts;
        this.decoded = decoded;
        this.changed = changed;
        this.change = change;
    }

    static List<AvroRow> allIn(ByteBuffer reused, long count, List<FieldDecoder> fields) throws IOException {
        byte[] block = new byte[reused.remaining()];
        reused.get(block);
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(block, null);
        InputStream rest = in.inputStream();
        List<AvroRow> rows = new ArrayList<>();
        while (rows.size() < count) {
            int[] starts = new int[fields.size() + 1];
            starts[0] = block.length - rest.available();
            for (int field = 0; field < fields.size(); field++) {
                fields.get(field).skip(in);
                starts[field + 1] = block.length - rest.available();
            }
            rows.add(new AvroRow(fields, block, starts, new Object[fields.size()], NONE, null));
        }
        checkState(rest.available() == 0, "A block has more bytes than rows");
        return rows;
    }

    @Override
    public @Nullable Object get(int field) {
        if (field == changed) {
            return change;
        }
        if (decoded[field] == null) {
            int start = starts[field];
            try {
                decoded[field] = fields.get(field)
                        .read(DecoderFactory.get().binaryDecoder(block, start, starts[field + 1] - start, null));
            } catch (IOException | RuntimeException e) {
                throw new UncheckedIOException(AvroRowReader.damaged(e));
            }
        }
        return decoded[field];
    }

    @Override
    public Row with(int field, @Nullable Object value) {
        return changed == NONE
                ? new AvroRow(fields, block, starts, decoded, field, value)
                : Row.super.with(field, value);
    }

    /** Copies up to this many of its first fields, as far as they are unchanged, and returns how many. */
    int copy(int most, Encoder out) throws IOException {
        int end = changed == NONE ? most : Math.min(changed, most);
        out.writeFixed(block, starts[0], starts[end] - starts[0]);
        return end;
    }
}
