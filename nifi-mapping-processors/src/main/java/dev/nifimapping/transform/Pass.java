package dev.nifimapping.transform;

import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import java.io.IOException;
import java.util.List;

/** One attempt at one batch. It may be rolled back, so it leaves no trace until {@link #committed()}. */
public interface Pass {
    /** The fields of the rows that it sends. */
    RowSchema schema();

    /** Whether it sends rows on much as they came, and neither keeps nor previews any. */
    default boolean forwards() {
        return false;
    }

    /** Shows the rows that come next, so that one query can serve many. */
    default void preview(List<Row> rows) {}

    /** Throws a ValueException for a row in error. */
    void accept(Row row, Outputs outputs) throws IOException;

    /** Follows the last row of the run. */
    default void endRun(Outputs outputs) throws IOException {}

    default void committed() {}

    /** One that {@link #forwards}. */
    static Pass of(RowSchema schema, RowAction action) {
        return new Pass() {
            @Override
            public RowSchema schema() {
                return schema;
            }

            @Override
            public boolean forwards() {
                return true;
            }

            @Override
            public void accept(Row row, Outputs outputs) throws IOException {
                action.accept(row, outputs);
            }
        };
    }

    @FunctionalInterface
    interface RowAction {
        void accept(Row row, Outputs outputs) throws IOException;
    }
}
