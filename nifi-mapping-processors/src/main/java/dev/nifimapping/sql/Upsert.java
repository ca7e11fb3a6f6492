package dev.nifimapping.sql;

import dev.nifimapping.row.Row;
import java.sql.SQLException;
import java.util.List;

/** Updates the rows that a table has and inserts the others, in order, without waiting for an answer to each. */
public interface Upsert {
    /** Returns how many were inserted. */
    int upsert(List<Row> rows) throws SQLException;
}
