package dev.nifimapping.system.mock;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.UpdateStrategy;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.util.MockFlowFile;

/** The smallest flow, from the table src to the table tgt. Until a test says otherwise, every row is an insert. */
public final class Load {
    public static final String IDS = "SELECT id FROM tgt ORDER BY id";
    public static final String COUNTS = "SELECT count(*), count(DISTINCT id) FROM tgt";
    private static final Map<String, String> BY_TS = Map.of("Table Name", "src", "Cursor Column", "ts");

    public final MockMapping mapping;
    public final MockStep source;
    public final MockStep strategy;
    public final MockStep target;
    public final Ending ending;
    public final List<MockFlowFile> rejected;

    private Load(
            Database database, Map<String, String> declarations, Processor reader, Map<String, String> properties) {
        this(new MockMapping(database, declarations), reader, properties, source -> source);
    }

    private Load(
            MockMapping mapping, Processor reader, Map<String, String> properties, UnaryOperator<MockStep> between) {
        this.mapping = mapping;
        source = mapping.add(reader, properties);
        strategy = mapping.add(new UpdateStrategy(), Map.of("Update Strategy Expression", "DD_INSERT"));
        target = mapping.add(new DataDrivenTarget(), Map.of("Table Name", "tgt"));
        ending = new Ending(mapping, Map.of());
        between.apply(source)
                .connect("success", strategy)
                .connect("success", target)
                .connect("success", ending.step());
        rejected = target.sink("rejected");
    }

    public static Load incremental(Database database, Map<String, String> declarations) {
        return new Load(database, declarations, new IncrementalExtract(), BY_TS);
    }

    /** With a transformation after the source. */
    public static Load incremental(Database database, Processor step, Map<String, String> properties) {
        MockMapping mapping = new MockMapping(database, Map.of());
        return new Load(
                mapping,
                new IncrementalExtract(),
                BY_TS,
                source -> source.connect("success", mapping.add(step, properties)));
    }

    public static Load table(Database database) {
        return new Load(database, Map.of(), new ParameterizedSourceQualifier(), Map.of("Table Name", "src"));
    }

    public static Load incremental(Database database) {
        return incremental(database, Map.of());
    }

    public static Load query(Database database, Map<String, String> declarations, String sql) {
        return new Load(database, declarations, new ParameterizedSourceQualifier(), Map.of("SQL Query", sql));
    }

    public static Load query(Database database, String sql) {
        return query(database, Map.of(), sql);
    }

    /** Creates src and tgt alike. DATETIME stands for the engine's timestamp without a zone. */
    public static void createTables(Database database, String columns) {
        String typed = database.engine() == Engine.MARIADB ? columns : columns.replace("DATETIME", "TIMESTAMP");
        database.execute("CREATE TABLE src (" + typed + ")", "CREATE TABLE tgt (" + typed + ")");
    }

    /** Inserts the rows that a list of expressions gives for n from first to last. */
    public static String series(String table, int first, int last, IntFunction<String> values) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(n -> "(" + values.apply(n) + ")")
                .collect(Collectors.joining(",", "INSERT INTO " + table + " VALUES ", ""));
    }

    public Load flagging(String expression) {
        strategy.set(Map.of("Update Strategy Expression", expression));
        return this;
    }

    /** Sends a FlowFile with these attributes to a step, and lets the others follow. */
    public Ending trigger(MockStep first, Map<String, String> attributes) {
        first.enqueue(new byte[0], attributes);
        mapping.drain();
        return ending;
    }

    /** Loads the batches before the row that meets the condition, and fails the run there. */
    public void failAt(String condition, String flag) {
        flagging("IIF(" + condition + ", ABORT('halt'), " + flag + ")").source.trigger();
        while (strategy.trigger() && target.trigger()) {}
        mapping.drain();
        ending.failed();
        flagging(flag);
    }

    public Ending run() {
        mapping.run(source);
        return ending;
    }

    /** Reads from the pool's database, and loads into another. */
    public Ending runInto(Database other) {
        target.setStopped(true);
        run();
        mapping.pool().use(other);
        target.setStopped(false);
        mapping.drain();
        return ending;
    }
}
