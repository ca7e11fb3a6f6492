package dev.nifimapping.system.bench;

import static dev.nifimapping.system.database.Engine.POSTGRESQL;
import static java.util.stream.Collectors.joining;

import dev.nifimapping.system.database.Engine;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Flows of other shapes than the reference workload. */
final class Jobs {
    static final String ALL = "SELECT * FROM src";
    static final List<String> HALF_LOADED =
            List.of("INSERT INTO tgt (id, qty) SELECT DISTINCT id, 0 FROM src WHERE MOD(id, 2) = 0");
    static final Map<String, String> UPSERT = Map.of("Treat Rows As", "Upsert");

    private Jobs() {}

    static List<Job> wide(int rows) {
        Orders plain = new Orders(POSTGRESQL, rows);
        String columns = IntStream.rangeClosed(8, 200)
                .mapToObj(n -> " ADD c" + n + (n % 2 == 0 ? " INT DEFAULT " + n : " TEXT DEFAULT 'value " + n + "'"))
                .collect(joining(","));
        return List.of(
                copy("insert, PostgreSQL", plain),
                copy("insert, from a Source Qualifier", plain, BundleParts::read),
                copy("insert, MariaDB", new Orders(Engine.MARIADB, rows)),
                copy("insert, H2", new Orders(Engine.H2, rows)),
                through(Format.AVRO, plain),
                through(Format.JSON, plain),
                through(Format.CSV, plain),
                upsert("upsert, PostgreSQL", plain, UPSERT),
                new Job(
                        "update, MariaDB",
                        new Orders(Engine.MARIADB, rows),
                        List.of("INSERT INTO tgt (id, qty) SELECT id, 0 FROM src"),
                        parts -> parts.extract().load(Map.of("Treat Rows As", "Update")),
                        parts -> parts.copy("UPDATE"),
                        Format.AVRO,
                        ALL),
                // Stock NiFi 2.3.0 leaves the parameters of this database's upsert unbound.
                new Job(
                        "upsert, MariaDB",
                        new Orders(Engine.MARIADB, rows),
                        HALF_LOADED,
                        parts -> parts.extract().load(UPSERT),
                        null,
                        Format.AVRO,
                        ALL),
                upsert(
                        "update else insert",
                        plain,
                        Map.of("Data Driven Condition", "DD_UPDATE", "Update Mode", "Update else Insert")),
                upsert(
                        "upsert, second unique index",
                        new Orders(POSTGRESQL, rows, "CREATE UNIQUE INDEX ON tgt (updated_at)"),
                        UPSERT),
                new Job(
                        "upsert, keys that repeat",
                        new Orders(
                                POSTGRESQL,
                                rows,
                                "UPDATE src SET id = MOD(EXTRACT(EPOCH FROM updated_at), 1000)",
                                "CLUSTER src USING src_cursor"),
                        HALF_LOADED,
                        parts -> parts.extract().load(UPSERT),
                        StockParts::upsertWithoutRewriting,
                        Format.AVRO,
                        "SELECT DISTINCT ON (id) * FROM src ORDER BY id, updated_at DESC"),
                new Job(
                        "insert, 1% refused by a constraint",
                        new Orders(POSTGRESQL, rows, "ALTER TABLE tgt ADD CHECK (qty > 0)"),
                        List.of(),
                        parts -> parts.read().load(Map.of()),
                        null,
                        Format.AVRO,
                        ALL + " WHERE qty > 0"),
                dimension(rows),
                copy(
                        "200 columns, " + rows / 10 + " rows",
                        new Orders(POSTGRESQL, rows / 10, "ALTER TABLE src" + columns, "ALTER TABLE tgt" + columns)),
                copy(
                        "1 MB values, 100 rows",
                        new Orders(
                                POSTGRESQL,
                                100,
                                "ALTER TABLE src ALTER note TYPE TEXT",
                                "ALTER TABLE tgt ALTER note TYPE TEXT",
                                "UPDATE src SET note = REPEAT(md5(note), 32768)")));
    }

    /** Flows in which each step has more rows to hold than fit in memory. */
    static List<Job> large(int rows) {
        Orders orders = new Orders(POSTGRESQL, rows);
        Map<String, String> lookup = Map.of(
                "Table Name", "src", "Lookup Condition", "updated_at = updated_at", "Return Columns", "qty AS found");
        Map<String, String> groups =
                Map.of("Group By", "id", "Ports", "output qty = SUM(qty)\noutput note = MAX(note)");
        return List.of(
                new Job(
                        "extract and insert",
                        orders,
                        List.of(),
                        parts -> parts.extract().load(Map.of()),
                        null,
                        Format.AVRO,
                        ALL),
                new Job(
                        "with a lookup in as many rows",
                        orders,
                        List.of(),
                        parts -> parts.extract()
                                .then("MappingLookup", lookup)
                                .load(Map.of("Excluded Fields", "qty", "Field Mapping", "found -> qty")),
                        null,
                        Format.AVRO,
                        ALL),
                new Job(
                        "with an aggregator of as many groups",
                        orders,
                        List.of(),
                        parts -> parts.extract()
                                .then("MappingAggregator", groups)
                                .load(Map.of()),
                        null,
                        Format.AVRO,
                        ALL));
    }

    static Job copy(String label, Orders orders) {
        return copy(label, orders, BundleParts::extract);
    }

    private static Job copy(String label, Orders orders, UnaryOperator<BundleParts> source) {
        return new Job(
                label,
                orders,
                List.of(),
                parts -> source.apply(parts).load(Map.of()),
                parts -> parts.copy("INSERT"),
                Format.AVRO,
                ALL);
    }

    static Job upsert(String label, Orders orders, Map<String, String> properties) {
        return new Job(
                label,
                orders,
                HALF_LOADED,
                parts -> parts.extract().load(properties),
                parts -> parts.copy("UPSERT"),
                Format.AVRO,
                ALL);
    }

    private static Job through(Format format, Orders orders) {
        return new Job(
                "insert, through stock " + format + " services",
                orders,
                List.of(),
                parts -> parts.extract(Map.of("Record Writer", format.addWriter(parts.group())))
                        .load(Map.of("Record Reader", format.addReader(parts.group()))),
                parts -> parts.copy("INSERT"),
                format,
                ALL);
    }

    private static Job dimension(int rows) {
        Orders orders = new Orders(
                POSTGRESQL,
                rows,
                "ALTER TABLE tgt DROP CONSTRAINT tgt_pkey, ADD version BIGSERIAL PRIMARY KEY, ADD is_current CHAR(1) DEFAULT 'Y'",
                "CREATE INDEX ON tgt (id)");
        return new Job(
                "Type 2 dimension, half new and half changed",
                orders,
                HALF_LOADED,
                parts -> parts.read()
                        .then(
                                "SlowlyChangingDimension",
                                Map.of("Table Name", "tgt", "Natural Key", "id", "Current Flag Column", "is_current"))
                        .completing(1),
                null,
                Format.AVRO,
                "SELECT id, qty, note FROM src UNION ALL SELECT id, 0, NULL FROM src WHERE MOD(id, 2) = 0");
    }
}
