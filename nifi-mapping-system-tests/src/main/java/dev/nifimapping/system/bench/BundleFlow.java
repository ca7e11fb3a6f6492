package dev.nifimapping.system.bench;

import dev.nifimapping.system.flow.ProcessGroup;
import java.util.List;
import java.util.Map;

/** The bundle's flows, with default settings. */
final class BundleFlow implements Contender {
    private static final int DEFAULT_ROWS_PER_BATCH = 50_000;
    private static final String STRATEGY = "IIF(amount < 0, DD_REJECT,"
            + " DECODE(UPPER(RTRIM(status)), 'NEW', DD_INSERT, 'CANCELLED', DD_DELETE, DD_UPDATE))";

    private static int batches(Workload workload) {
        return Math.ceilDiv(workload.rows(), DEFAULT_ROWS_PER_BATCH);
    }

    @Override
    public List<String> exactColumns() {
        return Workload.COLUMNS;
    }

    @Override
    public List<Stage> load(ProcessGroup group, Workload workload, boolean flags) {
        BundleParts parts = new BundleParts(group, workload.database(), batches(workload)).extract();
        if (flags) {
            parts.then("UpdateStrategy", Map.of("Update Strategy Expression", STRATEGY));
        }
        return parts.load(Map.of());
    }

    @Override
    public List<Stage> transform(ProcessGroup group, Workload workload, Part part) {
        BundleParts parts = new BundleParts(group, workload.database(), batches(workload)).extract();
        switch (part) {
            case EXPRESSION ->
                parts.then(
                        "MappingExpression",
                        Map.of(
                                "Ports",
                                "output total = qty * amount\noutput label = UPPER(region) || '-' || LTRIM(RTRIM(note))"));
            case UPDATE_FIELD -> parts.then("MappingExpression", Map.of("Ports", "output region = UPPER(region)"));
            case ROUTER -> parts.then("MappingRouter", Map.of("new", "status = 'NEW'"));
            case LOOKUP ->
                parts.then(
                        "MappingLookup",
                        Map.of(
                                "Table Name",
                                "customer",
                                "Lookup Condition",
                                "id = customer_id",
                                "Return Columns",
                                "name"));
            case AGGREGATOR ->
                parts.then(
                        "MappingAggregator",
                        Map.of(
                                "Group By",
                                "customer_id",
                                "Ports",
                                "output total = SUM(amount)\noutput orders = COUNT(*)"));
            default -> throw new IllegalArgumentException(part + " is no transformation");
        }
        return parts.giving(part.outputs());
    }
}
