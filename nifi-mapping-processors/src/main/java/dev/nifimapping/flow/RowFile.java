package dev.nifimapping.flow;

import com.google.common.io.CountingOutputStream;
import dev.nifimapping.records.RecordZones;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.row.RowWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;

/** A new FlowFile that rows are being written to. */
public final class RowFile implements Closeable {
    private final ProcessSession session;
    private final FlowFile flowFile;
    private final CountingOutputStream content;
    private final RowWriter writer;
    private final Map<String, String> zones;
    private long rows;
    private boolean closed;

    public RowFile(RowFormat format, FlowFile flowFile, RowSchema schema) throws IOException {
        this.session = format.session();
        this.flowFile = flowFile;
        this.content = new CountingOutputStream(session.write(flowFile));
        this.writer = format.writer(flowFile, schema, content);
        this.zones = RecordZones.attributes(schema, writer, flowFile.getAttributes());
    }

    /** A row with a value that the format cannot hold is a ValueException, and is left out. */
    public void write(Row row) throws IOException {
        writer.write(row);
        rows++;
    }

    public long rows() {
        return rows;
    }

    /** Less what the writer has in its buffer. */
    public long bytes() {
        return content.getCount();
    }

    public FlowFile finish() throws IOException {
        close();
        FlowFile described = session.putAllAttributes(session.putAllAttributes(flowFile, zones), writer.attributes());
        return session.putAttribute(described, BatchAttributes.RECORD_COUNT, Long.toString(rows));
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            writer.close();
        }
    }
}
