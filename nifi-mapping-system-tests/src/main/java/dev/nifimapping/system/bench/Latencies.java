package dev.nifimapping.system.bench;

import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.server.Wait;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Times one contender's polls of a large table, while its source runs on a schedule. Each round adds a figure. */
final class Latencies {
    private static final Duration PERIOD = Duration.ofMillis(10);
    private static final Duration IDLE = Duration.ofSeconds(2);

    /** A request to NiFi would take a core from the work that is timed, so none is made for this long. */
    private static final Duration UNDISTURBED = Duration.ofMillis(150);

    private static final int WARMING_CHANGES = 100;
    private static final int TIMED_CHANGES = 11;

    final List<Double> ofChanges = new ArrayList<>();
    final List<Double> ofIdlePolls = new ArrayList<>();

    private final Database database;
    private final int rows;
    private int added;

    Latencies(Database database, int rows) {
        this.database = database;
        this.rows = rows;
    }

    void measure(ProcessGroup root, Function<ProcessGroup, List<Stage>> flow) throws SQLException {
        database.execute("TRUNCATE tgt", "DELETE FROM src WHERE id < 0", "VACUUM src");
        try (Trial trial = new Trial(root, flow);
                Connection connection = database.connect();
                Statement writer = connection.createStatement()) {
            trial.seconds();
            Processor source = trial.source();
            source.stop();
            source.yieldFor(Duration.ZERO);
            source.scheduleEvery(PERIOD);
            source.start();
            for (int change = 0; change < WARMING_CHANGES; change++) {
                addTenRows(writer);
                Uninterruptibles.sleepUninterruptibly(PERIOD.multipliedBy(2));
            }
            awaitAllRows();
            ofIdlePolls.add(secondsOfAnIdlePoll(source));
            trial.lastStage().outputs().forEach(Queue::drop);
            List<Double> seconds = new ArrayList<>();
            for (int change = 0; change < TIMED_CHANGES; change++) {
                seconds.add(secondsOfAChange(writer, trial.lastStage()));
            }
            ofChanges.add(Quantiles.median().compute(seconds));
            awaitAllRows();
        }
    }

    private static double secondsOfAnIdlePoll(Processor source) {
        Uninterruptibles.sleepUninterruptibly(UNDISTURBED);
        Processor.Tasks before = source.tasks();
        Uninterruptibles.sleepUninterruptibly(IDLE);
        Processor.Tasks after = source.tasks();
        return (after.nanos() - before.nanos()) / 1e9 / (after.count() - before.count());
    }

    private double secondsOfAChange(Statement writer, Stage last) throws SQLException {
        int before = last.delivered();
        addTenRows(writer);
        long committed = System.nanoTime();
        Uninterruptibles.sleepUninterruptibly(UNDISTURBED);
        Wait.until("the new rows", () -> last.delivered() > before, () -> "");
        return (last.end() - committed) / 1e9;
    }

    private void addTenRows(Statement writer) throws SQLException {
        writer.execute(
                "INSERT INTO src (id, updated_at) SELECT -n, TIMESTAMP '2024-01-01' + (%s + n) * INTERVAL '1 s' FROM generate_series(%s, %s) n"
                        .formatted(rows, added + 1, added + 10));
        added += 10;
    }

    private void awaitAllRows() {
        Wait.until(
                "the target to have all rows",
                () -> database.rows("SELECT count(*) FROM tgt").equals(database.rows("SELECT count(*) FROM src")),
                () -> "");
    }
}
