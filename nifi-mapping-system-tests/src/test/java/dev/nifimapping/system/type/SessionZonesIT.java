package dev.nifimapping.system.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.processors.MappingExpression;
import dev.nifimapping.processors.MappingLookup;
import dev.nifimapping.processors.SlowlyChangingDimension;
import dev.nifimapping.records.MappingRecordFormat;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.OtherDatabases;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** MariaDB's TIMESTAMP holds an instant, and each session shows it in its own zone. */
class SessionZonesIT {
    private static final String INSTANTS = "SELECT id, UNIX_TIMESTAMP(ts) FROM tgt ORDER BY id";

    /** In Zurich, the last three are at 02:45, 02:15 and 02:45 of one night. */
    private static final List<String> ALL = List.of(
            "1|1705320000.000001",
            "2|1721044800.000000",
            "3|1729989900.000000",
            "4|1729991700.000000",
            "5|1729993500.000000");

    private static final List<String> UNREPEATED = ALL.subList(0, 2);

    private Database database;
    private Database zurich;
    private Database tokyo;

    @BeforeEach
    void fill(Database database) {
        this.database = database;
        zurich = Sessions.inZurich(database);
        tokyo = Sessions.in(database, "+09:00");
        Load.createTables(database, "id INT UNIQUE, ts TIMESTAMP(6) NOT NULL PRIMARY KEY DEFAULT '2000-01-01'");
        Sessions.in(database, "+00:00")
                .execute("INSERT INTO src VALUES (1, '2024-01-15 12:00:00.000001'), (2, '2024-07-15 12:00:00'),"
                        + " (3, '2024-10-27 00:45:00'), (4, '2024-10-27 01:15:00'), (5, '2024-10-27 01:45:00')");
    }

    @DatabaseTest(Engine.MARIADB)
    void everyInstantIsKeptWhateverTheZonesOfTheSessions() {
        for (Database source : List.of(zurich, tokyo)) {
            for (Database target : List.of(zurich, Sessions.in(database, "-03:30"))) {
                assertThat(copy(Load.incremental(source), target)).isEqualTo(ALL);
            }
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void itGoesToPostgreSqlAndBackWithNoTimeZoneSet(OtherDatabases others) {
        Database other = others.on(Engine.POSTGRESQL);
        other.execute("CREATE TABLE tgt (id INT, ts TIMESTAMPTZ)", "CREATE VIEW src AS SELECT * FROM tgt");

        copy(Load.incremental(zurich), other);

        assertThat(other.rows("SELECT id, EXTRACT(EPOCH FROM ts) FROM tgt ORDER BY id"))
                .isEqualTo(ALL);
        assertThat(copy(Load.incremental(other), zurich)).isEqualTo(ALL);
    }

    @DatabaseTest(Engine.MARIADB)
    void aSourceQualifierKeepsItThroughJoinsOrdersAndPartitions() {
        database.execute("CREATE TABLE ids AS SELECT id AS n FROM src");
        for (Map<String, String> options : List.of(
                Map.of("Sort Order", "ts DESC", "Select Distinct", "true"),
                Map.of("Joined Tables", "ids", "User Defined Join", "ids.n = src.id", "Columns", "src.*"),
                Map.of("Partition Column", "ts", "Partition Boundaries", "2024-06-01, 2024-10-27 02:30:00"))) {
            Load load = Load.table(zurich);
            load.source.set(options);

            assertThat(copy(load, tokyo)).as("%s", options).isEqualTo(ALL);
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void anSqlQueryCannotTellTheTwoInstantsOfATimeApart() {
        Load load = Load.query(zurich, "SELECT * FROM src");

        assertThat(copy(load, tokyo)).isEqualTo(UNREPEATED);
        assertThat(reasons(load)).hasSize(3).allMatch(reason -> reason.contains("repeated in"));
    }

    @DatabaseTest(Engine.MARIADB)
    void asACursorAndAKeyItIsExactInTheRepeatedHour() {
        database.execute("CREATE TABLE later AS SELECT * FROM src WHERE id > 3", "DELETE FROM src WHERE id > 3");
        Load load = Load.incremental(zurich, Map.of("$$Last", "variable datetime max = 2024-07-15 13:59:59"))
                .flagging("DD_UPDATE");
        load.source.set(Map.of("Detect Deletes In", "tgt", "Watermark Variable", "$$Last"));
        assertThat(load.run().succeeded()).containsEntry("inserted", 2);

        for (int id : List.of(4, 5)) {
            database.execute("INSERT INTO src SELECT * FROM later WHERE id = " + id);
            assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 1, "inserted", 1));
            assertThat(load.run().isSilent()).isTrue();
        }
        assertThat(load.mapping.state()).containsEntry("$$Last", "2024-10-27 02:45:00");
        assertThat(database.rows(INSTANTS)).isEqualTo(ALL.subList(1, 5));

        database.execute("DELETE FROM src WHERE id = 3");
        assertThat(load.run().succeeded()).isEqualTo(Map.of("read", 1, "deleted", 1));
        assertThat(database.rows(INSTANTS)).containsExactly(ALL.get(1), ALL.get(3), ALL.get(4));
    }

    @DatabaseTest(Engine.MARIADB)
    void theTargetsClockAndItsOtherRowsDoNotNoticeTheRepeatedHour() {
        database.execute(
                "ALTER TABLE tgt ADD clock INT DEFAULT (TIMESTAMPDIFF(MINUTE, UTC_TIMESTAMP(), NOW())), ADD zone TEXT",
                "CREATE TRIGGER noting BEFORE INSERT ON tgt FOR EACH ROW SET NEW.zone = @@time_zone",
                "INSERT INTO src VALUES (6, '2024-12-01')");

        copy(Load.incremental(tokyo), zurich);

        assertThat(database.rows("SELECT DISTINCT clock FROM tgt"))
                .singleElement()
                .isIn("60", "120");
        assertThat(database.rows("SELECT id FROM tgt WHERE zone LIKE 'Local%' ORDER BY id"))
                .containsExactly("1", "2", "6");
    }

    @DatabaseTest(Engine.MARIADB)
    void filtersExpressionsLookupsAndPlainColumnsSeeTheSessionsTime() {
        database.execute(
                "DROP TABLE tgt",
                "CREATE TABLE tgt (id INT, ts DATETIME(6), name TEXT)",
                "CREATE TABLE times (shown DATETIME, name TEXT)",
                "INSERT INTO times VALUES ('2024-10-27 02:45', 'twice')");
        Load load = Load.incremental(
                        zurich,
                        new MappingLookup(),
                        Map.of("Table Name", "times", "Lookup Condition", "shown = ts", "Return Columns", "name"))
                .flagging("IIF(TO_CHAR(ts, 'HH24') = '13', DD_REJECT, DD_INSERT)");
        load.source.set(Map.of("Source Filter", "ts >= '2024-01-15 13:00:00' AND ts < NOW()"));

        assertThat(load.run().succeeded()).containsEntry("read", 5);

        assertThat(database.rows("SELECT id, DATE_FORMAT(ts, '%H:%i'), IFNULL(name, '') FROM tgt ORDER BY id"))
                .containsExactly("2|14:00|", "3|02:45|twice", "4|02:15|", "5|02:45|twice");
    }

    @DatabaseTest(Engine.MARIADB)
    void aPortThatPassesItOnKeepsTheInstant() {
        for (String ports : List.of(
                "output ts = ts",
                "input ts datetime\nvariable v = ts\noutput ts datetime = v",
                "output ts instant = ts")) {
            assertThat(copy(computing(ports), tokyo)).as(ports).isEqualTo(ALL);
        }
        assertThat(copy(throughRecords(computing("output ts instant = ts")), tokyo))
                .isEqualTo(ALL);
    }

    @DatabaseTest(Engine.MARIADB)
    void aLookupReturnsTheInstantFromItsCacheOrItsQueries() {
        for (String cache : List.of("1 MB", "1 B")) {
            Load load = Load.incremental(
                    zurich,
                    new MappingLookup(),
                    Map.of(
                            "Table Name",
                            "src",
                            "Source Filter",
                            "id > 0",
                            "Lookup Condition",
                            "id = id",
                            "Return Columns",
                            "ts AS found",
                            "Cache Size",
                            cache));
            load.target.set(Map.of("Field Mapping", "found -> ts", "Excluded Fields", "ts"));
            assertThat(copy(load, tokyo)).as(cache).isEqualTo(ALL);
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void aComputationOrARecordKeepsItsZoneAndRejectsTheRepeatedHour() {
        for (Load load :
                List.of(computing("output ts = ADD_TO_DATE(ts, 'SS', 0)"), throughRecords(Load.incremental(zurich)))) {
            assertThat(copy(load, tokyo)).isEqualTo(UNREPEATED);
            assertThat(reasons(load)).hasSize(3).allMatch(reason -> reason.contains("repeated in"));
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void textThatWasMadeOfItNeedsTheTimeZone() {
        String ports = "output ts = TO_CHAR(ts, 'YYYY-MM-DD HH24:MI:SS.US')";
        Load doubtful = computing(ports);
        assertThat(copy(doubtful, tokyo)).isEmpty();
        assertThat(reasons(doubtful)).hasSize(5).allMatch(reason -> reason.contains("set Time Zone"));

        Load told = computing(ports);
        told.target.set(Map.of("Time Zone", "Europe/Zurich"));
        assertThat(copy(told, tokyo)).isEqualTo(UNREPEATED);
        assertThat(computing(ports.replace("ts =", "ts instant =")).run().failed())
                .contains("an instant port takes this as UTC");
    }

    @DatabaseTest(Engine.MARIADB)
    void aRecordReaderMayHaveShownItInTheZoneOfTheJvm() {
        Load load = Load.incremental(tokyo);
        load.strategy.set(Map.of("Record Reader", load.mapping.addService(new MappingRecordFormat(), Map.of())));

        assertThat(copy(load, tokyo)).isEmpty();
        assertThat(reasons(load)).hasSize(5).allMatch(reason -> reason.contains("set Time Zone"));
    }

    @DatabaseTest(Engine.MARIADB)
    void aPlainColumnIsTakenForTheTargetSessionsTime() {
        zurich.execute(
                "DELETE FROM src WHERE id > 2", "ALTER TABLE src MODIFY ts DATETIME(6), ADD other TIMESTAMP NULL");
        Load load = Load.incremental(tokyo);
        load.target.set(Map.of("Excluded Fields", "other"));

        assertThat(copy(load, zurich)).isEqualTo(UNREPEATED);
    }

    @DatabaseTest(Engine.MARIADB)
    void aDimensionIsDatedByItBesideEitherTypeOfEnd() {
        for (String end : List.of("TIMESTAMP(6) NULL", "DATETIME(6)")) {
            database.execute(
                    "DROP TABLE IF EXISTS dim",
                    "CREATE TABLE dim (sk INT PRIMARY KEY, code INT, id INT, ts TIMESTAMP(6) NULL, ended " + end + ")");
            MockMapping mapping = new MockMapping(zurich, Map.of());
            MockStep source = mapping.add(
                    new IncrementalExtract(),
                    Map.of("SQL Query", "SELECT 1 AS code, id, ts FROM src", "Cursor Column", "ts"));
            MockStep dimension = mapping.add(
                    new SlowlyChangingDimension(),
                    Map.of(
                            "Table Name", "dim",
                            "Natural Key", "code",
                            "Begin Date Column", "ts",
                            "End Date Column", "ended",
                            "Effective Date Field", "ts"));
            Ending ending = new Ending(mapping, Map.of());
            source.connect("success", dimension).connect("success", ending.step());
            dimension.sink("rejected");

            mapping.run(source);

            ending.succeeded();
            assertThat(database.rows(INSTANTS.replace("tgt", "dim")))
                    .isEqualTo(end.startsWith("DATETIME") ? UNREPEATED : ALL);
        }
    }

    @DatabaseTest(Engine.MARIADB)
    void aZoneThatJavaDoesNotKnowStopsTheRun() {
        Load load = Load.incremental(Sessions.inZurich(database, 9002, 60));
        load.source.set(Map.of("Cursor Column", "id")).sink("rejected");

        assertThat(load.run().failed()).contains("The column ts", "time_zone='+00:00'");
    }

    private Load computing(String ports) {
        return Load.incremental(zurich, new MappingExpression(), Map.of("Ports", ports));
    }

    private static Load throughRecords(Load load) {
        String records = load.mapping.addService(new MappingRecordFormat(), Map.of());
        load.strategy.set(Map.of("Record Writer", records));
        load.target.set(Map.of("Record Reader", records));
        return load;
    }

    private static List<String> reasons(Load load) {
        return Rows.of(load.rejected, "_reject_reason");
    }

    /** Loads through another session than the one that reads, and gives the instants that MariaDB's tgt has then. */
    private List<String> copy(Load load, Database target) {
        database.execute("DELETE FROM tgt");
        load.runInto(target).succeeded();
        return database.rows(INSTANTS);
    }
}
