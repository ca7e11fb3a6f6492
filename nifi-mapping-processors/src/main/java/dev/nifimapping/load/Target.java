package dev.nifimapping.load;

import dev.nifimapping.language.Context;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.Database;
import java.sql.SQLException;

/** A table and the way to load it, prepared once a run. */
public interface Target {
    /** Throws an {@link IllegalArgumentException} if rows with these fields cannot be loaded. */
    Plan plan(Database database, RowSchema schema, Context context) throws SQLException;

    /** For the log and Verify. */
    String description();

    Rights rights();

    /** Whether it reads the table to decide what to write, so that no other load may write meanwhile. */
    default boolean needsTableAlone() {
        return false;
    }
}
