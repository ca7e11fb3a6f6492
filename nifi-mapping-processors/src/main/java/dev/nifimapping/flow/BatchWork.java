package dev.nifimapping.flow;

import com.google.common.hash.Funnels;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.Closer;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Count;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.Step;
import dev.nifimapping.run.Tally;
import dev.nifimapping.run.Visit;
import dev.nifimapping.service.MappingVariableService;
import dev.nifimapping.variable.CurrentValues;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;

/** One batch at one step: its rows, where they go, and the tally that travels on with them. */
public final class BatchWork implements Closeable {
    private final RowFormat format;
    private final ProcessSession session;
    private final MappingVariableService mapping;
    private final Step step;
    private final Run run;
    private final Batch batch;
    private final FlowFile flowFile;
    private final CurrentValues values;
    private final Rejects rejects;
    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final Map<Relationship, RowFile> outputs = new LinkedHashMap<>();
    private final Closer streams = Closer.create();
    private @Nullable Runnable onCommit;
    private @Nullable String mark;

    BatchWork(RowFormat format, MappingVariableService mapping, Step step, Run run, Batch batch, FlowFile flowFile) {
        this.format = format;
        this.session = format.session();
        this.mapping = mapping;
        this.step = step;
        this.run = run;
        this.batch = batch;
        this.flowFile = flowFile;
        this.values = new CurrentValues(run.startValues());
        this.rejects = streams.register(
                new Rejects(format, flowFile, batch, mapping.runs().limits()));
    }

    public ProcessContext context() {
        return format.context();
    }

    public MappingVariableService mapping() {
        return mapping;
    }

    public Run run() {
        return run;
    }

    public Batch batch() {
        return batch;
    }

    public Map<String, String> attributes() {
        return flowFile.getAttributes();
    }

    public RunValues runValues() {
        return RunValues.of(mapping, run, attributes());
    }

    public CurrentValues values() {
        return values;
    }

    public Rejects rejects() {
        return rejects;
    }

    /** Reads the batch from its start. The caller closes the reader. */
    public RowReader rows() throws IOException {
        return format.reader(flowFile);
    }

    public long checksum() {
        Hasher hasher = Hashing.crc32c().newHasher();
        session.read(flowFile, in -> in.transferTo(Funnels.asOutputStream(hasher)));
        return hasher.hash().padToLong();
    }

    /** Begins the batch that goes to a relationship. With no output at all, the batch goes to success as it came. */
    public RowFile output(Relationship relationship, RowSchema schema) throws IOException {
        RowFile output = streams.register(new RowFile(format, session.create(flowFile), schema));
        outputs.put(relationship, output);
        return output;
    }

    public void count(Count count, long rows) {
        if (rows > 0) {
            counts.merge(count, rows, Long::sum);
        }
    }

    /** Gives what the step needs to go on after this batch in another run. */
    public void mark(String text) {
        mark = text;
    }

    public void sent(String address) {
        session.getProvenanceReporter().send(flowFile, address, false);
    }

    /** Runs once the batch's outputs are safely queued, and never if the session rolls back. */
    public void onCommit(Runnable action) {
        onCommit = action;
    }

    /** Called last, with every stream closed. */
    void commitIfAwaited() {
        if (onCommit != null) {
            session.commitAsync(onCommit);
        }
    }

    void finish() throws IOException {
        count(Count.REJECTED, rejects.rows());
        count(Count.ERRORS, rejects.errors());
        if (step.role() == Step.Role.TARGET) {
            mapping.runs().noteCommitted(batch.after(new Visit(step, new Tally(counts, Map.of()))));
        }
        rejects.finish(run);
        counts.forEach((count, rows) -> session.adjustCounter(count.counter(), rows, false));
        Batch passed =
                batch.after(new Visit(step, Math.max(1, outputs.size()), new Tally(counts, values.changes()), mark));
        if (outputs.isEmpty()) {
            session.transfer(BatchAttributes.write(session, flowFile, passed), Relationships.SUCCESS);
            return;
        }
        for (Map.Entry<Relationship, RowFile> output : outputs.entrySet()) {
            String name = output.getKey().getName();
            Batch sent = outputs.size() == 1
                    ? passed
                    : passed.after(new Visit(new Step(step.id() + "/" + name, name, Step.Role.OUTPUT), Tally.NONE));
            session.transfer(BatchAttributes.write(session, output.getValue().finish(), sent), output.getKey());
        }
        session.remove(flowFile);
    }

    @Override
    public void close() throws IOException {
        streams.close();
    }
}
