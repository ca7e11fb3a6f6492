package dev.nifimapping.flow.source;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.flow.BatchAttributes;
import dev.nifimapping.flow.MappingProcessor;
import dev.nifimapping.flow.Rejects;
import dev.nifimapping.flow.Relationships;
import dev.nifimapping.flow.RowFile;
import dev.nifimapping.flow.RowFormat;
import dev.nifimapping.row.RejectFields;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Limits;
import dev.nifimapping.run.Run;
import dev.nifimapping.sql.UnreadableRow;
import java.io.Closeable;
import java.io.IOException;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;

/** The rows of one read that cannot be carried exactly. They leave with its last batch. */
final class SourceRejects implements Closeable {
    static final Relationship RELATIONSHIP = new Relationship.Builder()
            .name(Relationships.REJECTED.getName())
            .description("Rows with a value that cannot be read exactly or does not fit its type in Columns. That field"
                    + " is NULL, and _reject_reason has the reason and the value. If nothing is connected here, such a"
                    + " row fails the run.")
            .autoTerminateDefault(true)
            .build();

    private final RowFormat format;
    private final @Nullable FlowFile trigger;
    private final Run run;
    private final boolean haveAPlace;
    private RowSchema fields = RowSchema.of();
    private @Nullable RowFile file;

    SourceRejects(RowFormat format, @Nullable FlowFile trigger, Run run, Limits limits) {
        this.format = format;
        this.trigger = trigger;
        this.run = run;
        this.haveAPlace = Rejects.errorsHaveAPlace(format, limits);
    }

    /** Forgets the rows of any earlier read. */
    void begin(RowSchema schema) throws IOException {
        if (file != null) {
            format.session().remove(file.finish());
            file = null;
        }
        fields = schema;
    }

    void add(UnreadableRow row) throws IOException {
        checkArgument(
                haveAPlace,
                "%s. Nothing is connected to rejected; connect it to get such rows there, and the others loaded",
                row.fault().getMessage());
        if (file == null) {
            ProcessSession session = format.session();
            FlowFile created = trigger == null ? session.create() : session.create(trigger);
            fields = fields.with(RejectFields.REASON);
            file = new RowFile(format, BatchAttributes.remove(session, created), fields);
        }
        file.write(
                row.with(fields.indexOf(RejectFields.REASON.name()), row.fault().text()));
    }

    long rows() {
        return file == null ? 0 : file.rows();
    }

    void transfer(String address) throws IOException {
        if (file != null) {
            ProcessSession session = format.session();
            FlowFile rejected = session.putAttribute(file.finish(), Rejects.FROM, run.toString());
            if (trigger == null) {
                session.getProvenanceReporter().receive(rejected, address);
            }
            session.transfer(rejected, RELATIONSHIP);
            format.log()
                    .warn(
                            "In {}, {} rows of {} cannot be read. The rejected relationship has them, with their reasons",
                            MappingProcessor.mapping(format.context()).mappingName(),
                            file.rows(),
                            run);
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
