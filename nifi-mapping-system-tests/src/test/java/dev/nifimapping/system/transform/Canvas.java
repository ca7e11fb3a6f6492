package dev.nifimapping.system.transform;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Service;
import java.time.Duration;
import java.util.Map;

/** One mapping in a real NiFi. Nothing is connected to rejected, so a row in error fails its run. */
final class Canvas {
    final Service mapping;

    private final ProcessGroup group;
    private final RealFlow flow;

    Canvas(ProcessGroup group, Database database, Map<String, String> declarations) {
        this.group = group;
        this.flow = new RealFlow(group, database, declarations);
        this.mapping = flow.mapping;
    }

    Processor step(String type, Map<String, String> properties) {
        Processor step = flow.step(type, properties);
        switch (type) {
            case "ParameterizedSourceQualifier" -> step.scheduleEvery(Duration.ofHours(1));
            case "CompleteRun" -> step.autoTerminate("failure");
            default -> step.autoTerminate("rejected", "failure");
        }
        return step;
    }

    Service lookup(Map<String, String> properties) {
        Service lookup = group.addService("UnconnectedLookup", properties);
        lookup.set(Map.of("Database Connection Pooling Service", flow.pool.id()));
        return lookup;
    }

    /** Connects the steps, then a target for tgt and CompleteRun, and returns the queue of all summaries. */
    Queue load(Processor... steps) {
        connect(steps);
        return flow.end(steps[steps.length - 1], "success", Map.of());
    }

    static void connect(Processor... steps) {
        for (int index = 1; index < steps.length; index++) {
            steps[index - 1].connect("success", steps[index]);
        }
    }
}
