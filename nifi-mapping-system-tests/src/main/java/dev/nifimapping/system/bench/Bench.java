package dev.nifimapping.system.bench;

import com.google.common.collect.Iterables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.DatabaseServer;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.nifi.NiFi;
import dev.nifimapping.system.nifi.NiFiOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times the bundle and stock NiFi in turns, after a warm-up, and prints the medians. Takes a suite and its rows. */
public final class Bench implements AutoCloseable {
    static final int ROUNDS = 3;

    private final Map<Engine, DatabaseServer> servers = new EnumMap<>(Engine.class);
    private final ProcessGroup root;
    private int databases;

    private Bench(ProcessGroup root) {
        this.root = root;
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        String suite = arguments[0];
        int rows = Integer.parseInt(arguments[1]);
        // In UTC, stock NiFi's timestamps meet no daylight saving, so its table can be checked too.
        NiFiOptions options = NiFiOptions.defaults().withZone(ZoneOffset.UTC);
        try (NiFi nifi = NiFi.launch(suite.equals("large") ? options.withHeap("512m") : options);
                Bench bench = new Bench(nifi.root())) {
            switch (suite) {
                case "wide" -> bench.wide(rows);
                case "polls" -> bench.polls(rows);
                case "large" -> bench.large(rows, nifi.pid());
                default -> Goals.run(bench.root, bench.database(Engine.POSTGRESQL), rows);
            }
        }
    }

    private void wide(int rows) {
        Report.heading("Source to target, " + rows + " rows", "");
        Iterables.concat(Jobs.wide(rows), TableJobs.all(rows), StepJobs.all(rows))
                .forEach(job -> job.compare(root, database(job.orders().engine())));
    }

    private void polls(int rows) throws SQLException {
        Report.heading("Small runs", "");
        Polls.onALargeTable(root, database(Engine.POSTGRESQL), rows);
        Database manyTables = database(Engine.POSTGRESQL);
        Polls.onManyTables(root, manyTables);
        Polls.beforeTheSource(root, manyTables);
    }

    private void large(int mostRows, long pid) throws IOException {
        for (int rows : List.of(mostRows / 10, mostRows)) {
            System.out.printf("%n%s rows, 512 MB heap%n", rows);
            Database database = database(Engine.POSTGRESQL);
            List<Job> jobs = Jobs.large(rows);
            jobs.getFirst().orders().create(database);
            for (Job job : jobs) {
                LiveHeap run = LiveHeap.during(() -> job.timeBundle(root, database), pid);
                System.out.printf(
                        Locale.ROOT, "%-44s %7.1f s %5d MB live%n", job.label(), run.seconds(), run.megabytes());
            }
        }
    }

    private Database database(Engine engine) {
        return servers.computeIfAbsent(engine, Engine::start).createDatabase("bench_" + ++databases);
    }

    @Override
    public void close() {
        servers.values().forEach(DatabaseServer::close);
    }
}
