package dev.nifimapping.system.bench;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Small work, where what a run costs by itself shows. */
final class Polls {

    private static final int TABLES = 200;

    private Polls() {}

    static void onALargeTable(ProcessGroup root, Database database, int rows) throws SQLException {
        Orders orders = new Orders(Engine.POSTGRESQL, rows);
        orders.create(database);
        Latencies ours = new Latencies(database, rows);
        Latencies theirs = new Latencies(database, rows);
        for (int round = 0; round <= Bench.ROUNDS; round++) {
            ours.measure(
                    root,
                    group -> new BundleParts(group, database, orders.batches())
                            .extract()
                            .load(Map.of()));
            theirs.measure(
                    root, group -> new StockParts(group, database, orders.batches(), Format.AVRO).copy("INSERT"));
        }
        report("10 new rows, from their commit to the end", theirs.ofChanges, ours.ofChanges);
        report("idle poll", theirs.ofIdlePolls, ours.ofIdlePolls);
    }

    private static void report(String label, List<Double> theirs, List<Double> ours) {
        Report.line(label, OptionalDouble.of(Job.median(theirs)), Job.median(ours), OptionalDouble.empty());
    }

    static void onManyTables(ProcessGroup root, Database database) {
        database.execute("CREATE SCHEMA copies");
        for (int table = 0; table < TABLES; table++) {
            database.execute(
                    "CREATE TABLE t%s AS SELECT n AS id, md5(n::text) AS note FROM generate_series(1, 100) n"
                            .formatted(table),
                    "CREATE TABLE copies.t%1$s (LIKE t%1$s, PRIMARY KEY (id))".formatted(table));
        }
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int round = 0; round <= Bench.ROUNDS; round++) {
            ours.add(copyAll(
                    root,
                    database,
                    group -> new BundleParts(group, database, TABLES)
                            .afterListingTables()
                            .then(
                                    "IncrementalExtract",
                                    Map.of(
                                            "Table Name",
                                            "&db.table.name",
                                            "Cursor Column",
                                            "id",
                                            "Instance Name",
                                            "${db.table.name}"))
                            .then("DataDrivenTarget", Map.of("Schema Name", "copies", "Table Name", "&db.table.name"))
                            .completing(TABLES)));
            theirs.add(copyAll(
                    root, database, group -> new StockParts(group, database, TABLES, Format.AVRO).copyListedTables()));
        }
        report(TABLES + " tables of 100 rows", theirs, ours);
    }

    /** It copies the tables that {@link #onManyTables} made. Stock NiFi has no runs, so there is no peer. */
    static void beforeTheSource(ProcessGroup root, Database database) {
        ListMultimap<String, Double> seconds = LinkedListMultimap.create();
        for (int round = 0; round <= Bench.ROUNDS; round++) {
            try (Trial trial = new Trial(
                    root,
                    group -> new BundleParts(group, database, TABLES)
                            .afterListingTables()
                            .then("SetVariables", Map.of("Assignments", "SET &table = LOWER(RTRIM(&db.table.name))"))
                            .then("StartRun", Map.of("Instance Name", "${table}"))
                            .then("ParameterizedSourceQualifier", Map.of("Table Name", "&table"))
                            .then("DataDrivenTarget", Map.of("Schema Name", "copies", "Table Name", "&table"))
                            .completing(TABLES))) {
                trial.seconds();
                seconds.put("SetVariables", trial.taskSecondsOfStage(1) / TABLES);
                seconds.put("StartRun", trial.taskSecondsOfStage(2) / TABLES);
                requireCopiesAndEmptyThem(database);
            }
        }
        for (String step : seconds.keySet()) {
            Report.line(
                    step + ", for each table",
                    OptionalDouble.empty(),
                    Job.median(seconds.get(step)),
                    OptionalDouble.empty());
        }
    }

    private static double copyAll(ProcessGroup root, Database database, Function<ProcessGroup, List<Stage>> flow) {
        try (Trial trial = new Trial(root, flow)) {
            double seconds = trial.seconds();
            requireCopiesAndEmptyThem(database);
            return seconds;
        }
    }

    private static void requireCopiesAndEmptyThem(Database database) {
        List<String> copies =
                IntStream.range(0, TABLES).mapToObj(table -> "copies.t" + table).toList();
        checkState(
                database.rows("SELECT count(*) FROM (TABLE " + String.join(" UNION ALL TABLE ", copies) + ") copied")
                        .equals(List.of(Integer.toString(TABLES * 100))),
                "Not all tables were copied");
        database.execute("TRUNCATE " + String.join(", ", copies));
    }
}
