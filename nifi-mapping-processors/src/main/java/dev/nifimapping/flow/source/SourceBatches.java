package dev.nifimapping.flow.source;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.Closer;
import dev.nifimapping.extract.RowSink;
import dev.nifimapping.flow.BatchAttributes;
import dev.nifimapping.flow.Relationships;
import dev.nifimapping.flow.RowFile;
import dev.nifimapping.flow.RowFormat;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Count;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.Runs;
import dev.nifimapping.run.Step;
import dev.nifimapping.run.Tally;
import dev.nifimapping.run.Visit;
import dev.nifimapping.sql.UnreadableRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.jspecify.annotations.Nullable;

/** Cuts a source's rows into batches in the content repository. Only the batches being written are open. */
final class SourceBatches implements RowSink, Closeable {
    /** NiFi swaps a long queue out of a processor's sight, so batches double in size after every so many. */
    private static final int BATCHES_PER_DOUBLING = 1000;

    /** Wide rows would otherwise make long transactions, and keep the next step waiting for its first batch. */
    private static final long BYTES_PER_BATCH = 16 << 20;

    private final Runs runs;
    private final RowFormat format;
    private final @Nullable RowFormat early;
    private final Origin origin;
    private final SourceRejects rejects;
    private final long rowsPerBatch;
    private final Map<Integer, RowFile> open = new TreeMap<>();
    private final List<Finished> held = new ArrayList<>();
    private RowSchema schema = RowSchema.of();
    private @Nullable Streaming streaming;
    private long released;
    private long rowsRead;

    /**
     * What all the batches of a read share.
     *
     * @param address where the rows came from, for provenance
     */
    record Origin(
            RunId run,
            @Nullable FlowFile trigger,
            List<Visit> trail,
            Step step,
            String address,
            Map<String, String> attributes) {}

    private record Finished(
            int part, FlowFile flowFile, @Nullable String mark) {}

    private record Streaming(RowFormat format, Batch.Content content) {}

    /** A read that streams writes and commits its batches in the early format's session. Without one, it has no checkpoints. */
    SourceBatches(
            Runs runs,
            RowFormat format,
            @Nullable RowFormat early,
            Origin origin,
            SourceRejects rejects,
            long rowsPerBatch) {
        this.runs = runs;
        this.rejects = rejects;
        this.format = format;
        this.early = early;
        this.origin = origin;
        this.rowsPerBatch = rowsPerBatch;
    }

    @Override
    public void stream(Batch.Content content) {
        streaming = early == null ? null : new Streaming(early, content);
    }

    @Override
    public void begin(RowSchema rowSchema) throws IOException {
        holdAll();
        held.forEach(batch -> format.session().remove(batch.flowFile));
        held.clear();
        rejects.begin(rowSchema);
        rowsRead = 0;
        schema = rowSchema;
    }

    @Override
    public void checkpoint(int rows, Supplier<String> mark) throws IOException {
        RowFile file = open.get(0);
        // Batches of wide rows fill up within a tie, and might otherwise never end at a checkpoint.
        boolean overdue = !held.isEmpty() && held.getLast().mark == null;
        // Rejected rows leave only with the last batch, so no run may begin after them.
        if (file != null && (overdue || lacksRoom(file, rows)) && early != null && rejects.rows() == 0) {
            finish(0, file, mark.get());
        }
    }

    private boolean lacksRoom(RowFile file, int rows) {
        long doublings = (released + held.size()) / BATCHES_PER_DOUBLING;
        return file.rows() + rows > rowsPerBatch << doublings || file.bytes() >= BYTES_PER_BATCH << doublings;
    }

    @Override
    public void add(int part, Row row) throws IOException {
        rowsRead++;
        if (row instanceof UnreadableRow unreadable) {
            rejects.add(unreadable);
            return;
        }
        RowFile file = open.get(part);
        // A full batch waits for one more row, as only then is it known not to be the last.
        if (file != null && lacksRoom(file, 1)) {
            finish(part, file, null);
            file = null;
        }
        if (file == null) {
            file = create(streaming == null ? format : streaming.format);
            open.put(part, file);
        }
        file.write(row);
    }

    long rowsRead() {
        return rowsRead;
    }

    boolean hasReleased() {
        return released > 0;
    }

    /** Transfers what is held. That is at least one batch, if only an empty one, so that the end is known. */
    void transfer(Batch.Content content) throws IOException {
        holdAll();
        if (held.isEmpty()) {
            held.add(new Finished(0, create(format).finish(), null));
        }
        rejects.transfer(origin.address);
        held.sort(Comparator.comparingInt(Finished::part));
        for (int index = 0; index < held.size(); index++) {
            Finished batch = held.get(index);
            Batch.Content own = batch.part == DELETIONS ? Batch.Content.DELETIONS : content;
            transfer(format.session(), batch, released + index + 1, index == held.size() - 1, own);
        }
    }

    private void transfer(ProcessSession session, Finished finished, long number, boolean last, Batch.Content content) {
        FlowFile file = finished.flowFile;
        long rows = Long.parseLong(file.getAttribute(BatchAttributes.RECORD_COUNT));
        long errors = last ? rejects.rows() : 0;
        Map<Count, Long> counts = errors == 0
                ? Map.of(Count.READ, rows)
                : Map.of(Count.READ, rows + errors, Count.REJECTED, errors, Count.ERRORS, errors);
        Batch batch = new Batch(origin.run, number, last, content, origin.trail)
                .after(new Visit(origin.step, 1, new Tally(counts, Map.of()), finished.mark));
        FlowFile flowFile = BatchAttributes.write(session, session.putAllAttributes(file, origin.attributes), batch);
        if (origin.trigger == null || !session.equals(format.session())) {
            session.getProvenanceReporter().receive(flowFile, origin.address);
        } else {
            session.getProvenanceReporter().fetch(flowFile, origin.address);
        }
        counts.forEach((count, counted) -> session.adjustCounter(count.counter(), counted, false));
        session.transfer(flowFile, Relationships.SUCCESS);
    }

    /** The trigger can be a parent only in its own session. */
    private RowFile create(RowFormat in) throws IOException {
        ProcessSession session = in.session();
        FlowFile flowFile = origin.trigger == null
                ? session.create()
                : in.equals(format)
                        ? session.create(origin.trigger)
                        : session.putAllAttributes(session.create(), origin.trigger.getAttributes());
        return new RowFile(in, BatchAttributes.remove(session, flowFile), schema);
    }

    /**
     * Changes are released only up to a checkpoint, so that the run after a broken read sends none again. A whole read
     * has no checkpoints, and streams only if its rows are repeatable.
     */
    private void finish(int part, RowFile file, @Nullable String mark) throws IOException {
        open.remove(part);
        held.add(new Finished(part, file.finish(), mark));
        boolean isOpen = (streaming == null || mark == null)
                ? runs.find(origin.run).isPresent()
                : runs.reads().releasing(origin.run, origin.step.id(), released + held.size(), rowsRead);
        checkArgument(isOpen, "The read was stopped, as its run has ended");
        if (streaming == null || (mark == null && streaming.content != Batch.Content.ROWS)) {
            return;
        }
        for (Finished batch : held) {
            transfer(streaming.format.session(), batch, ++released, false, streaming.content);
        }
        held.clear();
        streaming.format.session().commitAsync();
    }

    /** The last batches of a stream join the trigger's session, so that they are committed together. */
    private void holdAll() throws IOException {
        for (Map.Entry<Integer, RowFile> file : open.entrySet()) {
            held.add(new Finished(file.getKey(), file.getValue().finish(), null));
        }
        open.clear();
        if (streaming != null && !held.isEmpty()) {
            List<FlowFile> flowFiles = held.stream().map(Finished::flowFile).toList();
            streaming.format.session().migrate(format.session(), flowFiles);
            if (origin.trigger != null) {
                format.session().getProvenanceReporter().fork(origin.trigger, flowFiles);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (Closer all = Closer.create()) {
            if (early != null) {
                all.register(early.session()::rollback);
            }
            all.register(rejects);
            open.values().forEach(all::register);
        }
    }
}
