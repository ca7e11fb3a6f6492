package dev.nifimapping.flow.source;

import dev.nifimapping.extract.Bookmark;
import dev.nifimapping.extract.DeletedKeys;
import dev.nifimapping.extract.Horizon;
import dev.nifimapping.extract.IncrementalRead;
import dev.nifimapping.extract.IncrementalRead.Repeat;
import dev.nifimapping.extract.LateCommits;
import dev.nifimapping.extract.Position;
import dev.nifimapping.extract.RowSink;
import dev.nifimapping.extract.SentRows;
import dev.nifimapping.flow.Checks;
import dev.nifimapping.flow.RunWarnings;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.select.Selection;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** One read of IncrementalExtract: its changes or backfill, its deletions, and the position to save. */
public final class IncrementalReading implements Reading {
    private final Source source;
    private final PollMemory memory;
    private final CursorSetup setup;
    private final IncrementalRead read;
    private boolean resumed;
    private Map<String, String> toSave = Map.of();

    public IncrementalReading(Source source, PollMemory memory) throws SQLException {
        this.source = source;
        this.memory = memory;
        this.setup = CursorSetup.of(source);
        this.read = setup.newRead();
    }

    @Override
    public Selection selection() {
        return setup.selection();
    }

    @Override
    public Batch.Content read(Run run, RowSink sink) throws IOException, SQLException {
        Bookmark bookmark = setup.bookmark(memory.stepId(), run.id().instance());
        CursorSetup.Backfill backfill = setup.backfill();
        RowSink output = deletes().isPresent() ? DeletedKeys.flagging(sink) : sink;
        Position from = bookmark.resume(run.id(), !backfill.isWanted());
        resumed = !from.equals(bookmark.start());
        // A success ends the retries, though it may not have gone as far as the failed run did.
        Position start = bookmark.isRewound()
                        || !run.partlyLoaded().isEmpty()
                        || (backfill.isWanted() && bookmark.start().watermark() == null)
                ? read.inDoubt(from)
                : from;
        Batch.Content content = backfill.isWanted() ? Batch.Content.REPEATED_CHANGES : bookmark.content();

        if (backfill.isWanted()) {
            read.backfill(start, backfill.from(), backfill.until(), output);
            toSave = bookmark.entries(start, read.age(start));
            return content;
        }
        if (source.mapping().runs().reads().mayStream(run.id()) && read.isStraight(start)) {
            output.stream(content);
        }
        String key = run.id().instance() + "/" + start.source();
        IncrementalRead.Result result = changes(run, start, bookmark, memory.horizon(key), output);
        sendDeletions(key, output);
        toSave = bookmark.entries(result.position(), read.age(result.position()));
        return result.repeat() == null ? content : Batch.Content.REPEATED_CHANGES;
    }

    @Override
    public Map<String, String> toSave() {
        return toSave;
    }

    @Override
    public boolean hasResumed() {
        return resumed;
    }

    private void sendDeletions(String key, RowSink sink) throws IOException, SQLException {
        Optional<HardDeletes> deletes = deletes();
        if (deletes.isPresent()
                && memory.isComparisonDue(
                        key, source.context().getProperty(HardDeletes.INTERVAL).asDuration())
                && deletes.get().send(sink) == 0) {
            memory.noteKeysAgree(key);
        }
    }

    private Optional<HardDeletes> deletes() {
        return source.has(HardDeletes.TABLE)
                ? Optional.of(new HardDeletes(source, setup.cursor(), setup.rows()))
                : Optional.empty();
    }

    private IncrementalRead.Result changes(Run run, Position start, Bookmark bookmark, Horizon horizon, RowSink sink)
            throws SQLException, IOException {
        LateCommits late = setup.lateCommits();
        RunWarnings warnings = memory.warnings(source, run);
        if (late.isGuess() && memory.tellsOfLag()) {
            warnings.warn(late.toString());
        }
        IncrementalRead.Result result = read.read(
                start,
                setup.reach(),
                horizon,
                new Horizon.Watch(source.database(), late.openWork(), late.lag(), memory::isRunning),
                bookmark::mark,
                sink);
        if (!horizon.heldBackBy().isEmpty() && memory.tellsOfWait()) {
            warnings.warn("New rows of " + selection() + " wait for " + horizon.heldBackBy() + " to end");
        }
        if (result.repeat() == Repeat.COLUMN_GONE) {
            warnings.warn("The rows of " + selection()
                    + " that share the watermark or its overlap, have no cursor or lie in"
                    + " the future were remembered by a column that is gone or volatile, so they are sent again. If the"
                    + " target has no key, put the column back, or set the watermark just above " + start.watermark());
        } else if (result.repeat() == Repeat.LARGE_GROUP_CHANGED) {
            warnings.warn(
                    "More than " + SentRows.LIMIT + " rows of " + selection() + " share the watermark or its overlap,"
                            + " have no cursor or lie in the future, and some changed, so all are sent again. Use a finer Cursor"
                            + " Column or a shorter Overlap, or set Time Zone");
        }
        return result;
    }

    @Override
    public RowSchema describe() throws SQLException {
        read.check();
        RowSchema fields = setup.rows().schema();
        return deletes().isPresent() ? fields.with(RowOperation.FIELD) : fields;
    }

    @Override
    public void verify(Checks checks) {
        deletes().ifPresent(deletes -> checks.run("Deletes", deletes::verify));
        checks.run("Late commits", () -> setup.lateCommits().toString());
        checks.run("Watermark", () -> {
            String instance = SharedProperties.instance(source.context(), source.attributes());
            String watermark = setup.bookmark(memory.stepId(), instance).start().watermark();
            return (watermark == null ? "There is none yet, so all rows are new" : "It is " + watermark)
                    + (setup.backfill().isWanted() ? ". The next run is a backfill" : "");
        });
    }
}
