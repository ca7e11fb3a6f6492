package dev.nifimapping.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each node keeps the state as it last saw it. */
class InstancesTest {
    private final MemoryStore store = new MemoryStore();
    private final Instances here = new Instances(store);
    private final Instances there = new Instances(store);

    private static void save(Instances node, String instance, String value) {
        node.update(instance, state -> state.saved().put("$$V", value));
    }

    @Test
    void aNodeSeesWhatAnotherWroteOrCleared() {
        save(here, "a", "1");
        assertThat(there.get("a").saved().saved("$$V")).contains("1");
        save(there, "a", "2");
        assertThat(here.get("a").saved().saved("$$V")).contains("2");

        store.entries = Map.of();
        assertThat(here.all()).isEmpty();
    }

    @Test
    void aWriteThatLostIsNotTakenForTheState() {
        store.rival = () -> save(there, "b", "theirs");
        here.update("a", state -> {
            if (store.entries.isEmpty()) {
                state.saved().put("$$V", "ours");
            }
        });

        assertThat(here.all()).containsOnlyKeys("b");
    }

    @Test
    void aChangedStateIsAsIfItHadBeenRead() {
        MappingState state = MappingState.parse(Map.of());
        for (Map<String, String> own :
                List.of(Map.of("k", "é", "l", ""), Map.of("k", "longer"), Map.<String, String>of())) {
            for (String instance : List.of("", "a", "a] b")) {
                state = state.with(instance, own);
                assertThat(state).isEqualTo(MappingState.parse(state.entries()));
            }
        }
    }
}
