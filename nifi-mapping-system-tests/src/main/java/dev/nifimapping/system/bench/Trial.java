package dev.nifimapping.system.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.server.Wait;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** One flow in a group of its own, ready to be timed. */
final class Trial implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(6);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final ProcessGroup group;
    private final List<Stage> stages;

    Trial(ProcessGroup root, Function<ProcessGroup, List<Stage>> builder) {
        group = root.addGroup("bench");
        stages = builder.apply(group);
        group.enableServices();
        stages.forEach(stage -> stage.processors().forEach(Processor::requireValid));
    }

    double secondsOfStage(int index) {
        return time(stages.subList(index, index + 1));
    }

    double taskSecondsOfStage(int index) {
        return stages.get(index).processors().stream()
                        .mapToLong(step -> step.tasks().nanos())
                        .sum()
                / 1e9;
    }

    double seconds() {
        return time(stages);
    }

    Stage lastStage() {
        return stages.getLast();
    }

    Processor source() {
        return stages.getFirst().processors().getFirst();
    }

    /** The clock starts with the first processor, once those that only wait for it are running. */
    private double time(List<Stage> timed) {
        List<Processor> downstreamFirst = timed.reversed().stream()
                .flatMap(stage -> stage.processors().stream())
                .toList();
        downstreamFirst.subList(0, downstreamFirst.size() - 1).forEach(Processor::start);
        downstreamFirst.getLast().start();
        long start = System.nanoTime();
        Stage last = timed.getLast();
        if (last.flowFiles() > Queue.MOST_LISTED) {
            return secondsUntil(start, last::isDone);
        }
        // Asking often would take a quarter of NiFi's time, so the end is read from the FlowFiles afterwards.
        secondsUntil(start, () -> {
            Uninterruptibles.sleepUninterruptibly(PAUSE);
            return last.isDone();
        });
        return (last.end() - start) / 1e9;
    }

    private double secondsUntil(long start, BooleanSupplier done) {
        Wait.until("the timed work", LIMIT, done, () -> "Bulletins: " + group.bulletins());
        return (System.nanoTime() - start) / 1e9;
    }

    @Override
    public void close() {
        group.remove();
    }
}
