package dev.nifimapping.flow.source;

import dev.nifimapping.extract.RowSink;
import dev.nifimapping.flow.Trace;
import dev.nifimapping.flow.Trace.Level;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.Step;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.nifi.logging.ComponentLog;

/** Passes a source's rows on, and logs what its Tracing Level asks for. */
final class SourceTrace implements RowSink {
    private final Source source;
    private final Run run;
    private final Step step;
    private final RowSink next;
    private final ComponentLog log;
    private final Level level;
    private RowSchema schema = RowSchema.of();

    SourceTrace(Source source, Run run, Step step, RowSink next, ComponentLog log) {
        this.source = source;
        this.run = run;
        this.step = step;
        this.next = next;
        this.log = log;
        this.level = source.context().getProperty(Trace.LEVEL).asAllowableValue(Level.class);
    }

    void query(String sql) {
        if (level.compareTo(Level.VERBOSE_INITIALIZATION) >= 0) {
            log.info("In {}, it reads: {}", run, source.shown(sql));
        }
    }

    @Override
    public void stream(Batch.Content content) {
        next.stream(content);
    }

    @Override
    public void begin(RowSchema fields) throws IOException {
        schema = fields;
        source.mapping().roster().layouts().note(step, fields);
        if (level.compareTo(Level.VERBOSE_INITIALIZATION) >= 0) {
            log.info("In {}, it gives {}", run, Trace.typed(fields));
        }
        next.begin(fields);
    }

    @Override
    public void checkpoint(int rows, Supplier<String> mark) throws IOException {
        next.checkpoint(rows, mark);
    }

    @Override
    public void add(int part, Row row) throws IOException {
        if (level == Level.VERBOSE_DATA) {
            log.info("In {}, it read: {}", run, Trace.values(schema, row));
        }
        next.add(part, row);
    }

    void end(long rows, Object selection) {
        if (level != Level.TERSE) {
            log.info("In {}, it read {} rows of {}", run, rows, selection);
        }
    }
}
