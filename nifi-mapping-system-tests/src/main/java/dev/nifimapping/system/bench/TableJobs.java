package dev.nifimapping.system.bench;

import static dev.nifimapping.system.bench.Jobs.ALL;
import static dev.nifimapping.system.bench.Jobs.UPSERT;
import static dev.nifimapping.system.database.Engine.MARIADB;
import static dev.nifimapping.system.database.Engine.POSTGRESQL;

import java.util.List;
import java.util.Map;

/** Flows into other kinds of table than a plain one with a numeric primary key. */
final class TableJobs {
    private static final List<String> HALF_LOADED_BY_REF =
            List.of("INSERT INTO tgt (id, ref, qty) SELECT id, ref, 0 FROM src WHERE MOD(id, 2) = 0");

    private TableJobs() {}

    static List<Job> all(int rows) {
        Orders triggered = new Orders(
                POSTGRESQL,
                rows,
                "ALTER TABLE tgt ADD loaded TIMESTAMP",
                "CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.loaded = now(); RETURN NEW; END'",
                "CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON tgt FOR EACH ROW EXECUTE FUNCTION stamp()");
        Orders textKey = new Orders(
                MARIADB,
                rows,
                "ALTER TABLE src ADD ref VARCHAR(20)",
                "UPDATE src SET ref = CONCAT('order-', id)",
                "ALTER TABLE tgt DROP PRIMARY KEY, ADD ref VARCHAR(20) PRIMARY KEY");
        return List.of(
                new Job(
                        "upsert, uuid key",
                        new Orders(
                                POSTGRESQL,
                                rows,
                                "ALTER TABLE src ADD ref UUID GENERATED ALWAYS AS (md5(id::text)::uuid) STORED",
                                "ALTER TABLE tgt DROP CONSTRAINT tgt_pkey, ADD ref UUID PRIMARY KEY"),
                        HALF_LOADED_BY_REF,
                        parts -> parts.extract().load(UPSERT),
                        parts -> parts.copy("UPSERT"),
                        Format.AVRO,
                        ALL),
                new Job(
                        "upsert, natural key beside a serial one",
                        new Orders(
                                POSTGRESQL,
                                rows,
                                "ALTER TABLE tgt DROP CONSTRAINT tgt_pkey, ADD UNIQUE (id), ADD own SERIAL PRIMARY KEY"),
                        Jobs.HALF_LOADED,
                        parts -> parts.extract().load(Map.of("Treat Rows As", "Upsert", "Update Columns", "id")),
                        parts -> parts.copy("UPSERT", Map.of("put-db-record-update-keys", "id")),
                        Format.AVRO,
                        ALL),
                Jobs.upsert(
                        "upsert, partitioned table",
                        new Orders(
                                POSTGRESQL,
                                rows,
                                "DROP TABLE tgt",
                                "CREATE TABLE tgt (LIKE src, PRIMARY KEY (id)) PARTITION BY RANGE (id)",
                                "CREATE TABLE low PARTITION OF tgt FOR VALUES FROM (0) TO (700000000)",
                                "CREATE TABLE middle PARTITION OF tgt FOR VALUES FROM (700000000) TO (1400000000)",
                                "CREATE TABLE high PARTITION OF tgt DEFAULT"),
                        UPSERT),
                Jobs.copy("insert, table with a trigger", triggered),
                Jobs.upsert("upsert, table with a trigger", triggered, UPSERT),
                Jobs.upsert(
                        "upsert, with Use Merge",
                        new Orders(POSTGRESQL, rows),
                        Map.of("Treat Rows As", "Upsert", "Use Merge", "true")),
                new Job(
                        "delete",
                        new Orders(POSTGRESQL, rows),
                        List.of("INSERT INTO tgt SELECT * FROM src"),
                        parts -> parts.extract().load(Map.of("Treat Rows As", "Delete")),
                        parts -> parts.copy("DELETE"),
                        Format.AVRO,
                        ALL + " WHERE 1 = 0"),
                new Job(
                        "update, MariaDB, text key",
                        textKey,
                        List.of("INSERT INTO tgt (id, ref, qty) SELECT id, ref, 0 FROM src"),
                        parts -> parts.extract().load(Map.of("Treat Rows As", "Update")),
                        parts -> parts.copy("UPDATE"),
                        Format.AVRO,
                        ALL),
                new Job(
                        "upsert, MariaDB, text key",
                        textKey,
                        HALF_LOADED_BY_REF,
                        parts -> parts.extract().load(UPSERT),
                        null,
                        Format.AVRO,
                        ALL));
    }
}
