package dev.nifimapping.run;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.variable.Declaration;
import dev.nifimapping.variable.Declarations;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an operator does to a mapping. A change holds at once, and a run that is open cannot undo it. Each method returns
 * what it did, in words, or throws an {@link IllegalArgumentException}.
 */
public final class SavedValues {
    /** Stands for the watermark of the mapping's one source that has no Watermark Variable. */
    public static final String WATERMARK = "WATERMARK";

    private static final int FORMAT = 1;

    /** Variables and positions, by instance. */
    private record Export(int format, Map<String, Map<String, String>> instances) {
        Export {
            requireNonNull(instances, "it has no instances");
        }
    }

    private final Instances instances;
    private final Declarations declarations;
    private final Roster roster;
    private final InstantSource clock;

    SavedValues(Instances instances, Declarations declarations, Roster roster, InstantSource clock) {
        this.instances = instances;
        this.declarations = declarations;
        this.roster = roster;
        this.clock = clock;
    }

    public List<String> set(String instance, Map<String, String> values) {
        return change(instance, state -> {
            Map<String, @Nullable String> named = new TreeMap<>();
            values.forEach((name, text) -> named.put(variable(name, state), text));
            return named;
        });
    }

    /** Forgets the named variables, or all if none is named. */
    public List<String> reset(String instance, List<String> names) {
        return change(instance, state -> {
            Map<String, @Nullable String> none = new TreeMap<>();
            if (names.isEmpty()) {
                Stream.concat(state.saved().variables().keySet().stream(), state.saved().positions().keySet().stream())
                        .forEach(key -> none.put(Watermarks.variableOf(key), null));
            }
            if (names.isEmpty() && state.open().isPresent()) {
                // The open run may be the first to save them.
                declarations.all().stream()
                        .filter(Declaration::isVariable)
                        .forEach(each -> none.put(each.name(), null));
                ownWatermarks().forEach(name -> none.put(name, null));
            }
            names.forEach(name -> none.put(variable(name, state), null));
            none.keySet().forEach(name -> state.saved().remove(Watermarks.positionOf(name)));
            return none;
        });
    }

    /** Gives the named variables, or all, the values that a recent run found. */
    public List<String> rewind(String instance, List<String> names, OptionalLong run) {
        return change(instance, state -> {
            Map<String, @Nullable String> earlier = state.recent().before(run);
            if (!names.isEmpty()) {
                earlier.keySet()
                        .retainAll(names.stream()
                                .map(name -> variable(name, state))
                                .toList());
            }
            return earlier;
        });
    }

    public List<String> abort(String instance, String reason) {
        return instances.compute(instance, state -> {
            OpenRun open =
                    state.open().orElseThrow(() -> new IllegalArgumentException("No run is open" + of(instance)));
            new RunEnding(state, open, clock.instant()).fail(reason);
            return List.of("Aborted " + open.run());
        });
    }

    /** The saved values of every instance, as JSON. */
    public String export() {
        Map<String, Map<String, String>> all = new TreeMap<>();
        instances.all().forEach((instance, state) -> {
            Map<String, String> entries = state.saved().variables();
            entries.putAll(state.saved().positions());
            all.put(instance, entries);
        });
        return Json.write(new Export(FORMAT, all));
    }

    /** Takes over what {@link #export} gave. Nothing changes unless all of it suits this mapping. */
    public List<String> restore(String json) {
        Export export = read(json.replace("\uFEFF", ""));
        checkArgument(
                export.format == FORMAT,
                "The saved values have format %s, and this release reads format %s",
                export.format,
                FORMAT);
        Map<String, Map<String, String>> renamed = new TreeMap<>();
        export.instances.forEach((instance, entries) -> renamed.put(instance, renamed(entries)));
        List<String> done = new ArrayList<>();
        renamed.forEach((instance, entries) -> done.addAll(change(instance, state -> {
            Map<String, @Nullable String> variables = new TreeMap<>(Maps.filterKeys(entries, Watermarks::isVariable));
            Maps.filterKeys(entries, Watermarks::isPosition).forEach(state.saved()::put);
            return variables;
        })));
        return done;
    }

    private static Export read(String json) {
        try {
            return Json.read(json, Export.class);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The text is not an export of saved values: " + e.getMessage(), e);
        }
    }

    /** A source has a new id in an imported flow. */
    private Map<String, String> renamed(Map<String, String> entries) {
        Map<String, String> renamed = new TreeMap<>();
        entries.forEach((key, text) -> {
            String old = Watermarks.variableOf(key);
            String name = Watermarks.isOwn(old) ? sameOrOnlySource(old) : declared(old);
            if (key.equals(old) && !Watermarks.isOwn(old)) {
                requireFit(declarations.require(name), text);
            }
            checkArgument(
                    renamed.put(Watermarks.isPosition(key) ? Watermarks.positionOf(name) : name, text) == null,
                    "Several sources kept watermarks of their own, which cannot be told apart here. Give each a Watermark Variable");
        });
        return renamed;
    }

    private List<String> change(String instance, Function<InstanceState, Map<String, @Nullable String>> changes) {
        return instances.compute(instance, state -> {
            state.checkpoints().overrule();
            List<String> done = new ArrayList<>();
            changes.apply(state).forEach((name, text) -> {
                done.add(name + of(instance) + " was "
                        + state.saved().saved(name).orElse("not saved") + " and is now "
                        + requireNonNullElse(text, "not saved"));
                state.saved().overrule(name, text, clock.instant(), state.open().isPresent());
            });
            return done;
        });
    }

    private String variable(String name, InstanceState state) {
        if (!Ascii.equalsIgnoreCase(name, WATERMARK)) {
            return declared(name);
        }
        List<String> own = state.saved().positions().keySet().stream()
                .map(Watermarks::variableOf)
                .filter(Watermarks::isOwn)
                .toList();
        checkArgument(
                !own.isEmpty() || state.saved().positions().isEmpty(),
                "The source has a Watermark Variable; write its name in place of %s",
                WATERMARK);
        return sameOrOnlySource(own.size() == 1 ? own.getFirst() : "");
    }

    private List<String> ownWatermarks() {
        return roster.steps().stream()
                .filter(step -> step.role() == Step.Role.SOURCE)
                .map(step -> Watermarks.ownVariable(step.id()))
                .toList();
    }

    private String sameOrOnlySource(String ownVariable) {
        List<String> sources = ownWatermarks();
        if (sources.contains(ownVariable)) {
            return ownVariable;
        }
        checkArgument(
                sources.size() == 1,
                "The mapping has %s valid sources, so it is not clear whose watermark is meant. Give each a Watermark Variable",
                sources.size());
        return sources.getFirst();
    }

    private static void requireFit(Declaration declared, String text) {
        try {
            declared.type().fit(text);
        } catch (ValueException e) {
            throw new IllegalArgumentException(declared + " cannot be '" + text + "', as " + e.getMessage(), e);
        }
    }

    private String declared(String name) {
        Declaration declared = declarations.require(name);
        checkArgument(declared.isVariable(), "%s is a parameter, which is never saved", declared);
        return declared.name();
    }

    private static String of(String instance) {
        return instance.isEmpty() ? "" : " for the instance " + instance;
    }
}
