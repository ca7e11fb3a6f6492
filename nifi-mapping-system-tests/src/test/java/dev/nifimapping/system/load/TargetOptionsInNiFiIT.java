package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.RealLoad;
import dev.nifimapping.system.flow.Service;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.OtherDatabases;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.nifi.NiFi;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;

/** Every property of DataDrivenTarget, in a real NiFi. */
@ExtendWith(SharedNiFi.class)
class TargetOptionsInNiFiIT {
    private static final String TARGET = "DataDrivenTarget";
    private static final String POOL = "Database Connection Pooling Service";

    /** Each table begins with the rows 1 and 2. After it come its properties, its rows, and the names in its rejected rows. */
    private static final String TREATMENTS = """
            driven    | Tracing Level: Verbose Data                              | 1upd 3new                        | miss rej dup
            inserts   | Treat Rows As: Insert                                    | 1old 2old 3new 4miss 5gone 6rej  | upd del dup
            updates   | Treat Rows As: Update                                    | 1dup 2del                        | new miss gone rej
            upserts   | Treat Rows As: Upsert; Use Merge: true                   | 1dup 2del 3new 4miss 5gone 6rej  |
            deletes   | Treat Rows As: Delete                                    |                                  |
            own       | Data Driven Condition: IIF(id = 6, 0, 3); Forward Rejected Rows: false | 1old 2old 6rej     |
            appends   | Update Mode: Update as Insert                            | 1old 3new 4miss                  | upd rej dup
            either    | Update Mode: Update else Insert                          | 1upd 3new 4miss                  | rej dup
            grows     | Update Mode: No Updates; Allow Deletes: false            | 1old 2old 3new                   | upd miss del gone rej dup
            shrinks   | Update Mode: Update as Update; Allow Inserts: false      | 1upd                             | new miss rej dup
            named     | Update Columns: name; Treat Rows As: Delete              | 1old 2old                        |
            joined    | Update Override: UPDATE joined SET name = CONCAT(name, :TU.name) WHERE id = :TU.id | 1oldupd 3new | miss rej dup
            emptied   | Truncate Table: true; Pre SQL: INSERT INTO audit SELECT COUNT(*) * 10 FROM emptied; Post SQL: INSERT INTO audit SELECT SUM(id) FROM emptied | 1dup 3new | upd miss rej
            """;

    @DatabaseTest(Engine.POSTGRESQL)
    void eachTargetTreatsTheSameRowsInItsOwnWay(NiFi nifi, ProcessGroup group, Database database) throws IOException {
        database.execute(
                "CREATE TABLE src (seq SERIAL, op INT, id INT, name TEXT)",
                "CREATE TABLE audit (n INT)",
                "INSERT INTO src (op, id, name) VALUES (0, 3, 'new'), (1, 1, 'upd'), (1, 4, 'miss'), (2, 2, 'del'), (2, 5, 'gone'), (3, 6, 'rej'), (0, 1, 'dup')");
        RealLoad load = new RealLoad(
                new RealFlow(group, database, Map.of()),
                "ParameterizedSourceQualifier",
                Map.of("SQL Query", "SELECT op, id, name FROM src ORDER BY seq", "Rows Per Batch", "4"));
        Processor strategy = load.step(load.source, "UpdateStrategy", Map.of("Update Strategy Expression", "op"));
        Map<Processor, List<String>> targets = new LinkedHashMap<>();
        TREATMENTS.lines().map(Splitter.on('|').trimResults()::splitToList).forEach(treatment -> {
            String table = treatment.getFirst();
            database.execute(
                    "CREATE TABLE " + table + " (op INT, id INT PRIMARY KEY, name TEXT)",
                    "INSERT INTO " + table + " VALUES (0, 1, 'old'), (0, 2, 'old')");
            targets.put(
                    load.target(
                            strategy,
                            TARGET,
                            Splitter.on("; ")
                                    .withKeyValueSeparator(": ")
                                    .split("Table Name: " + table + "; " + treatment.get(1))),
                    treatment);
        });
        load.start();
        load.succeeds(Map.of());

        targets.forEach((target, treatment) -> {
            String table = treatment.getFirst();
            assertThat(database.rows("SELECT id || name FROM " + table + " ORDER BY id"))
                    .as(table)
                    .isEqualTo(words(treatment.get(2)));
            assertThat(load.rejected(target, "name"))
                    .as(table)
                    .containsExactlyInAnyOrderElementsOf(words(treatment.get(3)));
        });
        assertThat(load.rejected(
                        Iterables.get(targets.keySet(), 0),
                        "id",
                        "_row_operation",
                        "_reject_sqlstate",
                        "_reject_column"))
                .containsExactlyInAnyOrder("4|UPDATE|02000|NULL", "6|REJECT|NULL|NULL", "1|INSERT|23505|id");
        assertThat(database.rows("SELECT n FROM audit ORDER BY n")).containsExactly("4", "20");
        assertThat(Files.readString(nifi.log())).contains("name=miss");
    }

    private static List<String> words(String text) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(text);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void parametersNameTheTableAndMapItsFields(NiFi nifi, ProcessGroup group, Database database, OtherDatabases others)
            throws IOException {
        Database maria = others.on(Engine.MARIADB);
        database.execute(
                "CREATE TABLE src AS SELECT 1 AS no, 1.005 AS src_amount, 0 AS twice, 0 AS tmp UNION ALL SELECT 2, 999.995, 0, 0",
                "CREATE SCHEMA far",
                "CREATE TABLE far.\"Order-Lines\" (\"select\" INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, amount NUMERIC(9,2), twice INT GENERATED ALWAYS AS (\"select\" * 2) STORED)");
        maria.execute(
                "CREATE TABLE `Order-Lines` (`select` INT AUTO_INCREMENT PRIMARY KEY, amount NUMERIC(9,2), twice INT GENERATED ALWAYS AS (amount * 2) STORED)");
        RealFlow flow = new RealFlow(
                group,
                database,
                Map.of(
                        "$$Connection", "parameter string = postgres",
                        "$$Schema", "parameter string = far",
                        "$$Table", "parameter string = Order-Lines",
                        "$$Mapping", "parameter string = no -> select, src_* -> *",
                        "$$Excluded", "parameter string"));
        Service pools = group.addService(
                "DBCPConnectionPoolLookup",
                Map.of(
                        "postgres",
                        flow.pool.id(),
                        "maria",
                        group.addConnectionPool(maria).id()));
        RealLoad load = new RealLoad(flow, "ParameterizedSourceQualifier", Map.of("Table Name", "src"));
        Processor target = load.target(
                load.source,
                TARGET,
                Map.of(
                        "Connection Name", "$$Connection",
                        "Schema Name", "$$Schema",
                        "Table Name", "$$Table",
                        "Field Mapping", "$$Mapping",
                        "Excluded Fields", "$$Excluded",
                        "Target Fields", "amount decimal(5,2)",
                        "Treat Rows As", "Upsert",
                        "Use Merge", "true"));
        target.set(Map.of(POOL, pools.id()));
        load.start();

        assertThat(load.fails(Map.of())).contains("no column tmp", "Excluded Fields");
        assertThat(load.succeeds(Map.of("mapping.set.Excluded", "tmp")))
                .isEqualTo(Map.of("read", 2, "inserted", 1, "rejected", 1, "errors", 1));
        assertThat(database.rows("SELECT * FROM far.\"Order-Lines\"")).containsExactly("1|1.01|2");

        load.succeeds(Map.of(
                "mapping.set.Connection",
                "maria",
                "mapping.set.Schema",
                maria.rows("SELECT DATABASE()").getFirst()));
        assertThat(maria.rows("SELECT * FROM `Order-Lines`")).containsExactly("1|1.01|2");
        assertThat(load.rejected(target, "no", "_reject_column")).containsExactly("2|amount", "2|amount");
        assertThat(Files.readString(nifi.log())).contains("in place of MERGE");
    }

    @DatabaseTest(Engine.MARIADB)
    void rejectedRowsAreMendedAndFedBackAndNeverTruncate(ProcessGroup group, Database database) {
        database.execute(
                "CREATE TABLE src (id INT PRIMARY KEY, name VARCHAR(9))",
                "CREATE TABLE tgt (id INT PRIMARY KEY, name VARCHAR(3))",
                "INSERT INTO src VALUES (1, 'Ada'), (2, 'Robert')",
                "INSERT INTO tgt VALUES (2, 'old'), (3, 'Cy')");
        RealLoad load = new RealLoad(
                new RealFlow(group, database, Map.of()),
                "IncrementalExtract",
                Map.of("Table Name", "src", "Cursor Column", "id"));
        Processor target = load.target(
                load.source, TARGET, Map.of("Table Name", "tgt", "Treat Rows As", "Upsert", "Truncate Table", "true"));
        RealFlow repair = new RealFlow(group, database, Map.of());
        Processor start = repair.step("StartRun", Map.of());
        Processor mend = repair.step("MappingExpression", Map.of("Ports", "output name = SUBSTR(name, 1, 3)"));
        target.connect("rejected", start);
        start.connect("success", mend);
        mend.sink("rejected");
        Queue repairs = repair.end(mend, "success", Map.of());
        load.start();

        assertThat(load.fails(Map.of())).contains("Truncate Table would erase");
        target.stop();
        target.set(Map.of("Truncate Table", "false"));
        target.start();
        assertThat(load.succeeds(Map.of())).containsEntry("errors", 1);
        assertThat(repairs.take().attributes()).containsEntry("mapping.rows.updated", "1");
        assertThat(database.rows(Changes.TARGET)).containsExactly("1|Ada", "2|Rob", "3|Cy");
    }
}
