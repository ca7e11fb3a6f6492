package dev.nifimapping.load;

import com.google.common.collect.Lists;
import dev.nifimapping.row.Row;
import dev.nifimapping.sql.TableStatements;
import java.util.List;

/**
 * Changes that are applied together.
 *
 * @param rows their values
 * @param overwritten whether they are updates, and so is the next change of each of their keys
 */
record Group(List<Change> changes, List<Row> rows, boolean overwritten) {
    Group(List<Change> changes) {
        this(changes, false);
    }

    Group(List<Change> changes, boolean overwritten) {
        this(changes, Lists.transform(changes, Change::values), overwritten);
    }

    /** For changes with one action. */
    Group readyFor(TableStatements statements) {
        return action() == Action.INSERT ? this : new Group(changes, statements.readyToMatch(rows), overwritten);
    }

    /** That of the first change. */
    Action action() {
        return changes.getFirst().action();
    }

    int size() {
        return changes.size();
    }
}
