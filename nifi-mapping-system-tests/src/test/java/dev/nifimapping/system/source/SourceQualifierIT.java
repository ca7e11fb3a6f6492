package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Read;
import java.util.List;
import java.util.Map;

class SourceQualifierIT {
    private static void createPeople(Database database) {
        Load.createTables(database, "id INT, name VARCHAR(20), pay DECIMAL(12,4), seen DATETIME(6)");
        database.execute("INSERT INTO src VALUES (1, 'O''Brien', 10.5, '2024-02-01 00:00:00.000001'),"
                + " (2, 'Ng', 10.5, '2024-02-01 00:00:00.000002'), (3, 'Ng', 7.125, '2024-01-02 12:00:00')");
    }

    @DatabaseTest
    void aFilterMayEndInMoreThanACondition(Database database) {
        createPeople(database);
        Read read = new Read(
                database,
                Map.of("$$None", "parameter string", "$$Some", "parameter string = id < 3"),
                Map.of("Table Name", "src", "Columns", "id", "Sort Order", "src.id DESC"));

        for (String filter : List.of(
                "$$Some WITH UR",
                "$$Some -- not 3; that's ORDER BY design",
                "WHERE id < 3 FOR READ ONLY with ur; -- pasted",
                "id < 3 AND name <> 'WITH UR'")) {
            read.source.set(Map.of("Source Filter", filter));
            assertThat(read.rows()).as(filter).containsExactly("2", "1");
        }
        read.source.set(Map.of("Source Filter", "$$None WITH UR"));
        assertThat(read.rows()).containsExactly("3", "2", "1");
        read.source.set(Map.of("Source Filter", "id > 1 ORDER BY id"));
        assertThat(read.failure()).contains("only one of Sort Order");
        assertThat(Read.of(database, "Table Name", "src", "Source Filter", "id > 0 ORDER BY pay, id LIMIT 2")
                        .rows("id"))
                .containsExactly("3", "1");
    }

    @DatabaseTest
    void quotesAndEveryDigitOfADatetimeSurviveExpansion(Database database) {
        createPeople(database);
        Read read = new Read(
                database,
                Map.of("$$Who", "parameter string = O'Brien", "$$D", "parameter datetime = 2024-02-01 00:00:00.000001"),
                Map.of("Table Name", "src", "Source Filter", "name = '$$Who'"));
        assertThat(read.rows("id")).containsExactly("1");

        for (String time : List.of("$$D", "'$$D'", "TO_DATE('$$D')", "TO_DATE('$$D', 'MM/DD/YYYY HH24:MI:SS')")) {
            read.source.set(Map.of("Source Filter", "seen > " + time + " AND seen <= $$$SessStartTime"));
            assertThat(read.rows("id")).as(time).containsExactly("2");
        }
        read.source.set(Map.of("Source Filter", "name = ‘$$Who’"));
        assertThat(read.source.validationErrors()).singleElement().asString().contains("curly quotes");
    }

    @DatabaseTest
    void fieldsAreChosenTypedMadeDistinctAndSorted(Database database) {
        createPeople(database);
        Read read = Read.of(
                database,
                "Table Name",
                "src",
                "Columns",
                "pay AS wage decimal(6, 3)\r\nNAME string(8),",
                "Select Distinct",
                "true",
                "Number Of Sorted Ports",
                "2");
        database.execute("INSERT INTO src VALUES (4, 'Ng', 10.5, NULL)");

        assertThat(read.rows()).containsExactly("7.125|Ng", "10.500|Ng", "10.500|O'Brien");
        assertThat(read.schema().fields())
                .map(field -> field.type().toString())
                .containsExactly("decimal(6,3)", "string(8)");
        read.source.set(Map.of("Columns", "pay AS wage decimal(6,2), name"));
        assertThat(read.failure()).contains("wage does not suit its type").doesNotContain("7.125");
        read.source.set(Map.of("Columns", "nam, id"));
        assertThat(read.failure()).containsIgnoringCase("the nearest is name");
        read.source.set(Map.of("Columns", "pay * 2"));
        assertThat(read.source.validationErrors()).singleElement().asString().contains("Only an SQL Query");
    }

    @DatabaseTest(Engine.H2)
    void aQuerysColumnsAreChosenByNameOrNamedInOrder(Database database) {
        createPeople(database);
        Read read = Read.of(
                database,
                "SQL Query",
                "SELECT id, name, pay * 2 FROM src WHERE id = 3 WITH UR",
                "Columns",
                "name AS who, id string");

        assertThat(read.rows()).containsExactly("Ng|3");
        read.source.set(Map.of("Columns", "id, who, twice decimal(4,2)"));
        assertThat(read.rows("who", "twice")).containsExactly("Ng|14.25");
        read.source.set(Map.of("Columns", "name, id, twice"));
        assertThat(read.failure()).contains("by name, or name them all in that order");
    }

    @DatabaseTest(Engine.H2)
    void onlyVerboseDataLogsRows(Database database) {
        createPeople(database);
        Map<String, List<String>> logged = Map.of(
                "Terse", List.of(),
                "Normal", List.of("read 1 rows"),
                "Verbose Initialization", List.of("read 1 rows", "WHERE id = 1", "PAY decimal(12,4)"),
                "Verbose Data", List.of("read 1 rows", "WHERE id = 1", "PAY decimal(12,4)", "NAME=O'Brien"));

        logged.forEach((level, parts) -> {
            Read read = Read.of(database, "Table Name", "src", "Source Filter", "id = 1", "Tracing Level", level);
            read.rows();
            List<String> log = read.source.log();
            assertThat(log).hasSameSizeAs(parts);
            assertThat(parts).allMatch(part -> log.stream().anyMatch(line -> line.contains(part)));
        });
    }

    @DatabaseTest
    void verifyShowsTheSqlAndHasItCheckedWithoutRunningAnything(Database database) {
        createPeople(database);
        // The subquery gives several rows, which the database would refuse if it ran it.
        Read read = new Read(
                database,
                Map.of("$$Who", "parameter string = O'Brien"),
                Map.of(
                        "Table Name", "src",
                        "Source Filter", "name = '$$Who' AND id = (SELECT id FROM src)",
                        "Pre SQL", "DELETE FROM src"));

        assertThat(read.source.verify())
                .allMatch(line -> line.startsWith("SUCCESSFUL"))
                .anyMatch(line -> line.contains("WHERE name = 'O''Brien'"))
                .anyMatch(line -> line.contains("DELETE FROM src"));
        read.source.set(Map.of("Source Filter", "nome = '$$Who'"));
        assertThat(read.source.verify())
                .anyMatch(line -> line.matches("(?is)FAILED SQL.*nome.*The SQL is.*O''Brien.*"));
        assertThat(database.rows("SELECT count(*) FROM src")).containsExactly("3");
        assertThat(read.mapping.state()).isEmpty();
    }
}
