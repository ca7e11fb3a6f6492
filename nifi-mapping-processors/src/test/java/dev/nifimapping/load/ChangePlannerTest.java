package dev.nifimapping.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangePlannerTest {
    private static final Map<Character, Action> ACTIONS =
            Map.of('i', Action.INSERT, 'u', Action.UPDATE, 'p', Action.UPSERT, 'd', Action.DELETE);

    /** Each change is an action's letter and a key. */
    private static List<Long> overwritten(String... written) {
        List<Change> changes = new ArrayList<>();
        for (String change : written) {
            changes.add(new Change(changes.size() + 1, ACTIONS.get(change.charAt(0)), Row.of(change.substring(1))));
        }
        return ChangePlanner.inWaves(changes, change -> change.values().get(0)).stream()
                .filter(Group::overwritten)
                .flatMap(group -> group.changes().stream())
                .map(Change::position)
                .toList();
    }

    @Test
    void onlyAnUpdateBetweenOtherChangesOfItsKeyIsOverwritten() {
        assertThat(overwritten("p1", "p2", "p1", "p2", "u1", "p1")).containsExactly(3L, 5L);
    }

    @Test
    void anInsertOrADeleteNeitherOverwritesNorIsOverwritten() {
        assertThat(overwritten("u1", "u1", "d1", "i1", "u1", "i1")).isEmpty();
    }
}
