package dev.nifimapping.load;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.row.RejectFields;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Batch.Content;
import dev.nifimapping.run.Json;
import dev.nifimapping.run.Run;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.Undo;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads one batch and its progress in one transaction, which the caller commits. */
public final class BatchLoad {
    private final Database database;
    private final TableName table;
    private final Recovery recovery;
    private final Run run;
    private final Batch batch;
    private final boolean truncates;
    private final EarlierRuns earlier;
    private @Nullable Progress recorded;
    private boolean couldInsertTwice;

    /** The mark is this branch's at the checkpoint that the run goes on from. */
    public BatchLoad(
            Database database,
            TableName table,
            Recovery recovery,
            Run run,
            Batch batch,
            boolean truncates,
            @Nullable String mark)
            throws SQLException {
        checkArgument(
                !truncates || batch.content() == Content.ROWS,
                "Truncate Table would erase from %s all that earlier runs loaded, since IncrementalExtract sends only"
                        + " what has changed. Turn it off, or read all rows with a ParameterizedSourceQualifier",
                table);
        this.database = database;
        this.table = table;
        this.recovery = recovery;
        this.run = run;
        this.batch = batch;
        this.truncates = truncates;
        this.earlier = new EarlierRuns(
                database,
                table,
                recovery,
                run,
                truncates,
                mark == null ? Reached.START : Json.read(mark, Reached.class));
        this.recorded = recovery.read(batch.branch()).orElse(null);
    }

    /** Whether an earlier batch of the branch must be loaded first. */
    public boolean isEarly() {
        return batch.number() > inThisRun().map(Progress::batch).orElse(0L) + 1;
    }

    /** Whether the table still has what was loaded before a checkpoint. */
    public boolean canGoOn() throws SQLException {
        return inThisRun().isPresent() || earlier.stillHold(recorded);
    }

    /**
     * What another run needs to go on after the batch that has been loaded, if it can. Variables do not move at a
     * checkpoint, so a flag that is drawn from one would take a loaded row that has since changed for a new one.
     */
    public Optional<String> mark(boolean mappingHasVariables) {
        return inThisRun()
                .filter(progress -> !(mappingHasVariables && couldInsertTwice))
                .filter(progress -> recovery.forgetSql().isPresent()
                        && progress.resumption().doubted().isEmpty())
                .map(progress -> Json.write(new Reached(
                        progress.replay().seen(), progress.resumption().seen().size())));
    }

    /** Whether this run skips rows that a failed one loaded, and so relies on their being in the table still. */
    public boolean resumes() throws SQLException {
        return earlier.areSkipped();
    }

    /**
     * Loads the rows, unless the database committed this very batch before a crash.
     *
     * @param plan null for a batch that has no fields, and so no rows
     * @param afterPreSql whether the user's SQL may have removed what the run before loaded
     */
    public Outcome load(RowReader rows, long checksum, @Nullable Plan plan, boolean alone, boolean afterPreSql)
            throws SQLException, IOException {
        couldInsertTwice = plan != null && !plan.repeatable() && !plan.takesOnlyInserts();
        Optional<Progress> done = inThisRun().filter(progress -> progress.batch() >= batch.number());
        if (done.isPresent()) {
            checkArgument(
                    done.get().batch() == batch.number() && done.get().checksum() == checksum,
                    "A batch with this number was loaded already. It was replayed or sent twice, or a processor on the"
                            + " way did not give one FlowFile for each that it took");
            return done.get().outcome();
        }
        int reason = rows.schema().indexOf(RejectFields.REASON.name());
        checkArgument(
                !truncates
                        || plan == null
                        || reason < 0
                        || !plan.columns().columnsFrom(reason).isEmpty(),
                "These rows were rejected before, and Truncate Table would erase the rest of %s. Turn it off",
                table);
        begin(alone);
        Replay replay = earlier.replay(recorded, plan);
        Resumption resumption = new Resumption(earlier.resumption(recorded, plan, afterPreSql));
        Overtaking overtaking = new Overtaking(earlier.overtaking(recorded));
        Outcome outcome;
        try {
            outcome = plan == null ? Outcome.NO_ROWS : write(rows, plan, replay, resumption, overtaking);
            if (batch.last()) {
                resumption.end();
            }
        } catch (Resumption.Unconfirmed e) {
            throw stopSkipping();
        }
        if (batch.last() && replay.save().skips() && replay.isAmongEarlierRows()) {
            throw earlier.cannotResume();
        }
        if (outcome.changedTable()) {
            replay.noteChange();
        }
        Progress progress = new Progress(
                run.id().uuid(),
                run.round().id(),
                batch.number(),
                checksum,
                outcome,
                replay.save(),
                resumption.save(),
                overtaking.save());
        recovery.write(batch.branch(), recorded, progress);
        recorded = progress;
        return outcome;
    }

    /** The transaction begins with what may wait for other loads, so that what it reads next includes their work. */
    private void begin(boolean alone) throws SQLException {
        Mark truncation = truncates ? recovery.mark("truncate") : null;
        database.commit();
        database.dialect().checkConstraintsAtOnce();
        if (alone) {
            recovery.lockTarget();
        }
        if (truncation != null && !truncation.isDoneFor(run.id().uuid())) {
            truncation.doneFor(run.id().uuid());
            database.dialect().empty(table);
            checkArgument(
                    recovery.readAll().stream().noneMatch(earlier::isOfThisRun),
                    "Another target has begun to load %s in this run, and its rows would be erased. Turn Truncate"
                            + " Table on for every target of the table; the first to get a batch does it",
                    table);
            recovery.forget();
            recorded = null;
        }
    }

    private Outcome write(RowReader rows, Plan plan, Replay replay, Resumption resumption, Overtaking overtaking)
            throws SQLException, IOException {
        // Where each statement commits, a fault can leave any part of a batch behind with no record of it.
        boolean commitsEachRow = database.dialect().undo() == Undo.NOTHING;
        checkArgument(
                plan.repeatable() || !commitsEachRow,
                "%s cannot roll back, so a retry must find the rows that are there. Set Update Columns to columns"
                        + " that identify a row",
                table);
        checkArgument(
                plan.repeatable() || truncates || recovery.forgetSql().isPresent(),
                "With no Recovery Table, the run after a failed one would apply rows twice. Give %s a unique key and no"
                        + " Update Override that must not be repeated, turn Truncate Table on, or name a Recovery Table",
                table);
        boolean repeats = batch.content() == Content.REPEATED_CHANGES;
        checkArgument(
                plan.repeatable() || !repeats,
                "The source is sending rows that it has sent before, and %s has no unique key to recognize them by, or"
                        + " an Update Override that must not be repeated. Change that, or see the source's bulletin",
                table);
        boolean retried = batch.content() == Content.RETRIED_CHANGES;
        try (RowLoader loader =
                new RowLoader(database, plan, repeats || retried || commitsEachRow, replay, resumption, overtaking)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                boolean atEdge = replay.isAtEdgeOfEarlierRows();
                if (!loader.add(row) || (atEdge && loader.skippedLast() && earlier.lacks(plan, row))) {
                    throw earlier.cannotResume();
                }
            }
            return loader.finish();
        }
    }

    /** The skipped batches are gone, so only another run can bring their rows. */
    private IllegalArgumentException stopSkipping() throws SQLException {
        database.rollback();
        if (recorded != null) {
            recovery.write(batch.branch(), recorded, recorded.withNothingToSkip());
            database.commit();
        }
        return new IllegalArgumentException("This run skipped rows that the run before it loaded, but " + table
                + " cannot be shown to hold them: the later rows differ, or a person, a trigger or a"
                + " cascade has altered the table. The next run applies"
                + " all rows again");
    }

    private Optional<Progress> inThisRun() {
        return Optional.ofNullable(recorded).filter(earlier::isOfThisRun);
    }
}
