package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import java.util.List;
import java.util.Map;

/** Verify asks for the rights that a target's settings can need, and for no others. */
class TargetRightsIT {
    @DatabaseTest
    void whatTheLoginMayNotDoIsNamedAndNoRowChanges(Database database) {
        String numbered = database.engine() == Engine.MARIADB ? "AUTO_INCREMENT" : "GENERATED ALWAYS AS IDENTITY";
        String stored = database.engine() == Engine.H2 ? "" : " STORED";
        database.execute(
                "CREATE TABLE tgt (id INT " + numbered + " PRIMARY KEY, a INT NOT NULL, b INT NOT NULL,"
                        + " twice INT GENERATED ALWAYS AS (a * 2)" + stored + ")",
                "INSERT INTO tgt (a, b) VALUES (1, 2)",
                "CREATE USER inserter " + (database.engine() == Engine.MARIADB ? "IDENTIFIED BY" : "PASSWORD")
                        + " 'inserter'",
                "GRANT SELECT, INSERT ON tgt TO inserter");
        Load load = Load.query(database, "SELECT 1 AS a, 2 AS b");
        load.target.runner().setValidateExpressionUsage(false);
        assertThat(rights(load, Map.of())).isEqualTo("SUCCESSFUL Rights: The login may [INSERT, UPDATE, DELETE]");

        load.mapping.pool().use(database.withLogin("inserter", "inserter"));

        assertThat(rights(load, Map.of()))
                .startsWith("FAILED")
                .contains("refuses UPDATE", "refuses DELETE", "Grant")
                .doesNotContain("refuses INSERT");
        assertThat(rights(load, Map.of("Update Mode", "No Updates", "Allow Deletes", "false")))
                .endsWith("The login may [INSERT]");
        assertThat(rights(load, Map.of("Treat Rows As", "Upsert")))
                .contains("refuses UPDATE")
                .doesNotContain("refuses DELETE");
        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("1|1|2|2");
    }

    private static String rights(Load load, Map<String, String> properties) {
        List<String> report = load.target.set(properties).verify();
        return report.stream()
                .filter(line -> line.contains(" Rights: "))
                .findFirst()
                .orElse(report.toString());
    }
}
