package dev.nifimapping.records;

import dev.nifimapping.avro.AvroRowReader;
import dev.nifimapping.avro.AvroRowWriter;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.AbstractRecordSetWriter;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

@Tags({"mapping", "avro", "record", "reader", "writer", "powercenter", "exact"})
@CapabilityDescription("Lets stock record processors read and write the rows of a mapping with every microsecond and"
        + " decimal digit, which the stock Avro reader and writer do not keep. It has no properties.")
@UseCase(
        description =
                "Put a stock record processor, such as UpdateRecord or QueryRecord, between two steps of a mapping",
        keywords = {"UpdateRecord", "QueryRecord", "LookupRecord"},
        notes = "The processor must give one FlowFile for each that it takes, with its attributes, even an empty one.",
        configuration = """
                Set both "Record Reader" and "Record Writer" of the stock processor to this service.
                Leave "Record Reader" and "Record Writer" of the mapping's own processors unset.
                """)
public final class MappingRecordFormat extends AbstractControllerService
        implements RecordReaderFactory, RecordSetWriterFactory {
    @Override
    public RecordReader createRecordReader(Map<String, String> variables, InputStream in, long length, ComponentLog log)
            throws IOException {
        RowReader rows = new AvroRowReader(in);
        ToRecords mapping = new ToRecords(rows.schema());
        return new RecordReader() {
            @Override
            public @Nullable Record nextRecord(boolean coerceTypes, boolean dropUnknownFields) throws IOException {
                Row row = rows.next();
                return row == null ? null : mapping.record(row);
            }

            @Override
            public RecordSchema getSchema() {
                return mapping.schema();
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    @Override
    public RecordSchema getSchema(Map<String, String> variables, RecordSchema readSchema) {
        return readSchema;
    }

    @Override
    public RecordSetWriter createWriter(
            ComponentLog log, RecordSchema schema, OutputStream out, Map<String, String> variables) throws IOException {
        RecordZones.requireOwnTimestamps(schema, variables);
        FromRecords mapping = new FromRecords(schema, new NarrowestTypes(), false);
        AvroRowWriter rows = new AvroRowWriter(mapping.schema(), out);
        return new AbstractRecordSetWriter(out) {
            @Override
            protected Map<String, String> writeRecord(Record record) throws IOException {
                Row row = mapping.row(record);
                row.requireWellFormed();
                rows.write(row);
                return Map.of();
            }

            @Override
            protected Map<String, String> onFinishRecordSet() throws IOException {
                rows.flush();
                return Map.of();
            }

            @Override
            public String getMimeType() {
                return AvroRowWriter.AVRO;
            }

            @Override
            public void flush() throws IOException {
                rows.flush();
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }
}
