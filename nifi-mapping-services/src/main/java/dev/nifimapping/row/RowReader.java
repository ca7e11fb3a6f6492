package dev.nifimapping.row;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a batch one row at a time. */
public interface RowReader extends Closeable {
    RowSchema schema();

    /** The next row, or null at the end. */
    @Nullable
    Row next() throws IOException;

    /**
     * For a caller that uses only this method, reads few values and keeps no row. The row may hold on to its neighbours'
     * bytes, and throws an UncheckedIOException for a damaged value.
     */
    default @Nullable Row nextUndecoded() throws IOException {
        return next();
    }

    /** Passes over a row that is known to be there, which may take less work than reading it. */
    default void skip() throws IOException {
        next();
    }
}
