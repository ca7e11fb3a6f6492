package dev.nifimapping.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.FlowFile;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Copies numbered rows in batches of ten to a table with no key, where a lost, repeated or overtaken row shows. The test
 * connects the source to the target.
 */
final class LogFlow {
    static final int ROWS = 50;
    static final Map<String, String> SHORT_TIMEOUT = Map.of("Run Timeout", "5 sec");

    final ProcessGroup group;
    final RealFlow flow;
    final Processor source;
    final Processor complete;
    final Processor target;
    final Queue succeeded;
    final Queue failed;

    private final Database database;
    private final String table;
    private int rows;

    LogFlow(ProcessGroup group, Database database) {
        this(group, database, "tgt", Map.of());
    }

    LogFlow(ProcessGroup group, Database database, String table, Map<String, String> serviceProperties) {
        this.group = group;
        this.database = database;
        this.table = table;
        database.execute("CREATE TABLE " + table + "_source (id INT PRIMARY KEY)");
        addRows();

        Map<String, String> service = new HashMap<>(serviceProperties);
        service.put("$$Last", "variable integer");
        flow = new RealFlow(group, database, service);
        source = flow.step(
                "IncrementalExtract",
                Map.of(
                        "Table Name", table + "_source",
                        "Cursor Column", "id",
                        "Watermark Variable", "$$Last",
                        "Rows Per Batch", "10"));
        source.scheduleEvery(Duration.ofMillis(300));
        complete = flow.step("CompleteRun", Map.of());
        succeeded = complete.sink("success");
        failed = complete.sink("failure");
        target = addTarget(table);
    }

    Processor addTarget(String name) {
        database.execute("CREATE TABLE " + name + " (id INT, arrival "
                + (database.engine() == Engine.MARIADB ? "INT AUTO_INCREMENT, KEY (arrival))" : "SERIAL)"));
        Processor added = flow.step("DataDrivenTarget", Map.of("Table Name", name));
        added.yieldFor(Duration.ofMillis(100));
        added.autoTerminate("rejected", "failure");
        added.connect("success", complete);
        return added;
    }

    /** A transformation that changes nothing. */
    Processor addStrategy() {
        Processor strategy = flow.step("UpdateStrategy", Map.of("Update Strategy Expression", "DD_INSERT"));
        strategy.autoTerminate("rejected", "failure");
        return strategy;
    }

    /** Connects the source straight to the target, and starts the flow. */
    void start() {
        source.connect("success", target);
        group.start();
    }

    void addRows() {
        database.execute("INSERT INTO " + table + "_source VALUES "
                + IntStream.rangeClosed(rows + 1, rows + ROWS)
                        .mapToObj(id -> "(" + id + ")")
                        .collect(Collectors.joining(", ")));
        rows += ROWS;
    }

    /** Stands for a stock writer that no run knows of, and gives the number of rows that it has got. */
    IntSupplier addUnlistedWriter() {
        Queue written = source.sink("success");
        return () -> written.list().stream()
                .mapToInt(batch -> Integer.parseInt(batch.attribute("record.count")))
                .sum();
    }

    Map<String, String> state() {
        return flow.mapping.state();
    }

    int summaries() {
        return succeeded.size() + failed.size();
    }

    String firstFailure() {
        FlowFile summary = failed.await(1).getFirst();
        return summary.attribute("mapping.reason");
    }

    void awaitBulletin(String text) {
        group.await(
                "a bulletin with: " + text, () -> group.bulletins().toString().contains(text));
    }

    List<String> loaded(String name) {
        return database.rows("SELECT id FROM " + name + " ORDER BY arrival");
    }

    /** Waits for the watermark to reach the last row. By then each row must have been loaded, once and in order. */
    void assertLoadedExactly() {
        awaitWatermark();
        assertHasEachRowOnce(table);
    }

    void awaitWatermark() {
        group.await("the watermark", () -> Integer.toString(rows).equals(state().get("$$Last")));
    }

    void assertHasEachRowOnce(String name) {
        assertThat(loaded(name))
                .isEqualTo(IntStream.rangeClosed(1, rows)
                        .mapToObj(Integer::toString)
                        .toList());
    }
}
