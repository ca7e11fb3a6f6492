package dev.nifimapping.system.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.RealLoad;
import dev.nifimapping.system.flow.Service;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.OtherDatabases;
import dev.nifimapping.system.junit.SharedNiFi;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;

/** Values in a real NiFi, whose JVM is in a zone with daylight saving. */
@ExtendWith(SharedNiFi.class)
class TypesInNiFiIT {
    @DatabaseTest
    void everyValueArrivesUnchanged(ProcessGroup group, Database database) {
        RealLoad load = new RealLoad(
                new RealFlow(group, database, Map.of()), "ParameterizedSourceQualifier", Map.of("Table Name", "src"));
        Processor strategy = load.step(
                load.source,
                "UpdateStrategy",
                Map.of("Update Strategy Expression", "IIF(&flag = 'DD_UPDATE', DD_UPDATE, DD_INSERT)"));
        Processor target = load.target(strategy, "DataDrivenTarget", Map.of("Table Name", "tgt"));
        load.start();
        ColumnTypes.copyAll(database, flag -> {
            load.succeeds(Map.of("flag", flag));
            return load.rejected(target, "_reject_reason");
        });
    }

    @DatabaseTest(Engine.MARIADB)
    void instantsKeepTheirMeaningOrAreRejected(ProcessGroup group, Database database, OtherDatabases others) {
        Database postgres = others.on(Engine.POSTGRESQL);
        postgres.execute(
                "CREATE TABLE tgt (id INT, ts TIMESTAMPTZ, found TIMESTAMPTZ, loaded TIMESTAMPTZ, started TIMESTAMPTZ)");
        Sessions.in(database, "+00:00")
                .execute(
                        "CREATE TABLE src (id INT, ts TIMESTAMP NULL)",
                        "INSERT INTO src VALUES (1, '2024-07-15 12:00:00'), (2, '2024-10-27 00:45:00'), (3, '2024-10-27 01:45:00')",
                        "CREATE TABLE tgt (id INT, ts TIMESTAMP NULL, found TIMESTAMP NULL, loaded TIMESTAMP NULL, started TIMESTAMP NULL)",
                        "CREATE TABLE recorded LIKE tgt",
                        "CREATE TABLE remembered (ts TIMESTAMP NULL)");
        RealFlow flow = new RealFlow(
                group, Sessions.inZurich(database), Map.of("$$Last", "variable datetime max = 2020-01-01"));
        String pool = "Database Connection Pooling Service";
        Map<String, String> inTokyo = Map.of(
                pool, group.addConnectionPool(Sessions.in(database, "+09:00")).id());
        Service lookup = group.addService(
                "UnconnectedLookup",
                Map.of(
                        pool,
                        inTokyo.get(pool),
                        "Table Name",
                        "src",
                        "Lookup Condition",
                        "id = given",
                        "Return Columns",
                        "ts"));
        String records = group.addService("MappingRecordFormat", Map.of()).id();

        RealLoad load = new RealLoad(flow, "ParameterizedSourceQualifier", Map.of("Table Name", "src"));
        Processor ports = load.step(load.source, "MappingExpression", Map.of(":LKP.times", lookup.id(), "Ports", """
                output ts datetime = ts
                output found = :LKP.times(id)
                output loaded = SYSDATE
                output started = SESSSTARTTIME
                """));
        load.target(ports, "DataDrivenTarget", Map.of("Table Name", "tgt")).set(inTokyo);
        load.target(ports, "DataDrivenTarget", Map.of("Table Name", "tgt"))
                .set(Map.of(pool, group.addConnectionPool(postgres).id()));
        Processor stock =
                group.addProcessor("ConvertRecord", Map.of("Record Reader", records, "Record Writer", records));
        stock.autoTerminate("failure");
        ports.connect("success", stock);
        Processor recorded = load.target(stock, "DataDrivenTarget", Map.of("Table Name", "recorded"));
        recorded.set(inTokyo);
        Processor variable =
                load.step(load.source, "MappingExpression", Map.of("Ports", "output ts = $$Last\ndrop id"));
        Processor remembered = load.target(variable, "DataDrivenTarget", Map.of("Table Name", "remembered"));
        load.start();
        long before = Instant.now().getEpochSecond();
        load.succeeds(Map.of());

        String check =
                "SELECT id, FLOOR(%1$s ts)), FLOOR(%1$s found)) FROM %2$s WHERE %1$s loaded) BETWEEN %3$s AND %1$s NOW(6)) AND %1$s started) BETWEEN %3$s AND %1$s loaded) ORDER BY id";
        List<String> all = List.of("1|1721044800|1721044800", "2|1729989900|1729989900", "3|1729993500|1729993500");
        assertThat(database.rows(check.formatted("UNIX_TIMESTAMP(", "tgt", before)))
                .isEqualTo(all);
        assertThat(postgres.rows(check.replace("NOW(6)", "NOW()").formatted("EXTRACT(EPOCH FROM", "tgt", before)))
                .isEqualTo(all);
        assertThat(database.rows(check.formatted("UNIX_TIMESTAMP(", "recorded", before)))
                .containsExactly(all.getFirst());
        assertThat(load.rejected(recorded, "_reject_reason"))
                .hasSize(2)
                .allMatch(reason -> reason.contains("repeated in"));
        assertThat(load.rejected(remembered, "_reject_reason"))
                .hasSize(3)
                .allMatch(reason -> reason.contains("set Time Zone"));
    }
}
