package dev.nifimapping.load;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.row.Row;
import dev.nifimapping.run.Run;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.Undo;
import dev.nifimapping.value.ValueException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides how a load goes on from what earlier runs left in its table. */
record EarlierRuns(Database database, TableName table, Recovery recovery, Run run, boolean truncates, Reached start) {
    boolean areSkipped() throws SQLException {
        return isPartlyLoaded()
                && recovery.readAll().stream()
                        .anyMatch(other ->
                                changedTableInRound(other) && other.replay().skips());
    }

    /** Whether the rows before a checkpoint can be taken to be in the table. */
    boolean stillHold(@Nullable Progress before) throws SQLException {
        return before != null
                && before.round().equals(run.round().id())
                && (!before.replay().changedTable() || database.hasRows(table));
    }

    private boolean isPartlyLoaded() {
        return !truncates && run.partlyLoaded().contains(table.toString());
    }

    Replay replay(@Nullable Progress before, @Nullable Plan plan) throws SQLException {
        boolean skips = plan == null ? before != null && before.replay().skips() : !plan.repeatable();
        if (before != null && isOfThisRun(before)) {
            return new Replay(before.replay(), skips);
        }
        boolean goesOn = before != null && before.round().equals(run.round().id());
        Replay replay = new Replay(
                before != null && goesOn ? before.replay().restart().after(start.rows()) : Replay.Saved.NONE, skips);
        checkArgument(
                !skips || !replay.isAmongEarlierRows() || database.hasRows(table),
                "A failed run loaded rows into %s, which is empty now, so skipping them could lose them. To load them"
                        + " again, execute: %s",
                table,
                recovery.forgetSql().orElse(""));
        if (isPartlyLoaded()) {
            List<Progress> changed = recovery.readAll().stream()
                    .filter(this::changedTableInRound)
                    .toList();
            if (skips && before == null && !changed.stream().allMatch(this::isOfThisRun)) {
                // The flow was changed after the failure, so there is no telling which branch these rows took then.
                throw cannotResume();
            }
            // A row from before a checkpoint comes again if it has changed, and no digest tells it from a new one.
            boolean follows = before != null && changed.equals(List.of(before)) && start.equals(Reached.START);
            if (!skips && plan != null && !follows) {
                replay.distrust();
            }
        }
        return replay;
    }

    Resumption.Saved resumption(@Nullable Progress before, @Nullable Plan plan, boolean afterPreSql)
            throws SQLException {
        if (before != null && isOfThisRun(before)) {
            return before.resumption();
        }
        if (before == null || plan == null || !plan.repeatable() || !plan.updatesByKey() || afterPreSql) {
            return Resumption.Saved.NONE;
        }
        Resumption.Saved earlier = before.resumption().restart();
        boolean skips = (plan.writer().keepsDatedChanges() || changedTableInRound(before))
                && (!plan.writer().keepsOnlyLastChanges() || earlier.updatesAndDeletes())
                && database.dialect().undo() != Undo.NOTHING
                && database.hasRows(table);
        return skips ? earlier.after(start.chunks()) : Resumption.Saved.NONE;
    }

    Overtaking.Saved overtaking(@Nullable Progress before) {
        if (before == null) {
            return Overtaking.Saved.NONE;
        }
        return isOfThisRun(before) ? before.overtaking() : before.overtaking().restart(changedTableInRound(before));
    }

    /**
     * Whether a table that takes only inserts lacks a row that the failed run is taken to have loaded. Only whole
     * numbers are compared, as every database can, and a trigger seldom alters them.
     */
    boolean lacks(Plan plan, Row row) throws SQLException {
        if (!plan.takesOnlyInserts()) {
            return false;
        }
        Row values;
        try {
            if (plan.request().apply(row) != Action.INSERT || !plan.allowed().contains(Action.INSERT)) {
                return false;
            }
            values = plan.columns().convert(row, Action.INSERT);
        } catch (ValueException neverLoaded) {
            return false;
        }
        List<Column> columns = plan.columns().layout().columns();
        StringBuilder condition = new StringBuilder("1 = 1");
        for (int at = 0; at < columns.size(); at++) {
            Object value = values.get(at);
            if (value instanceof Integer || value instanceof Long) {
                condition.append(" AND " + database.quote(columns.get(at).name()) + " = " + value);
            }
        }
        return !database.hasRows(table, condition.toString());
    }

    private boolean changedTableInRound(Progress progress) {
        return progress.round().equals(run.round().id()) && progress.replay().changedTable();
    }

    boolean isOfThisRun(Progress progress) {
        return progress.run().equals(run.id().uuid());
    }

    IllegalArgumentException cannotResume() {
        return new IllegalArgumentException("A failed run left rows in " + table + ", which has no unique key or an"
                + " Update Override that must not be repeated, and this run does not begin with the same rows, or some have been removed from the table, or over "
                + Replay.MOST_ERRORS + " were in error. Undo the changes of the failed run, then execute: "
                + recovery.forgetSql().orElse(""));
    }
}
