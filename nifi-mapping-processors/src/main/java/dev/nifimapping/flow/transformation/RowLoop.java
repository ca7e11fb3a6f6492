package dev.nifimapping.flow.transformation;

import dev.nifimapping.flow.BatchWork;
import dev.nifimapping.flow.Relationships;
import dev.nifimapping.flow.RowFile;
import dev.nifimapping.flow.Trace;
import dev.nifimapping.language.AbortException;
import dev.nifimapping.language.Context;
import dev.nifimapping.language.RaisedError;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Count;
import dev.nifimapping.run.Step;
import dev.nifimapping.transform.Outputs;
import dev.nifimapping.transform.Pass;
import dev.nifimapping.transform.Transformer;
import dev.nifimapping.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.nifi.processor.Relationship;

/** Takes the rows of one batch through a transformation, and sees to its errors, counts and log. */
final class RowLoop implements Outputs {
    /** How far it reads ahead, so that a lookup can ask for many keys at once. */
    private static final int CHUNK_ROWS = 500;

    private static final long CHUNK_BYTES = 1 << 20;

    private final BatchWork work;
    private final Step step;
    private final Context context;
    private final Trace trace;
    private final Map<String, RowFile> files = new HashMap<>();
    private RowSchema output = RowSchema.of();
    private long position;
    private long dropped;

    RowLoop(BatchWork work, Step step, Context context, Trace trace) {
        this.work = work;
        this.step = step;
        this.context = context;
        this.trace = trace;
    }

    /** Returns the finished pass, which has yet to be committed. */
    Pass run(Transformer transformer, Collection<Relationship> outputs) throws IOException {
        try (RowReader rows = work.rows()) {
            RowSchema input = rows.schema();
            Pass pass = input.size() == 0 ? transformer.beginWithoutFields(context) : transformer.begin(input, context);
            output = pass.schema();
            trace.fields(input, output);
            if (work.batch().content() != Batch.Content.DELETIONS) {
                work.mapping().roster().layouts().noteBatch(step, input, output);
            }
            for (Relationship relationship : outputs) {
                files.put(relationship.getName(), work.output(relationship, output));
            }
            Function<Row, RowOperation> flag = RowOperation.readerFor(input);
            for (List<Row> chunk = chunk(rows, pass); !chunk.isEmpty(); chunk = chunk(rows, pass)) {
                pass.preview(chunk);
                for (Row row : chunk) {
                    position++;
                    trace.row(position, "came in", input, row);
                    work.values().beginRow();
                    try {
                        row.requireWellFormed();
                        context.setOperation(flag.apply(row));
                        pass.accept(row, this);
                    } catch (ValueException e) {
                        work.values().undoRow();
                        error(input, row, e);
                    }
                }
            }
            if (work.batch().last()) {
                pass.endRun(this);
            }
            work.count(Count.RECEIVED, position);
            work.count(Count.DROPPED, dropped);
            trace.end(dropped);
            return pass;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (AbortException e) {
            trace.aborted(e);
            throw new IllegalArgumentException(e.getMessage() + ", on row " + position + " of " + work.batch(), e);
        }
    }

    private static List<Row> chunk(RowReader rows, Pass pass) throws IOException {
        if (pass.forwards()) {
            Row only = rows.nextUndecoded();
            return only == null ? List.of() : List.of(only);
        }
        List<Row> chunk = new ArrayList<>();
        long bytes = 0;
        Row row;
        while (chunk.size() < CHUNK_ROWS && bytes < CHUNK_BYTES && (row = rows.next()) != null) {
            chunk.add(row);
            bytes += rows.schema().weigh(row);
        }
        return chunk;
    }

    @Override
    public void send(Row row) throws IOException {
        sendTo(Relationships.SUCCESS.getName(), row);
    }

    @Override
    public boolean sendTo(String name, Row row) throws IOException {
        RowFile file = files.get(name);
        if (file == null) {
            return false;
        }
        file.write(row);
        trace.sent(position, name, output, row);
        return true;
    }

    @Override
    public void drop() {
        dropped++;
        trace.dropped(position);
    }

    @Override
    public void error(RowSchema schema, Row row, ValueException error) throws IOException {
        trace.error(position, error);
        work.rejects().error(schema, row, position, RaisedError.reasonFor(error), null);
    }
}
