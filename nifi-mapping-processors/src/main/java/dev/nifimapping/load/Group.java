package dev.nifimapping.load;

import com.google.common.collect.Lists;
import dev.nifimapping.row.Row;
import java.util.List;

/**
 * Changes that are applied together.
 *
 * @param overwritten whether they are updates, and so is the next change of each of their keys
 */
record Group(List<Change> changes, boolean overwritten) {
    Group(List<Change> changes) {
        this(changes, false);
    }

    List<Row> rows() {
        return Lists.transform(changes, Change::values);
    }

    /** That of the first change. */
    Action action() {
        return changes.getFirst().action();
    }

    int size() {
        return changes.size();
    }
}
