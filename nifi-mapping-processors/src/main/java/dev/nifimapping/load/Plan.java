package dev.nifimapping.load;

import dev.nifimapping.row.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * How the rows of one batch reach their table.
 *
 * @param request what a row asks for; it may throw a ValueException
 * @param allowed the actions that are carried out; a row that asks for another is declined, which is no error
 * @param repeatable whether loading a row a second time leaves the table as the first time did
 * @param updatesByKey false if the user's own statement finds the rows to update
 */
public record Plan(
        TargetColumns columns,
        Function<Row, Action> request,
        Set<Action> allowed,
        boolean repeatable,
        boolean updatesByKey,
        Writer writer) {
    boolean takesOnlyInserts() {
        return columns.table().key().isEmpty() && updatesByKey;
    }

    /** Applies changes as if one by one, and notes what became of each. */
    public interface Writer {
        /** The values in the form that is quickest to write. It comes at once, while the processor's cache has them. */
        default Row ready(Row values) {
            return values;
        }

        /** Does all that needs no connection, as another thread may be writing on it. */
        Write prepare(List<Change> changes);

        /** Looks each change up in the table, for a repeatable load. */
        List<Finding> find(List<Change> changes) throws SQLException;

        /** Whether a key's last change alone decides what the table has for it, and nothing else. */
        boolean keepsOnlyLastChanges();

        /** Whether changes give the same table wherever they are cut into calls of {@link #prepare}. */
        default boolean takesChunksInParts() {
            return false;
        }

        /** Whether the table keeps each change under its own date, and so holds it even after later ones. */
        default boolean keepsDatedChanges() {
            return false;
        }
    }

    public interface Write {
        void perform(Outcome.Builder outcome) throws SQLException;
    }

    /**
     * What the table says of a change.
     *
     * @param key a fingerprint that the changes of one key share
     * @param held whether applying the change would alter nothing
     */
    public record Finding(Change change, long key, boolean held) {}
}
