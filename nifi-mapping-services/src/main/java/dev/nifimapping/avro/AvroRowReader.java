package dev.nifimapping.avro;

import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.row.RowSchema;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Reads rows from an Avro container file of flat records, whoever wrote it. */
public final class AvroRowReader implements RowReader {
    private final RowDecoder decoder = new RowDecoder();
    private final DataFileStream<Row> file;
    private final RowSchema schema;
    private final boolean ownFormat;
    private Iterator<AvroRow> undecoded = Collections.emptyIterator();

    public AvroRowReader(InputStream in) throws IOException {
        try {
            file = new DataFileStream<>(in, decoder);
        } catch (InvalidAvroMagicException e) {
            throw new IOException("The content is not an Avro file; set Record Reader to read other formats", e);
        }
        String format = file.getMetaString(AvroRowWriter.FORMAT);
        if (format != null && !format.equals(AvroRowWriter.FORMAT_VERSION)) {
            throw new IOException("The rows have format " + format + ", which a later release wrote");
        }
        ownFormat = format != null;
        schema = new RowSchema(decoder.fields.stream().map(FieldDecoder::field).toList());
    }

    @Override
    public RowSchema schema() {
        return schema;
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            return hasNext() ? file.next() : null;
        } catch (RuntimeException e) {
            throw damaged(e);
        }
    }

    /** Another writer's values are decoded at once, as they may not fit their types. */
    @Override
    public @Nullable Row nextUndecoded() throws IOException {
        if (!ownFormat) {
            return next();
        }
        try {
            while (!undecoded.hasNext() && hasNext()) {
                long rows = file.getBlockCount();
                undecoded =
                        AvroRow.allIn(file.nextBlock(), rows, decoder.fields).iterator();
            }
            return undecoded.hasNext() ? undecoded.next() : null;
        } catch (EOFException | RuntimeException e) {
            throw damaged(e);
        }
    }

    private boolean hasNext() {
        if (file.hasNext()) {
            return true;
        }
        // Avro takes the end of the file inside a block for the last row, but still counts the block as unread.
        if (file.hasNext()) {
            throw new IllegalStateException("A block is incomplete");
        }
        return false;
    }

    static IOException damaged(Exception cause) {
        return new IOException("The Avro content is damaged or cut short", cause);
    }

    @Override
    public void skip() throws IOException {
        decoder.skipping = true;
        next();
        decoder.skipping = false;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static final class RowDecoder implements DatumReader<Row> {
        private static final Row SKIPPED = Row.of();

        private List<FieldDecoder> fields = List.of();
        private boolean skipping;

        @Override
        public void setSchema(Schema schema) {
            fields = schema.getFields().stream().map(FieldDecoder::of).toList();
        }

        @Override
        public Row read(@Nullable Row reuse, Decoder in) throws IOException {
            if (skipping) {
                for (FieldDecoder field : fields) {
                    field.skip(in);
                }
                return SKIPPED;
            }
            @Nullable Object[] values = new Object[fields.size()];
            for (int index = 0; index < values.length; index++) {
                values[index] = fields.get(index).read(in);
            }
            return Row.of(values);
        }
    }
}
