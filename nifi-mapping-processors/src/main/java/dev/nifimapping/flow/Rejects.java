package dev.nifimapping.flow;

import dev.nifimapping.row.RejectFields;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Limits;
import dev.nifimapping.run.Run;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.io.OutputStreamCallback;
import org.jspecify.annotations.Nullable;

/** The rows of one batch that go to the rejected relationship, whole and with their reasons. */
public final class Rejects implements Closeable {
    public static final String FROM = "mapping.rejected.from";

    private final RowFormat format;
    private final FlowFile parent;
    private final Batch batch;
    private final boolean errorsHaveAPlace;
    private @Nullable Output output;
    private long errors;

    private record Output(RowFile file, int reason, int sqlState) {}

    Rejects(RowFormat format, FlowFile parent, Batch batch, Limits limits) {
        this.format = format;
        this.parent = parent;
        this.batch = batch;
        this.errorsHaveAPlace = errorsHaveAPlace(format, limits);
    }

    public static boolean errorsHaveAPlace(RowFormat format, Limits limits) {
        return format.context().hasConnection(Relationships.REJECTED)
                || limits.errorThreshold().isPresent();
    }

    /** A row that the user chose to keep out, which is no error. */
    public void declined(RowSchema schema, Row row, String reason) throws IOException {
        write(schema, row, reason, null);
    }

    /** Emits text about the batch's rejected rows. */
    public void file(Relationship relationship, String name, OutputStreamCallback text) {
        ProcessSession session = format.session();
        FlowFile file = session.write(unattached(), text);
        file = session.removeAttribute(file, BatchAttributes.RECORD_COUNT);
        session.transfer(
                session.putAllAttributes(file, Map.of("filename", name, "mime.type", "text/csv")), relationship);
    }

    private FlowFile unattached() {
        return BatchAttributes.remove(format.session(), format.session().create(parent));
    }

    /** A row in error. The reason may quote its values, so it goes to no log. */
    public void error(RowSchema schema, Row row, long position, String reason, @Nullable String sqlState)
            throws IOException {
        if (!errorsHaveAPlace) {
            throw new IllegalArgumentException("Row " + position + " of " + batch + " is in error"
                    + (sqlState == null ? "" : " (SQLState " + sqlState + ")")
                    + ", and nothing is connected to rejected. Connect it to get the row with its reason");
        }
        errors++;
        write(schema, row, reason, sqlState);
    }

    private void write(RowSchema schema, Row row, String reason, @Nullable String sqlState) throws IOException {
        if (output == null) {
            RowSchema explained = schema.with(RejectFields.REASON).with(RejectFields.SQL_STATE);
            output = new Output(
                    new RowFile(format, unattached(), explained),
                    explained.indexOf(RejectFields.REASON.name()),
                    explained.indexOf(RejectFields.SQL_STATE.name()));
        }
        output.file.write(row.with(output.reason, reason).with(output.sqlState, sqlState));
    }

    public long rows() {
        return output == null ? 0 : output.file.rows();
    }

    long errors() {
        return errors;
    }

    void finish(Run run) throws IOException {
        if (output != null) {
            ProcessSession session = format.session();
            session.transfer(
                    session.putAttribute(output.file.finish(), FROM, run + ", " + batch), Relationships.REJECTED);
        }
    }

    @Override
    public void close() throws IOException {
        if (output != null) {
            output.file.close();
        }
    }
}
