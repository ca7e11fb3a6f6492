package dev.nifimapping.system.bench;

import com.google.common.base.Ascii;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.Service;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Stock processors and services with their best settings. */
final class StockParts {
    private static final String POOL = "Database Connection Pooling Service";
    private static final String BATCH = Integer.toString(Workload.ROWS_PER_BATCH);

    private final ProcessGroup group;
    private final Database database;
    private final int batches;
    private final String type;
    private final UnaryOperator<String> spelling;
    private final String pool;
    private final String reader;
    private final String writer;

    StockParts(ProcessGroup group, Database database, int batches, Format format) {
        this.group = group;
        this.batches = batches;
        this.database = database;
        this.type = database.engine() == Engine.POSTGRESQL ? "PostgreSQL" : "Generic";
        this.spelling = database.engine() == Engine.H2 ? Ascii::toUpperCase : UnaryOperator.identity();
        this.pool = Pools.idFor(
                group,
                switch (database.engine()) {
                    case POSTGRESQL -> database.withOptions("reWriteBatchedInserts=true");
                    case MARIADB -> database.withOptions("useBulkStmts=true");
                    case H2 -> database;
                });
        this.reader = format.addReader(group);
        this.writer = format.addWriter(group);
    }

    static Processor listTables(ProcessGroup group, String pool) {
        Processor list = group.addProcessor(
                "ListDatabaseTables",
                Map.of("list-db-tables-db-connection", pool, "list-db-tables-schema-pattern", "public"));
        list.scheduleEvery(Duration.ofHours(1));
        return list;
    }

    List<Stage> copy(String statementType) {
        return copy(statementType, Map.of());
    }

    List<Stage> copy(String statementType, Map<String, String> properties) {
        Processor put = writer(Map.of("put-db-record-statement-type", statementType));
        put.set(properties);
        return chain(extract(), put);
    }

    List<Stage> insertAfter(Processor step) {
        return chain(extract(), step, writer(Map.of("put-db-record-statement-type", "INSERT")));
    }

    Processor convert() {
        return convert(group, reader, writer);
    }

    static Processor convert(ProcessGroup group, String reader, String writer) {
        Processor convert =
                group.addProcessor("ConvertRecord", Map.of("Record Reader", reader, "Record Writer", writer));
        convert.autoTerminate("failure");
        return convert;
    }

    /** PostgreSQL refuses a rewritten batch of upserts that has a key twice. */
    List<Stage> upsertWithoutRewriting() {
        return chain(
                extract(),
                writer(Map.of(
                        "put-db-record-statement-type",
                        "UPSERT",
                        "put-db-record-dcbp-service",
                        Pools.idFor(group, database))));
    }

    List<Stage> copyListedTables() {
        Processor fetch = group.addProcessor(
                "GenerateTableFetch",
                Map.of(
                        POOL,
                        pool,
                        "db-fetch-db-type",
                        type,
                        "Table Name",
                        "${db.table.name}",
                        "Maximum-value Columns",
                        "id"));
        Processor execute =
                group.addProcessor("ExecuteSQLRecord", Map.of(POOL, pool, "esqlrecord-record-writer", writer));
        List.of(fetch, execute).forEach(step -> step.autoTerminate("failure"));
        Processor put = writer(Map.of(
                "put-db-record-statement-type",
                "INSERT",
                "put-db-record-schema-name",
                "copies",
                "put-db-record-table-name",
                "${db.table.name}"));
        return chain(listTables(group, pool), fetch, execute, put);
    }

    private List<Stage> chain(Processor... steps) {
        return IntStream.range(0, steps.length)
                .mapToObj(index -> stage(
                        List.of(steps[index]),
                        List.of(
                                index + 1 < steps.length
                                        ? steps[index].connect("success", steps[index + 1])
                                        : steps[index].sink("success"))))
                .toList();
    }

    Processor update(String field, String recordPath) {
        Processor update = group.addProcessor(
                "UpdateRecord",
                Map.of(
                        "Record Reader",
                        reader,
                        "Record Writer",
                        writer,
                        "Replacement Value Strategy",
                        "record-path-value",
                        field,
                        recordPath));
        update.autoTerminate("failure");
        return update;
    }

    Processor extract() {
        Processor extract = group.addProcessor(
                "QueryDatabaseTableRecord",
                Map.of(
                        POOL,
                        pool,
                        "db-fetch-db-type",
                        type,
                        "Table Name",
                        "src",
                        "Maximum-value Columns",
                        "updated_at",
                        "qdbtr-record-writer",
                        writer,
                        "Fetch Size",
                        BATCH,
                        "Set Auto Commit",
                        "false",
                        "qdbt-max-rows",
                        BATCH,
                        "qdbt-output-batch-size",
                        "1",
                        "dbf-user-logical-types",
                        "true"));
        extract.scheduleEvery(Duration.ofHours(1));
        return extract;
    }

    Processor query(Map<String, String> queries) {
        Processor query = group.addProcessor("QueryRecord", Map.of("record-reader", reader, "record-writer", writer));
        query.set(queries);
        query.autoTerminate("original", "failure");
        return query;
    }

    Processor writer(Map<String, String> statementType) {
        Processor put = group.addProcessor(
                "PutDatabaseRecord",
                Map.of(
                        "put-db-record-record-reader",
                        reader,
                        "put-db-record-dcbp-service",
                        pool,
                        "db-type",
                        type,
                        "put-db-record-table-name",
                        spelling.apply("tgt"),
                        "put-db-record-max-batch-size",
                        BATCH,
                        "Delete Keys",
                        "id"));
        put.set(statementType);
        put.autoTerminate("failure", "retry");
        return put;
    }

    Processor lookup() {
        Service customers = group.addService(
                "DatabaseRecordLookupService",
                Map.of(
                        "dbrecord-lookup-dbcp-service", pool,
                        "dbrecord-lookup-table-name", "customer",
                        "dbrecord-lookup-key-column", "id",
                        "dbrecord-lookup-value-columns", "name",
                        "dbrecord-lookup-cache-size", "100000"));
        Processor lookup = group.addProcessor(
                "LookupRecord",
                Map.of(
                        "record-reader",
                        reader,
                        "record-writer",
                        writer,
                        "lookup-service",
                        customers.id(),
                        "result-record-path",
                        "/",
                        "result-contents",
                        "record-fields",
                        "key",
                        "/customer_id"));
        lookup.autoTerminate("failure");
        return lookup;
    }

    Stage stage(List<Processor> processors, List<Queue> outputs) {
        return new Stage(batches, processors, outputs);
    }
}
