package dev.nifimapping.system.bench;

import static dev.nifimapping.system.bench.Jobs.ALL;
import static dev.nifimapping.system.database.Engine.POSTGRESQL;

import java.util.List;
import java.util.Map;

/** Flows with a step between source and target that the reference workload does not time. */
final class StepJobs {
    private StepJobs() {}

    static List<Job> all(int rows) {
        return List.of(calledLookup(rows), dynamicLookup(rows), stockProcessor(rows));
    }

    private static Job calledLookup(int rows) {
        Orders orders = new Orders(
                POSTGRESQL,
                rows,
                "CREATE TABLE customer AS SELECT n AS id, md5(n::text) AS name FROM generate_series(0, 20010) n",
                "ALTER TABLE customer ADD PRIMARY KEY (id)",
                "ALTER TABLE tgt ADD name TEXT NOT NULL");
        Map<String, String> lookup =
                Map.of("Table Name", "customer", "Lookup Condition", "id = wanted", "Return Columns", "name");
        return new Job(
                "insert, after :LKP",
                orders,
                List.of(),
                parts -> parts.extract()
                        .calling(lookup, "output name = :LKP.found(customer_id)")
                        .load(Map.of()),
                parts -> parts.insertAfter(parts.lookup()),
                Format.AVRO,
                ALL);
    }

    private static Job dynamicLookup(int rows) {
        Map<String, String> lookup = Map.of(
                "Table Name", "tgt",
                "Lookup Condition", "id = id",
                "Dynamic Cache", "true",
                "Associated Fields", "note = note");
        Map<String, String> target = Map.of(
                "Data Driven Condition", "IIF(NewLookupRow = 1, DD_INSERT, DD_UPDATE)",
                "Excluded Fields", "NewLookupRow");
        return new Job(
                "insert or update, by a dynamic lookup",
                new Orders(POSTGRESQL, rows),
                Jobs.HALF_LOADED,
                parts -> parts.extract().then("MappingLookup", lookup).load(target),
                parts -> parts.copy("UPSERT"),
                Format.AVRO,
                ALL);
    }

    private static Job stockProcessor(int rows) {
        return new Job(
                "insert, after a stock ConvertRecord",
                new Orders(POSTGRESQL, rows),
                List.of(),
                parts -> {
                    String format = parts.group()
                            .addService("MappingRecordFormat", Map.of())
                            .id();
                    return parts.extract()
                            .then(StockParts.convert(parts.group(), format, format))
                            .load(Map.of());
                },
                parts -> parts.insertAfter(parts.convert()),
                Format.AVRO,
                ALL);
    }
}
