package dev.nifimapping.avro;

import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.row.RowWriter;
import dev.nifimapping.value.ValueException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Writes rows as an Avro container file. */
public final class AvroRowWriter implements RowWriter {
    public static final String AVRO = "application/avro-binary";

    static final String FORMAT = "mapping.format";
    static final String FORMAT_VERSION = "1";
    static final String NAME = "mapping.name";
    static final String TYPE = "mapping.type";
    static final String SOURCE_TYPE = "mapping.sourceType";
    static final String ZONE = "mapping.zone";

    private final DataFileWriter<Row> file;

    public AvroRowWriter(RowSchema schema, OutputStream out) throws IOException {
        AvroCodec[] codecs = schema.fields().stream()
                .map(field -> AvroCodecs.forWriting(field.type()))
                .toArray(AvroCodec[]::new);
        file = new DataFileWriter<>(new RowEncoder(schema, codecs));
        // The default encoder writes to its stream a byte at a time.
        file.setEncoder(block -> EncoderFactory.get().binaryEncoder(block, null));
        file.setMeta(FORMAT, FORMAT_VERSION).create(avroSchema(schema, codecs), out);
    }

    private static Schema avroSchema(RowSchema schema, AvroCodec[] codecs) {
        List<Schema.Field> fields = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Field field : schema.fields()) {
            String legalName = field.name().replaceAll("\\W", "_").replaceFirst("^(?![A-Za-z_])", "_");
            while (!taken.add(legalName)) {
                legalName += "_";
            }
            Schema nullable = Schema.createUnion(Schema.create(Schema.Type.NULL), codecs[fields.size()].schema());
            Schema.Field avro = new Schema.Field(legalName, nullable, null, JsonProperties.NULL_VALUE);
            avro.addProp(NAME, field.name());
            avro.addProp(TYPE, field.type().toString());
            if (field.sourceType() != null) {
                avro.addProp(SOURCE_TYPE, field.sourceType());
            }
            if (field.zone() != null) {
                avro.addProp(ZONE, field.zone().getId());
            }
            fields.add(avro);
        }
        return Schema.createRecord("Row", null, "dev.nifimapping", false, fields);
    }

    @Override
    public void write(Row row) throws IOException {
        try {
            file.append(row);
        } catch (DataFileWriter.AppendWriteException e) {
            if (e.getCause() instanceof UncheckedIOException damaged) {
                throw damaged.getCause();
            }
            throw e.getCause() instanceof ValueException misfit ? misfit : e;
        }
    }

    public void flush() throws IOException {
        file.flush();
    }

    @Override
    public Map<String, String> attributes() {
        return Map.of(MIME_TYPE, AVRO);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static final class RowEncoder implements DatumWriter<Row> {
        private final RowSchema schema;
        private final AvroCodec[] codecs;
        private List<FieldDecoder> lastSource = List.of();
        private int alike;

        RowEncoder(RowSchema schema, AvroCodec[] codecs) {
            this.schema = schema;
            this.codecs = codecs;
        }

        @Override
        public void setSchema(Schema madeFromTheCodecs) {}

        @Override
        public void write(Row row, Encoder out) throws IOException {
            int copied = row instanceof AvroRow undecoded ? undecoded.copy(alikeIn(undecoded.fields), out) : 0;
            for (int index = copied; index < codecs.length; index++) {
                Object value = row.get(index);
                out.writeIndex(value == null ? 0 : 1);
                if (value != null) {
                    try {
                        codecs[index].write().to(out, value);
                    } catch (ValueException | ArithmeticException e) {
                        throw new ValueException(schema.field(index).name() + " cannot be written: " + e.getMessage());
                    }
                }
            }
        }

        /** How many of a file's first fields are written as this one's are. */
        @SuppressWarnings("ReferenceEquality") // The rows of one file share the list.
        private int alikeIn(List<FieldDecoder> source) {
            if (source != lastSource) {
                lastSource = source;
                alike = (int) IntStream.range(0, Math.min(source.size(), codecs.length))
                        .takeWhile(at ->
                                source.get(at).isWrittenAs(schema.field(at).type(), codecs[at]))
                        .count();
            }
            return alike;
        }
    }
}
