package dev.nifimapping.avro;

import static java.util.Objects.requireNonNullElse;

import dev.nifimapping.row.Field;
import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Reads one field of a file. The branch of NULL is -1 where the field is not a union. */
record FieldDecoder(Field field, AvroCodec codec, boolean union, int nullBranch) {
    static FieldDecoder of(Schema.Field avro) {
        List<Schema> branches = avro.schema().isUnion() ? avro.schema().getTypes() : List.of(avro.schema());
        List<Schema> present =
                branches.stream().filter(branch -> !branch.isNullable()).toList();
        String name = requireNonNullElse(avro.getProp(AvroRowWriter.NAME), avro.name());
        try {
            if (present.size() > 1) {
                throw new IllegalArgumentException("it has several Avro types");
            }
            AvroCodec codec = codec(avro, present.isEmpty() ? Schema.create(Schema.Type.STRING) : present.getFirst());
            String declared = avro.getProp(AvroRowWriter.TYPE);
            ValueType type = declared == null ? codec.type() : ValueType.parse(declared);
            String zone = avro.getProp(AvroRowWriter.ZONE);
            return new FieldDecoder(
                    new Field(
                            name, type, avro.getProp(AvroRowWriter.SOURCE_TYPE), zone == null ? null : ZoneId.of(zone)),
                    codec,
                    avro.schema().isUnion(),
                    branches.indexOf(Schema.create(Schema.Type.NULL)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The field " + name + " cannot be read: " + e.getMessage(), e);
        }
    }

    private static AvroCodec codec(Schema.Field avro, Schema schema) {
        String declared = avro.getProp(AvroRowWriter.TYPE);
        if (declared != null && schema.getType() == Schema.Type.STRING) {
            ValueType type = ValueType.parse(declared);
            if (type.kind() != Kind.STRING) {
                return AvroCodecs.asText(type);
            }
        }
        return AvroCodecs.of(schema);
    }

    @Nullable
    Object read(Decoder in) throws IOException {
        return isNull(in) ? null : codec.read().from(in);
    }

    void skip(Decoder in) throws IOException {
        if (!isNull(in)) {
            codec.skip(in);
        }
    }

    /** Whether its bytes are those that {@link AvroRowWriter} gives a field of this type. */
    boolean isWrittenAs(ValueType type, AvroCodec other) {
        return nullBranch == 0
                && union
                && field.type().equals(type)
                && codec.schema().equals(other.schema());
    }

    private boolean isNull(Decoder in) throws IOException {
        return (union ? in.readIndex() : 0) == nullBranch;
    }
}
