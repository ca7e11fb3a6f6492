package dev.nifimapping.system.flow;

import dev.nifimapping.system.database.Database;
import java.util.HashMap;
import java.util.Map;

/** Builds a mapping that loads the table tgt in a real NiFi. */
public final class RealFlow {
    public final ProcessGroup group;
    public final Service mapping;
    public final Service pool;

    public RealFlow(ProcessGroup group, Database database, Map<String, String> declarations) {
        this.group = group;
        this.mapping = group.addService("StandardMappingVariableService", declarations);
        this.pool = group.addConnectionPool(database);
    }

    /** Adds a processor of the mapping. It gets the pool if it names a table or a query. */
    public Processor step(String type, Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(properties);
        all.put("Mapping Variable Service", mapping.id());
        if (properties.containsKey("Table Name") || properties.containsKey("SQL Query")) {
            all.put("Database Connection Pooling Service", pool.id());
        }
        Processor processor = group.addProcessor(type, all);
        if (!type.equals("CompleteRun")) {
            processor.autoTerminate("failure");
        }
        return processor;
    }

    /** Completes the flow as {@link #end} does, and starts it. */
    public Queue start(Processor last, String relationship, Map<String, String> targetProperties) {
        Queue summaries = end(last, relationship, targetProperties);
        group.start();
        return summaries;
    }

    /** Adds the target and CompleteRun after this processor, and returns the queue of all summaries. */
    public Queue end(Processor last, String relationship, Map<String, String> targetProperties) {
        Processor target = step("DataDrivenTarget", Map.of("Table Name", "tgt"));
        target.set(targetProperties);
        target.sink("rejected");
        Processor complete = step("CompleteRun", Map.of());
        Processor both = group.addProcessor("LogAttribute", Map.of());
        last.connect(relationship, target);
        target.connect("success", complete);
        complete.connect("success", both);
        complete.connect("failure", both);
        return both.sink("success");
    }
}
