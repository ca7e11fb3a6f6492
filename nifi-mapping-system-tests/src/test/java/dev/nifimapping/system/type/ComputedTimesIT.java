package dev.nifimapping.system.type;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.MappingExpression;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.UnconnectedLookup;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.OtherDatabases;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;

/** The sessions of the source and the target are in one zone, the lookup's in another, and the JVM in a third. */
class ComputedTimesIT {
    private static final long READ = 1705320000;
    private static final long LOOKED_UP = 1721044800;

    private Database database;
    private Database postgres;

    @BeforeEach
    void fill(Database database, OtherDatabases others) {
        this.database = database;
        postgres = others.on(Engine.POSTGRESQL);
        postgres.execute("CREATE TABLE tgt (t TIMESTAMPTZ)");
        Sessions.in(database, "+00:00")
                .execute(
                        "CREATE TABLE src (id INT, ts TIMESTAMP NULL, never TIMESTAMP NULL, plain DATETIME)",
                        "INSERT INTO src VALUES (1, FROM_UNIXTIME(" + READ + "), NULL, '2024-01-15 21:00:00')",
                        "CREATE TABLE times (since TIMESTAMP NULL, until TIMESTAMP NULL)",
                        "INSERT INTO times VALUES (FROM_UNIXTIME(" + READ + "), FROM_UNIXTIME(" + LOOKED_UP + "))",
                        "CREATE TABLE tgt (t TIMESTAMP NULL)");
    }

    @DatabaseTest(Engine.MARIADB)
    void aClockGivesItsInstant() {
        for (String ports : List.of(
                "output t = SYSDATE",
                "output t datetime = SESSSTARTTIME",
                "output t = SYSTIMESTAMP('SS')",
                "variable v = SYSDATE\noutput t = v",
                "output t instant = SYSTIMESTAMP('SS')",
                "output t = ADD_TO_DATE(SESSSTARTTIME, 'SS', 0)",
                "output t = IIF(ISNULL(never), SYSDATE, never)",
                "input never default SYSDATE\noutput t = never")) {
            long before = Instant.now().getEpochSecond();
            assertThat(load(ports))
                    .as(ports)
                    .allSatisfy(second -> assertThat(Long.valueOf(second))
                            .isBetween(before, Instant.now().getEpochSecond()));
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void onlyAClocksTimeIsCutToItsColumn() {
        for (String type : List.of("DATE", "DATETIME", "TIMESTAMP NULL")) {
            database.execute("ALTER TABLE tgt MODIFY t " + type);
            assertThat(load("output t = SYSDATE", database, "t IS NOT NULL"))
                    .as(type)
                    .isEqualTo("1");
            assertThat(load("output t = ADD_TO_DATE(ts, 'MS', 1)", database, "t"))
                    .as(type)
                    .contains("does not fit");
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void aClockThatStandsInForAFieldHasItsPrecision() {
        database.execute("ALTER TABLE tgt MODIFY t DATETIME");
        for (String value : List.of(
                "IIF(id = 1, SYSDATE, plain)",
                "DECODE(id, 2, plain, 3, TO_DATE('12/31/9999', 'MM/DD/YYYY'), SESSSTARTTIME)",
                "GREATEST(plain, SYSDATE)")) {
            assertThat(load("output t = " + value, database, "YEAR(t) > 2024"))
                    .as(value)
                    .isEqualTo("1");
        }
        assertThat(load("output t = IIF(id = 2, SYSDATE, ADD_TO_DATE(plain, 'MS', 1))", database, "t"))
                .contains("does not fit");
    }

    @DatabaseTest(Engine.MARIADB)
    void aLookupTakesAndGivesInstants() {
        assertThat(load("output t = :LKP.times(ts)")).containsOnly(Long.toString(LOOKED_UP));
        assertThat(load("output t = ADD_TO_DATE(:LKP.times(ts), 'SS', 1)")).containsOnly(Long.toString(LOOKED_UP + 1));
        assertThat(load("output t = LEAST(:LKP.times(ts), ts, SYSDATE)")).containsOnly(Long.toString(READ));
    }

    @DatabaseTest(Engine.MARIADB)
    void instantsOfTwoZonesAreComparedAsInstants() {
        assertThat(
                        load(
                                "output t = IIF(SESSSTARTTIME <= SYSDATE AND DATE_DIFF(SYSDATE, SESSSTARTTIME, 'MI') < 15, ts)"))
                .containsOnly(Long.toString(READ));
    }

    @DatabaseTest(Engine.MARIADB)
    void aVariableOrAMixtureNeedsTheTimeZone() {
        for (String value : List.of(
                "SETMAXVARIABLE($$Time, SYSDATE)",
                "$$Time",
                "IIF(id = 1, SYSDATE, plain)",
                "TO_DATE(TO_CHAR(SYSDATE))")) {
            assertThat(load("output t = " + value)).as(value).allMatch(reason -> reason.contains("set Time Zone"));
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void aTimeThatIsMadeOfPlainColumnsIsOneOfTheTargetsSession() {
        assertThat(load("output t = TO_DATE(TO_CHAR(plain))").getFirst()).isEqualTo(Long.toString(READ));
    }

    /** What MariaDB's TIMESTAMP and PostgreSQL's timestamptz get: the second, or the reason for the row's rejection. */
    private List<String> load(String ports) {
        return List.of(
                load(ports, Sessions.in(database, "+09:00"), "UNIX_TIMESTAMP(t)"),
                load(ports, postgres, "EXTRACT(EPOCH FROM t)"));
    }

    private String load(String ports, Database warehouse, String seconds) {
        warehouse.execute("DELETE FROM tgt");
        MockMapping mapping = new MockMapping(
                Sessions.in(database, "+09:00"), Map.of("$$Time", "variable datetime max = 2020-01-01"));
        String lookup = mapping.addService(
                new UnconnectedLookup(),
                Map.of(
                        "Database Connection Pooling Service",
                        mapping.pool().getIdentifier(),
                        "Table Name",
                        "times",
                        "Lookup Condition",
                        "since = given",
                        "Return Columns",
                        "until"));
        MockStep source = mapping.add(new ParameterizedSourceQualifier(), Map.of("Table Name", "src"));
        MockStep expression = mapping.add(new MappingExpression(), Map.of("Ports", ports, ":LKP.times", lookup));
        MockStep target = mapping.add(
                new DataDrivenTarget(), Map.of("Table Name", "tgt", "Field Mapping", "t -> t", "Excluded Fields", "*"));
        Ending ending = new Ending(mapping, Map.of());
        source.connect("success", expression).connect("success", target).connect("success", ending.step());
        List<MockFlowFile> rejected = target.sink("rejected");

        source.trigger();
        mapping.pool().use(Sessions.in(database, "+05:45"));
        expression.trigger();
        mapping.pool().use(warehouse);
        mapping.drain();
        ending.succeeded();
        return Iterables.getOnlyElement(
                rejected.isEmpty()
                        ? warehouse.rows("SELECT FLOOR(" + seconds + ") FROM tgt")
                        : Rows.of(rejected, "_reject_reason"));
    }
}
