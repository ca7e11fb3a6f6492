package dev.nifimapping.dimension;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.nifimapping.load.Change;
import dev.nifimapping.load.Halving;
import dev.nifimapping.load.Outcome;
import dev.nifimapping.load.Plan;
import dev.nifimapping.load.RowError;
import dev.nifimapping.load.Sameness;
import dev.nifimapping.load.TargetTable;
import dev.nifimapping.sql.Database;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the versions of many keys at once, applies their changes in memory, and writes the difference. A row that the
 * database refuses is undone whole, so no version is closed without its successor.
 */
final class DimensionWriter implements Plan.Writer {
    private final Shape shape;
    private final VersionStore store;
    private final Halving<Change> rows;
    private final Halving<List<Change>> keys;

    DimensionWriter(Database database, TargetTable table, Shape shape, VersionStore store) {
        this.shape = shape;
        this.store = store;
        this.rows = new Halving<>(
                database,
                this::applyAlone,
                (change, cause, outcome) -> outcome.error(RowError.refused(change, cause, table.columns())));
        this.keys =
                new Halving<>(database, this::applyTogether, (changes, cause, outcome) -> rows.apply(changes, outcome));
    }

    @Override
    public Plan.Write prepare(List<Change> changes) {
        Map<List<?>, List<Change>> byKey = new LinkedHashMap<>();
        for (Change change : changes) {
            byKey.computeIfAbsent(Sameness.loosely(key(change)), key -> new ArrayList<>())
                    .add(change);
        }
        return outcome -> {
            for (List<List<Change>> some : Lists.partition(List.copyOf(byKey.values()), store.keysAtOnce())) {
                keys.apply(some, outcome);
            }
        };
    }

    @Override
    public List<Plan.Finding> find(List<Change> changes) throws SQLException {
        List<Plan.Finding> findings = new ArrayList<>();
        for (List<Change> some : Lists.partition(changes, store.keysAtOnce())) {
            ListMultimap<List<?>, Version> stored = Multimaps.index(
                    store.read(Lists.transform(some, Change::values)), version -> shape.keyOf(version.row()));
            for (Change change : some) {
                List<Version> versions = stored.get(key(change));
                // The table may spell the key otherwise.
                boolean held = new KeyHistory(
                                shape, versions.isEmpty() ? store.read(List.of(change.values())) : versions)
                        .holds(change);
                long key = Sameness.fingerprint(key(change));
                findings.add(new Plan.Finding(change, key, held));
            }
        }
        return findings;
    }

    @Override
    public boolean keepsOnlyLastChanges() {
        return false;
    }

    @Override
    public boolean keepsDatedChanges() {
        return shape.validity.datedByRows();
    }

    /** Only the database knows which spellings are one key. Where it may matter, each is looked up by itself. */
    private void applyTogether(List<List<Change>> groups, Outcome.Builder outcome) throws SQLException {
        Map<List<?>, List<Version>> stored = new HashMap<>();
        groups.forEach(group -> stored.put(key(group.getFirst()), new ArrayList<>()));
        boolean respelled = false;
        for (Version version :
                store.read(Lists.transform(groups, group -> group.getFirst().values()))) {
            List<Version> versions = stored.get(shape.keyOf(version.row()));
            if (versions == null) {
                respelled = true;
            } else {
                versions.add(version);
            }
        }
        List<Version> changed = new ArrayList<>();
        List<Change> doubtful = new ArrayList<>();
        for (List<Change> group : groups) {
            List<?> key = key(group.getFirst());
            if (!respelled && group.stream().map(this::key).allMatch(key::equals)) {
                changed.addAll(applied(stored.getOrDefault(key, List.of()), group, outcome));
            } else {
                doubtful.addAll(group);
            }
        }
        store.write(changed);
        applyAlone(doubtful, outcome);
    }

    private void applyAlone(List<Change> changes, Outcome.Builder outcome) throws SQLException {
        int first = 0;
        for (int next = 1; next <= changes.size(); next++) {
            if (next == changes.size() || !key(changes.get(next)).equals(key(changes.get(first)))) {
                List<Version> stored = store.read(List.of(changes.get(first).values()));
                store.write(applied(stored, changes.subList(first, next), outcome));
                first = next;
            }
        }
    }

    private List<Version> applied(List<Version> stored, List<Change> changes, Outcome.Builder outcome) {
        KeyHistory history = new KeyHistory(shape, stored);
        history.apply(changes, outcome);
        return history.versions();
    }

    private List<?> key(Change change) {
        return shape.keyOf(change.values());
    }
}
