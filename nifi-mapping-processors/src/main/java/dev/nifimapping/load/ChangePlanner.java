package dev.nifimapping.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Orders changes so that those of one action stand together, without altering what the table ends as. */
final class ChangePlanner {
    private ChangePlanner() {}

    /** For a table whose rows do not affect each other: wave n holds the nth change of each key, so no key twice. */
    static List<Group> inWaves(List<Change> changes, Function<Change, ?> key) {
        Map<Object, Integer> seen = HashMap.newHashMap(changes.size());
        List<Map<Action, List<Change>>> waves = new ArrayList<>();
        for (Change change : changes) {
            int wave = seen.merge(key.apply(change), 1, Integer::sum) - 1;
            if (wave == waves.size()) {
                waves.add(new EnumMap<>(Action.class));
            }
            waves.get(wave)
                    .computeIfAbsent(change.action(), action -> new ArrayList<>())
                    .add(change);
        }
        List<Group> groups = new ArrayList<>();
        for (int wave = 0; wave < waves.size(); wave++) {
            // The first wave stays whole, so that its rows are added in their order.
            Set<Object> again = wave == 0 || wave == waves.size() - 1 ? Set.of() : updated(waves.get(wave + 1), key);
            for (List<Change> alike : waves.get(wave).values()) {
                if (again.isEmpty() || !alike.getFirst().action().updates()) {
                    groups.add(new Group(alike));
                } else {
                    alike.stream()
                            .collect(groupingBy(change -> again.contains(key.apply(change))))
                            .forEach((overwritten, some) -> groups.add(new Group(some, overwritten)));
                }
            }
        }
        return groups;
    }

    private static Set<Object> updated(Map<Action, List<Change>> wave, Function<Change, ?> key) {
        return wave.values().stream()
                .flatMap(List::stream)
                .filter(change -> change.action().updates())
                .map(key)
                .collect(toSet());
    }

    /**
     * The order stays, cut into stretches that have no key twice and are either all deletes or have none. Unless keys
     * are exact, plain updates stand apart too, as one could match a row that is added early under another spelling.
     */
    static List<Group> inStretches(List<Change> changes, Function<Change, ?> key, boolean exactKeys) {
        Set<Action> apart = exactKeys ? Set.of(Action.DELETE) : Set.of(Action.DELETE, Action.UPDATE);
        Function<Change, Action> kind = change -> apart.contains(change.action()) ? change.action() : Action.UPSERT;
        List<List<Change>> stretches = new ArrayList<>();
        Set<Object> seen = new HashSet<>();
        for (Change change : changes) {
            Object own = key.apply(change);
            if (stretches.isEmpty()
                    || kind.apply(stretches.getLast().getFirst()) != kind.apply(change)
                    || !seen.add(own)) {
                stretches.add(new ArrayList<>());
                seen = new HashSet<>(List.of(own));
            }
            stretches.getLast().add(change);
        }
        return stretches.stream().map(Group::new).toList();
    }

    /** For any table: the order stays, and only neighbours are grouped. */
    static List<List<Change>> inOrder(List<Change> changes) {
        List<List<Change>> groups = new ArrayList<>();
        for (Change change : changes) {
            if (groups.isEmpty() || groups.getLast().getFirst().action() != change.action()) {
                groups.add(new ArrayList<>());
            }
            groups.getLast().add(change);
        }
        return groups;
    }
}
