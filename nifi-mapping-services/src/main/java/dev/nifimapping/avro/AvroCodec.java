package dev.nifimapping.avro;

import dev.nifimapping.value.ValueType;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** How the values of one field, NULL aside, are laid out in Avro. */
record AvroCodec(ValueType type, Schema schema, Read read, Write write) {
    void skip(Decoder in) throws IOException {
        switch (schema.getType()) {
            case INT, LONG -> in.readLong();
            case STRING, BYTES -> in.skipBytes();
            case DOUBLE -> in.skipFixed(Double.BYTES);
            default -> read.from(in);
        }
    }

    interface Read {
        Object from(Decoder in) throws IOException;
    }

    interface Write {
        void to(Encoder out, Object value) throws IOException;
    }
}
