package dev.nifimapping.load;

import com.google.common.collect.Lists;
import dev.nifimapping.run.Count;
import dev.nifimapping.sql.TableStatements;
import dev.nifimapping.sql.UpdateOverride;
import dev.nifimapping.sql.Upsert;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends the statements of a group of changes, and counts what they did. If one is refused, the caller undoes all. */
final class GroupWriter {
    private final TableStatements statements;
    private final UpdateOverride.@Nullable Bound override;
    private final @Nullable Upsert upsert;

    /** Some drivers do not say what each row of a batch matched. */
    private boolean batchesAreCounted = true;

    private @Nullable Change suspect;

    GroupWriter(TableStatements statements, UpdateOverride.@Nullable Bound override, @Nullable Upsert upsert) {
        this.statements = statements;
        this.override = override;
        this.upsert = upsert;
    }

    /** Whether the updates and upserts of different keys can be sent at once, to learn which of them missed. */
    boolean updatesTogether() {
        return upsert == null && batchesAreCounted;
    }

    /** The change that the last refused insert seems to have failed on. */
    @Nullable
    Change suspect() {
        return suspect;
    }

    void applyInOrder(Group group, Outcome.Builder outcome) throws SQLException {
        for (List<Change> alike : ChangePlanner.inOrder(group.changes())) {
            Action action = alike.getFirst().action();
            // An insert in place of one update could matter to the next.
            boolean together = action.upserts() ? upsert != null : action == Action.INSERT || batchesAreCounted;
            for (List<Change> some : Lists.partition(alike, together ? alike.size() : 1)) {
                applyAlike(some.size() == group.size() ? group : new Group(some), outcome);
            }
        }
    }

    /** For changes with one action. */
    void applyAlike(Group group, Outcome.Builder outcome) throws SQLException {
        Action action = group.action();
        if (action == Action.INSERT) {
            insert(group, outcome);
        } else if (action == Action.DELETE) {
            List<Change> unmatched = unmatched(statements.delete(group.rows()), group, Count.DELETED, outcome);
            outcome.count(Count.UNMATCHED, unmatched.size());
        } else if (action.upserts() && upsert != null) {
            int inserted = upsert.upsert(group.rows());
            outcome.count(Count.INSERTED, inserted);
            outcome.count(Count.UPDATED, group.size() - inserted);
        } else {
            update(group, outcome);
        }
    }

    void insert(Group group, Outcome.Builder outcome) throws SQLException {
        if (group.size() == 0) {
            return;
        }
        try {
            statements.insert(group.rows());
        } catch (SQLException e) {
            int index = statements.suspectOf(e);
            suspect = index >= 0 && index < group.size() ? group.changes().get(index) : null;
            throw e;
        }
        outcome.count(Count.INSERTED, group.size());
    }

    /** Of those that match nothing, the upserts are inserted and the others are errors. */
    void update(Group group, Outcome.Builder outcome) throws SQLException {
        if (group.size() == 0) {
            return;
        }
        List<Change> missing = new ArrayList<>();
        for (Change change : unmatched(sendUpdates(group), group, Count.UPDATED, outcome)) {
            if (change.action().upserts()) {
                missing.add(change);
            } else {
                outcome.error(RowError.of(change, Count.UNMATCHED, "The update matched no row"));
            }
        }
        insert(new Group(missing), outcome);
    }

    /** Returns false if one matches nothing, and then the caller must undo the others. */
    boolean updatesAll(Group group, Outcome.Builder outcome) throws SQLException {
        return unmatched(sendUpdates(group), group, Count.UPDATED, outcome).isEmpty();
    }

    private int[] sendUpdates(Group group) throws SQLException {
        if (override != null && group.action() != Action.REINSERT) {
            return statements.update(override, group.rows());
        }
        return group.overwritten() ? statements.updateBriefly(group.rows()) : statements.update(group.rows());
    }

    private List<Change> unmatched(int[] counts, Group group, Count matched, Outcome.Builder outcome) {
        List<Change> unmatched = new ArrayList<>();
        for (int index = 0; index < counts.length; index++) {
            if (counts[index] == Statement.SUCCESS_NO_INFO && counts.length > 1) {
                batchesAreCounted = false;
                throw new Halving.Again();
            }
            if (counts[index] == 0) {
                unmatched.add(group.changes().get(index));
            }
        }
        outcome.count(matched, group.size() - unmatched.size());
        return unmatched;
    }
}
