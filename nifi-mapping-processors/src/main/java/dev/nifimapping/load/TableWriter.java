package dev.nifimapping.load;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableStatements;
import dev.nifimapping.sql.UpdateOverride;
import dev.nifimapping.sql.Upsert;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes changes so that the table ends as if each had been applied by itself, and a bad one stops no other. */
final class TableWriter implements Plan.Writer {
    /** Once a batch has updated this many rows and added none, its upserts are expected to be updates. */
    private static final int UPDATES_TO_EXPECT = 1_000;

    private final Database database;
    private final TargetTable table;
    private final TableStatements statements;
    private final GroupWriter writer;
    private final UnaryOperator<Row> readying;
    private final Keys keys;
    private final StoredRows storedRows;
    private final Coupling coupling;
    private int updated;
    private boolean adds;

    TableWriter(Database database, TargetColumns target, UpdateOverride.@Nullable Bound override, boolean merges)
            throws SQLException {
        TableLayout layout = target.layout();
        boolean keyed = !layout.key().isEmpty();
        Coupling known = override == null ? target.table().coupling() : Coupling.ANY;
        this.database = database;
        this.table = target.table();
        this.statements = database.dialect().statements(layout, known);
        this.writer = new GroupWriter(
                statements,
                override,
                !keyed || override != null
                        ? null
                        : upsert(layout, known, merges).orElse(null));
        this.readying = statements.readying();
        this.keys = new Keys(database, layout);
        this.storedRows = new StoredRows(database, layout, known);
        this.coupling = keyed ? known : Coupling.ANY;
    }

    private Optional<? extends Upsert> upsert(TableLayout layout, Coupling known, boolean merges) throws SQLException {
        if (merges) {
            return known == Coupling.NONE
                    ? database.dialect().mergeAtOnce(layout)
                    : database.dialect().merge(layout);
        }
        return known == Coupling.ANY ? database.dialect().upsert(layout) : Optional.empty();
    }

    @Override
    public Row ready(Row values) {
        return readying.apply(values);
    }

    @Override
    public Plan.Write prepare(List<Change> changes) {
        List<Group> ofAll = groups(changes);
        Halving.Work<Change> work = new Halving.Work<>() {
            @Override
            public void apply(List<Change> some, Outcome.Builder outcome) throws SQLException {
                for (Group group : some.size() == changes.size() ? ofAll : groups(some)) {
                    write(group, outcome);
                }
            }

            @Override
            public int suspect(List<Change> some) {
                Change suspect = writer.suspect();
                return suspect == null ? -1 : some.indexOf(suspect);
            }
        };
        Halving<Change> halving = new Halving<>(
                database,
                work,
                (change, cause, outcome) -> outcome.error(RowError.refused(change, cause, table.columns())));
        return outcome -> halving.apply(changes, outcome);
    }

    @Override
    public List<Plan.Finding> find(List<Change> changes) throws SQLException {
        return storedRows.find(changes);
    }

    @Override
    public boolean keepsOnlyLastChanges() {
        return coupling == Coupling.NONE;
    }

    @Override
    public boolean takesChunksInParts() {
        return true;
    }

    private List<Group> groups(List<Change> changes) {
        if (areInserts(changes)) {
            return List.of(new Group(changes));
        }
        return switch (coupling) {
            case NONE ->
                ChangePlanner.inWaves(changes, keys::of).stream()
                        .map(group -> group.readyFor(statements))
                        .toList();
            case CONSTRAINTS, KEYS, KEYS_AND_CONSTRAINTS ->
                ChangePlanner.inStretches(changes, keys::of, coupling.hasExactKeys());
            case ANY -> List.of(new Group(changes));
        };
    }

    private static boolean areInserts(List<Change> changes) {
        return changes.stream().allMatch(change -> change.action() == Action.INSERT);
    }

    private void write(Group group, Outcome.Builder outcome) throws SQLException {
        boolean alike = coupling == Coupling.NONE;
        if (alike ? group.action() == Action.INSERT : areInserts(group.changes())) {
            writer.insert(group, outcome);
        } else if (coupling == Coupling.ANY || !writer.updatesTogether()) {
            writer.applyInOrder(group, outcome);
        } else if (group.size() == 1 || group.action() == Action.DELETE || (alike && statements.missesCheaply())) {
            writer.applyAlike(group, outcome);
        } else if (!adds
                && updated >= UPDATES_TO_EXPECT
                && group.changes().stream().allMatch(change -> change.action() == Action.UPSERT)) {
            applyAsUpdates(group, outcome);
        } else {
            applyInsertsFirst(group, outcome);
        }
    }

    private void applyAsUpdates(Group group, Outcome.Builder outcome) throws SQLException {
        if (!writer.updatesAll(group, outcome)) {
            adds = true;
            throw new Halving.Again();
        }
    }

    /**
     * For different keys and no deletes. Inserts that come early meet every value that a unique index would have held
     * in their turn, so whatever succeeds like this does in order too. The rest is left to the halving, as is a key
     * that is added twice in different spellings.
     */
    private void applyInsertsFirst(Group group, Outcome.Builder outcome) throws SQLException {
        List<Change> changes = group.changes();
        Set<Object> stored = keys.stored(
                changes.stream().filter(change -> change.action().upserts()).toList());
        List<Change> inserts = new ArrayList<>();
        List<Change> updates = new ArrayList<>();
        for (Change change : changes) {
            boolean isNew =
                    change.action().upserts() ? !stored.remove(keys.of(change)) : change.action() == Action.INSERT;
            (isNew ? inserts : updates).add(change);
        }
        updated += updates.size();
        adds |= !inserts.isEmpty();
        if (!stored.isEmpty()) {
            // The table spells a key otherwise, so only it can tell which rows are there.
            writer.applyInOrder(group, outcome);
            return;
        }
        writer.insert(new Group(inserts), outcome);
        writer.update(new Group(updates), outcome);
    }
}
