package dev.nifimapping.language;

import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression with aggregate functions. It never changes; what is gathered is in its {@link Group}s. A group
 * takes constant memory, except for MEDIAN and PERCENTILE, so a caller that sorts rows by group needs only one.
 */
public interface GroupExpression {
    /** See {@link Expression#field}. */
    Field field(String name);

    /**
     * Whether aggregate functions are nested. If so there is one result for all rows: pass each finished group to
     * {@link Group#addGroup} of one more group, and take that one's result.
     */
    boolean spansGroups();

    /**
     * What a row gives to the aggregate functions. It is apart from {@link Group#add} so that a row error in one of
     * several expressions can leave the row out of all of them.
     */
    Row inputs(Row row, Context context);

    Group newGroup();

    /** The rows of one group so far. Not thread-safe. */
    interface Group {
        /** Inserts and updates add, deletes subtract and rejects are left out. */
        void add(Row inputs, RowOperation operation);

        void addGroup(Group finished, Row lastRow, Context context);

        /** The value. A field outside every aggregate function is read from the group's last row. */
        @Nullable
        Object result(Row lastRow, Context context);
    }
}
