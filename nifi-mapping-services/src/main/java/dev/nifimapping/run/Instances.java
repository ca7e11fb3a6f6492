package dev.nifimapping.run;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads and changes the state of a mapping's instances, by compare-and-set. */
final class Instances {
    private static final int ATTEMPTS = 100;

    private final StateStore store;

    /** With hundreds of instances, sorting out their entries at every read would be most of a small run's work. */
    private volatile Parsed lastRead = new Parsed(Map.of(), MappingState.parse(Map.of()));

    private volatile MappingState lastWritten = lastRead.state;

    private record Parsed(Map<String, String> source, MappingState state) {}

    Instances(StateStore store) {
        this.store = store;
    }

    Map<String, InstanceState> all() {
        return Maps.transformValues(read().instances(), InstanceState::new);
    }

    InstanceState get(String instance) {
        return new InstanceState(read().of(instance));
    }

    /** A copy that can be changed, to no effect. */
    InstanceState copy(String instance) {
        return new InstanceState(new HashMap<>(read().of(instance)));
    }

    private MappingState read() {
        return parse(store.read().entries());
    }

    @SuppressWarnings("ReferenceEquality") // A node on its own is given the same map until the state changes.
    private MappingState parse(Map<String, String> entries) {
        Parsed last = lastRead;
        if (last.source != entries) {
            MappingState state = Stream.of(lastWritten, last.state)
                    .filter(known -> known.entries().equals(entries))
                    .findFirst()
                    .orElseGet(() -> MappingState.parse(entries));
            last = new Parsed(entries, state);
            lastRead = last;
        }
        return last.state;
    }

    /** Applies a change to the latest state. The change runs again if another node wrote in between. */
    synchronized <T> T compute(String instance, Function<InstanceState, T> change) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            StateStore.Snapshot snapshot = store.read();
            MappingState before = parse(snapshot.entries());
            Map<String, String> own = new HashMap<>(before.of(instance));
            T result = change.apply(new InstanceState(own));
            if (own.equals(before.of(instance))) {
                return result;
            }
            lastWritten = before.with(instance, own);
            if (snapshot.replace(lastWritten.entries())) {
                return result;
            }
        }
        throw new StateException("Other nodes kept changing the mapping's state");
    }

    /** Applies a change to every open run, and returns them as they were. It reads the state again only to write. */
    List<OpenRun> forEachOpen(BiConsumer<InstanceState, OpenRun> change) {
        List<OpenRun> seen = new ArrayList<>();
        for (Map<String, String> own : read().instances().values()) {
            new InstanceState(own).open().ifPresent(open -> {
                seen.add(open);
                Map<String, String> tried = new HashMap<>(own);
                change.accept(new InstanceState(tried), open);
                if (!tried.equals(own)) {
                    ifOpen(open.run().id(), change);
                }
            });
        }
        return seen;
    }

    void ifOpen(RunId id, BiConsumer<InstanceState, OpenRun> change) {
        update(id.instance(), state -> state.open(id).ifPresent(open -> change.accept(state, open)));
    }

    void update(String instance, Consumer<InstanceState> change) {
        compute(instance, state -> {
            change.accept(state);
            return state;
        });
    }
}
