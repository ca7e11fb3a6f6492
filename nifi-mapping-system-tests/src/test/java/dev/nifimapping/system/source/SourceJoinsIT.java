package dev.nifimapping.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Read;
import java.util.List;
import java.util.Locale;
import java.util.Map;

class SourceJoinsIT {
    private static final String NAMES = "emp.name, dept.name";

    /** Cy has no department, and Law has no employee. The foreign key is named unlike its primary key. */
    private static void createStaff(Database database, String schema) {
        database.execute(
                "CREATE TABLE " + schema + "dept (id INT PRIMARY KEY, name VARCHAR(20))",
                "CREATE TABLE " + schema + "emp (id INT PRIMARY KEY, name VARCHAR(20), department INT, boss INT,"
                        + " FOREIGN KEY (department) REFERENCES " + schema + "dept (id),"
                        + " FOREIGN KEY (boss) REFERENCES " + schema + "emp (id))",
                "INSERT INTO " + schema + "dept VALUES (1, 'Art'), (2, 'Ops'), (3, 'Law')",
                "INSERT INTO " + schema + "emp VALUES (1, 'Ada', 1, NULL), (2, 'Bo', 2, 1), (3, 'Cy', NULL, 2)");
    }

    private static List<String> joined(Database database, String join) {
        return Read.of(
                        database,
                        "Table Name",
                        "emp",
                        "Joined Tables",
                        "dept",
                        "Columns",
                        NAMES,
                        "User Defined Join",
                        join)
                .rows();
    }

    @DatabaseTest
    void tablesAreJoinedOnTheirForeignKeyAndAFilterCannotUndoThat(Database database) {
        createStaff(database, "");
        Read read = Read.of(database, "Table Name", "emp", "Joined Tables", "dept");

        assertThat(read.rows()).containsExactlyInAnyOrder("1|Ada|1|NULL|1|Art", "2|Bo|2|1|2|Ops");
        assertThat(read.schema().names())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .containsExactly("id", "name", "department", "boss", "dept_id", "dept_name");
        read.source.set(Map.of("Columns", NAMES, "Source Filter", "EMP.ID = 1 OR emp.id = 2 ORDER BY 1 DESC WITH UR"));
        assertThat(read.rows()).containsExactly("Bo|Ops", "Ada|Art");
    }

    @DatabaseTest
    void aTableCanBeJoinedToItself(Database database) {
        createStaff(database, "");
        String columns = "emp.name, chief.name";

        assertThat(Read.of(database, "Table Name", "emp", "Joined Tables", "emp chief", "Columns", columns)
                        .rows())
                .containsExactlyInAnyOrder("Bo|Ada", "Cy|Bo");
        assertThat(Read.of(
                                database,
                                "Table Name",
                                "emp",
                                "Columns",
                                "e.name, b.name",
                                "User Defined Join",
                                "emp e LEFT JOIN emp AS b ON e.boss = b.id")
                        .rows())
                .containsExactlyInAnyOrder("Ada|NULL", "Bo|Ada", "Cy|Bo");
    }

    @DatabaseTest
    void aUserDefinedJoinIsAConditionOrAJoin(Database database) {
        createStaff(database, "");

        assertThat(joined(database, "emp.boss = dept.id")).containsExactlyInAnyOrder("Bo|Art", "Cy|Ops");
        assertThat(joined(database, "{ EMP LEFT OUTER JOIN DEPT on EMP.DEPARTMENT = DEPT.ID } AND emp.id > 1 -- why"))
                .containsExactlyInAnyOrder("Bo|Ops", "Cy|NULL");
        assertThat(joined(
                        database,
                        "{emp INNER JOIN emp b ON emp.boss = b.id RIGHT OUTER JOIN dept ON b.department = dept.id}"))
                .containsExactlyInAnyOrder("Bo|Art", "Cy|Ops", "NULL|Law");
    }

    @DatabaseTest
    void bracesWorkAfterTheWhereOfAQuery(Database database) {
        createStaff(database, "");

        assertThat(Read.of(database, "Columns", "who, place", "SQL Query", """
                        SELECT e.name, dept.name FROM emp e, dept -- the {tables JOIN} below
                        WHERE { e LEFT OUTER JOIN dept ON e.department = dept.id } AND e.id > {fn ABS(-1)} ORDER BY 1;
                        """).rows("who", "place"))
                .containsExactly("Bo|Ops", "Cy|NULL");
    }

    @DatabaseTest
    void theSchemaIsOverriddenInEveryJoinAndInTheFilter(Database database) {
        createStaff(database, "");
        // In MariaDB a schema is a database, which outlives the test's own.
        String schema = "live" + Math.abs((long) database.url().hashCode());
        database.execute("CREATE SCHEMA " + schema);
        createStaff(database, schema + ".");
        database.execute("UPDATE " + schema + ".dept SET name = UPPER(name)");
        Read read = Read.of(
                database,
                "Schema Name",
                schema,
                "Table Name",
                "emp",
                "Columns",
                NAMES,
                "Source Filter",
                "COALESCE(dev.dept.id, 0) <> 2 AND COALESCE(emp.id, 0) <> 2");
        Map<String, List<String>> joins = Map.of(
                "INNER", List.of("Ada|ART"),
                "LEFT OUTER", List.of("Ada|ART", "Cy|NULL"),
                "RIGHT OUTER", List.of("Ada|ART", "NULL|LAW"),
                "FULL OUTER", List.of("Ada|ART", "Cy|NULL", "NULL|LAW"),
                "CROSS", List.of("Ada|ART", "Ada|LAW", "Cy|ART", "Cy|LAW"));

        joins.forEach((type, rows) -> {
            if (database.engine() == Engine.POSTGRESQL || !type.startsWith("FULL")) {
                String on = type.equals("CROSS") ? "" : " ON dev.emp.department = dev.dept.id";
                read.source.set(Map.of("User Defined Join", "dev.emp " + type + " JOIN dev.dept" + on));
                assertThat(read.rows()).as(type).containsExactlyInAnyOrderElementsOf(rows);
            }
        });
    }

    @DatabaseTest
    void namesMayBeReservedWordsOrHoldDotsAndSpecialCharacters(Database database) {
        String quote = database.engine() == Engine.MARIADB ? "`" : "\"";
        database.execute(
                "CREATE TABLE `order` (`group` INT PRIMARY KEY, `a, b%` INT)".replace("`", quote),
                "CREATE TABLE `line.item` (`select` INT PRIMARY KEY, `it's #` INT, FOREIGN KEY (`select`) REFERENCES `order` (`group`))"
                        .replace("`", quote),
                "INSERT INTO `order` VALUES (1, 7), (2, 8)".replace("`", quote),
                "INSERT INTO `line.item` VALUES (2, 7)".replace("`", quote));
        Read read = Read.of(database, "Table Name", "line.item", "Joined Tables", "order");

        assertThat(read.rows()).containsExactly("2|7|2|8");
        read.source.set(Map.of(
                "User Defined Join", "{ order JOIN \"line.item\" ON order.\"a, b%\" = \"line.item\".\"it's #\" }",
                "Source Filter", "order.group < 5",
                "Columns", "group, \"it's #\" AS \"x.y\""));
        assertThat(read.rows("group", "x.y")).containsExactly("1|7");
    }

    @DatabaseTest
    void aParameterCanBeTheTableWhileTheSqlKeepsItsName(Database database) {
        createStaff(database, "");
        Read read = new Read(
                database,
                Map.of("$$Object", "parameter string = emp"),
                Map.of(
                        "Table Name", "$$Object",
                        "Table Alias", "STAFF",
                        "User Defined Join", "{ STAFF INNER JOIN dept ON STAFF.DEPARTMENT = DEPT.ID }",
                        "Source Filter", "STAFF.ID IN (SELECT emp.boss FROM emp WHERE emp.id = 3)",
                        "Columns", "staff.name, dept.*"));

        assertThat(read.rows()).containsExactly("Bo|2|Ops");
    }

    @DatabaseTest(Engine.H2)
    void aJoinIsNeverGuessed(Database database) {
        createStaff(database, "");
        database.execute(
                "CREATE TABLE move (was INT REFERENCES dept, now INT REFERENCES dept)", "CREATE TABLE lone (n INT)");

        assertThat(Read.of(database, "Table Name", "move", "Joined Tables", "dept")
                        .failure())
                .contains("more than one way", "\"WAS\"", "\"NOW\"");
        assertThat(Read.of(database, "Table Name", "emp", "Joined Tables", "dept, lone")
                        .failure())
                .contains("No foreign keys link", "User Defined Join");
        assertThat(Read.of(database, "Table Name", "lone", "User Defined Join", "{emp JOIN dept ON boss = dept.id}")
                        .failure())
                .contains("leaves out", "LONE");
        assertThat(Read.of(database, "Table Name", "emp", "Joined Tables", "emp")
                        .failure())
                .contains("alias");
        assertThat(Read.of(database, "Table Name", "emp", "Joined Tables", "dept", "Columns", "name")
                        .failure())
                .contains("write its table before it");
    }

    @DatabaseTest(Engine.H2)
    void aTableThatTheJoinNamesIsNotSwappedForItsNamesake(Database database) {
        createStaff(database, "");
        database.execute("CREATE SCHEMA hr");
        createStaff(database, "hr.");
        Read read = Read.of(database, "Table Name", "emp", "User Defined Join", "hr.emp CROSS JOIN hr.dept");

        assertThat(read.failure()).contains("names HR.EMP", "gives PUBLIC.EMP");
        read.source.set(Map.of("Schema Name", "hr"));
        assertThat(read.rows()).hasSize(9);
    }
}
