package dev.nifimapping.extract;

import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import java.io.IOException;
import java.util.function.Supplier;

/** Takes the rows that a source reads. They leave in the order of their parts, whichever was read first. */
public interface RowSink {
    /** The part for the keys of deleted rows, which go before all others. */
    int DELETIONS = -1;

    /** Lets the rows leave before the read has ended. It must then begin only once, and have only one part. */
    void stream(Batch.Content content);

    /** Starts a read, and forgets the rows of any earlier one. */
    void begin(RowSchema schema) throws IOException;

    /** Says that another run could go on from here, with this mark. So many rows follow before it next could. */
    void checkpoint(int rows, Supplier<String> mark) throws IOException;

    /** An {@link dev.nifimapping.sql.UnreadableRow} is rejected. */
    void add(int part, Row row) throws IOException;

    default void add(Row row) throws IOException {
        add(0, row);
    }
}
