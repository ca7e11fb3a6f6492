package dev.nifimapping.system.bench;

import static java.util.Objects.requireNonNull;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A chain of the bundle's processors, with default settings. */
final class BundleParts {
    private static final String POOL = "Database Connection Pooling Service";

    private final ProcessGroup group;
    private final int batches;
    private final String service;
    private final String pool;
    private final List<Stage> stages = new ArrayList<>();
    private @Nullable Processor last;

    BundleParts(ProcessGroup group, Database database, int batches) {
        this.group = group;
        this.batches = batches;
        this.service =
                group.addService("StandardMappingVariableService", Map.of()).id();
        this.pool = Pools.idFor(group, database);
    }

    ProcessGroup group() {
        return group;
    }

    BundleParts extract() {
        return then("IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "updated_at"));
    }

    BundleParts extract(Map<String, String> properties) {
        requireNonNull(extract().last).set(properties);
        return this;
    }

    BundleParts read() {
        return then("ParameterizedSourceQualifier", Map.of("Table Name", "src"));
    }

    BundleParts afterListingTables() {
        last = StockParts.listTables(group, pool);
        return this;
    }

    BundleParts then(String type, Map<String, String> properties) {
        Processor next = group.addProcessor(type, properties);
        next.set(Map.of("Mapping Variable Service", service));
        if (properties.containsKey("Table Name")) {
            next.set(Map.of(POOL, pool));
        }
        return then(next);
    }

    BundleParts then(Processor next) {
        next.autoTerminate("failure");
        if (next.relationships().contains("rejected")) {
            next.sink("rejected");
        }
        next.scheduleEvery(last == null ? Duration.ofHours(1) : Duration.ZERO);
        if (last != null) {
            stages.add(new Stage(batches, List.of(last), List.of(last.connect("success", next))));
        }
        last = next;
        return this;
    }

    /** An expression that may call this lookup as :LKP.found. */
    BundleParts calling(Map<String, String> lookup, String ports) {
        Service called = group.addService("UnconnectedLookup", lookup);
        called.set(Map.of(POOL, pool));
        return then("MappingExpression", Map.of(":LKP.found", called.id(), "Ports", ports));
    }

    /** Ends with the batches that the last step gives to these relationships. */
    List<Stage> giving(List<String> relationships) {
        Processor step = requireNonNull(last);
        stages.add(new Stage(
                batches, List.of(step), relationships.stream().map(step::sink).toList()));
        return stages;
    }

    /** Ends with the summaries of this many runs. The last step is timed together with CompleteRun. */
    List<Stage> completing(int runs) {
        Processor target = requireNonNull(last);
        Processor complete = group.addProcessor("CompleteRun", Map.of("Mapping Variable Service", service));
        target.connect("success", complete);
        complete.autoTerminate("failure");
        stages.add(new Stage(runs, List.of(complete, target), List.of(complete.sink("success"))));
        return stages;
    }

    List<Stage> load(Map<String, String> properties) {
        then("DataDrivenTarget", Map.of("Table Name", "tgt"));
        requireNonNull(last).set(properties);
        return completing(1);
    }
}
