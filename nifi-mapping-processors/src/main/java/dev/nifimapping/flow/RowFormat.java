package dev.nifimapping.flow;

import dev.nifimapping.avro.AvroRowReader;
import dev.nifimapping.avro.AvroRowWriter;
import dev.nifimapping.records.RecordRowReader;
import dev.nifimapping.records.RecordRowWriter;
import dev.nifimapping.records.RecordZones;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.row.RowWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;

/** Opens FlowFiles as rows: directly as Avro, or through the processor's Record Reader or Record Writer. */
public record RowFormat(ProcessContext context, ProcessSession session, ComponentLog log) {
    RowReader reader(FlowFile flowFile) throws IOException {
        return RecordZones.restore(open(flowFile), flowFile.getAttributes());
    }

    private RowReader open(FlowFile flowFile) throws IOException {
        RecordReaderFactory factory =
                context.getProperty(SharedProperties.RECORD_READER).asControllerService(RecordReaderFactory.class);
        if (factory != null) {
            return new RecordRowReader(
                    factory, () -> session.read(flowFile), flowFile.getSize(), flowFile.getAttributes(), log);
        }
        InputStream in = session.read(flowFile);
        try {
            return new AvroRowReader(in);
        } catch (IOException | RuntimeException e) {
            in.close();
            throw new IOException("The rows cannot be read: " + e.getMessage(), e);
        }
    }

    RowWriter writer(FlowFile flowFile, RowSchema schema, OutputStream out) throws IOException {
        RecordSetWriterFactory factory =
                context.getProperty(SharedProperties.RECORD_WRITER).asControllerService(RecordSetWriterFactory.class);
        try {
            return factory == null
                    ? new AvroRowWriter(schema, out)
                    : new RecordRowWriter(factory, schema, out, flowFile.getAttributes(), log);
        } catch (IOException | SchemaNotFoundException | RuntimeException e) {
            out.close();
            throw new IOException("The rows cannot be written: " + e.getMessage(), e);
        }
    }
}
