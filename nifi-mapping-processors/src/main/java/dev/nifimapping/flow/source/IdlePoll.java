package dev.nifimapping.flow.source;

import dev.nifimapping.extract.Glance;
import dev.nifimapping.run.Run;
import dev.nifimapping.sql.SqlFaults;
import java.sql.SQLException;
import java.util.stream.Stream;

/** Spares a scheduled IncrementalExtract a run that would find nothing. Any doubt is left to the run. */
public record IdlePoll(Source source, PollMemory memory) {
    /** The run is the one that the poll would open. */
    public boolean findsNothing(Run run) throws SQLException {
        // Where the last poll found rows this one is likely to, and would ask twice.
        if (!memory.comesAgain(run)
                || !run.partlyLoaded().isEmpty()
                || Stream.of(SourceCommands.PRE_SQL, SourceCommands.POST_SQL, HardDeletes.TABLE)
                        .anyMatch(source::has)) {
            return false;
        }
        try {
            return glance(run);
        } catch (SQLException | RuntimeException e) {
            if (SqlFaults.isPassing(e)) {
                throw e;
            }
            // The run meets the same fault, and reports it.
            source.database().rollback();
            return false;
        }
    }

    private boolean glance(Run run) throws SQLException {
        CursorSetup setup = CursorSetup.of(source);
        boolean idle = !setup.backfill().isWanted()
                && (source.has(CursorProperties.LAG)
                        || setup.cursor()
                                .hazard(source.database(), setup.selection())
                                .isEmpty())
                && new Glance(setup.cursor(), setup.rows())
                        .findsNothingAfter(
                                setup.bookmark(memory.stepId(), run.id().instance())
                                        .start(),
                                source.database());
        if (idle) {
            // No row waits for them, and they would not learn that the table was emptied.
            memory.forgetHorizons();
        }
        return idle;
    }
}
