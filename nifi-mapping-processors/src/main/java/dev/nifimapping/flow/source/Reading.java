package dev.nifimapping.flow.source;

import dev.nifimapping.extract.RowSink;
import dev.nifimapping.flow.Checks;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.select.Selection;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/** A read that has been worked out from a source's properties, ready to be made or verified. */
public interface Reading {
    Selection selection();

    Batch.Content read(Run run, RowSink sink) throws IOException, SQLException;

    /** The entries that the read leaves to be saved if its run succeeds. */
    default Map<String, String> toSave() {
        return Map.of();
    }

    /** Whether the read went on from a checkpoint. Its run then has values to save, even if it found no row. */
    default boolean hasResumed() {
        return false;
    }

    /** Has the database check the SQL without reading a row. */
    RowSchema describe() throws SQLException;

    /** Adds the checks that are its own. */
    void verify(Checks checks);
}
