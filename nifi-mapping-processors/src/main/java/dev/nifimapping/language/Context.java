package dev.nifimapping.language;

import static java.util.Objects.requireNonNullElse;

import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.variable.CurrentValues;
import dev.nifimapping.variable.Declaration;
import java.time.Clock;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What expressions see besides the row, for one batch on one thread. Several expressions may share it. */
public final class Context {
    private final CurrentValues values;
    private final ZonedDateTime runStart;
    private final Budget budget = new Budget();
    private final IdentityHashMap<Object, Object> resolved = new IdentityHashMap<>();
    private Clock clock = Clock.system(ZoneId.systemDefault());
    private Function<String, @Nullable String> builtIns = name -> null;
    private Function<String, @Nullable String> references = name -> null;
    private RunningState runningState = new RunningState();
    private RowOperation operation = RowOperation.INSERT;

    /** The run's start is SESSSTARTTIME, to the microsecond. SYSDATE is read in the JVM's zone. */
    public Context(CurrentValues values, ZonedDateTime runStart) {
        this.values = values;
        this.runStart = runStart.truncatedTo(ChronoUnit.MICROS);
    }

    /** Gives built-in variables by name, such as {@code $PMMappingName}, in any letter case. Others are empty. */
    public Context withBuiltIns(Map<String, String> byName) {
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(byName);
        builtIns = anyCase::get;
        return this;
    }

    /** Resolves {@code &name} and {@code &&name}, which are passed as written, with their ampersands. */
    public Context withReferences(Function<String, @Nullable String> resolver) {
        references = resolver;
        return this;
    }

    public Context withRunningState(RunningState state) {
        runningState = state;
        return this;
    }

    public Context withClock(Clock replacement) {
        clock = replacement;
        return this;
    }

    /** Sets the flag of the row about to be evaluated, which variable and aggregate functions obey. */
    public void setOperation(RowOperation flag) {
        operation = flag;
    }

    public RowOperation operation() {
        return operation;
    }

    public ZonedDateTime runStart() {
        return runStart;
    }

    public ZonedDateTime now() {
        return ZonedDateTime.now(clock);
    }

    public CurrentValues.Variable variable(Declaration declaration) {
        return once(declaration, (key, context) -> context.values.variable(key));
    }

    public String builtIn(String name) {
        return once(name, (key, context) -> requireNonNullElse(context.builtIns.apply(key), ""));
    }

    public Function<Row, @Nullable Object> lookup(Lookup lookup) {
        return once(lookup, Lookup::open);
    }

    public @Nullable String reference(String written) {
        return references.apply(written);
    }

    public RunningState runningState() {
        return runningState;
    }

    public Budget budget() {
        return budget;
    }

    /** Keeps names from being searched for on every row. */
    @SuppressWarnings("unchecked") // Each class of key has one resolver.
    private <K, V> V once(K key, BiFunction<K, Context, V> resolver) {
        Object value = resolved.get(key);
        if (value == null) {
            value = resolver.apply(key, this);
            resolved.put(key, value);
        }
        return (V) value;
    }
}
