package dev.nifimapping.system.load;

import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.SlowlyChangingDimension;
import dev.nifimapping.processors.UpdateStrategy;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** Loads the table dim. Rows are written op, code, name, salary, since. The name is Type 1, and the salary Type 2. */
final class DimensionLoad {
    static final String VERSIONS = "SELECT code, name, salary, began, ended, live FROM dim ORDER BY code, sk";
    static final Map<String, String> DATED = Map.of("Effective Date Field", "since");

    final MockMapping mapping;
    final MockStep source;
    final MockStep strategy;
    final MockStep target;
    final Ending ending;
    final List<MockFlowFile> rejected;
    private final Database database;

    DimensionLoad(Database database) {
        this.database = database;
        mapping = new MockMapping(database, Map.of());
        source = mapping.add(
                new ParameterizedSourceQualifier(),
                Map.of("SQL Query", "SELECT op, code, name, salary, since FROM src ORDER BY seq"));
        strategy = mapping.add(new UpdateStrategy(), Map.of("Update Strategy Expression", "op"));
        target = mapping.add(
                new SlowlyChangingDimension(),
                Map.of(
                        "Table Name", "dim",
                        "Natural Key", "code",
                        "Type 1 Columns", "name",
                        "Begin Date Column", "began",
                        "End Date Column", "ended",
                        "Current Flag Column", "live",
                        "Excluded Fields", "op, since"));
        ending = new Ending(mapping, Map.of());
        source.connect("success", strategy).connect("success", target).connect("success", ending.step());
        rejected = target.sink("rejected");
    }

    static DimensionLoad withNewTables(Database database) {
        database.execute(
                "CREATE TABLE src (seq INT, op INT, code VARCHAR(9), name VARCHAR(9), salary INT, since DATE)",
                dimensionTable("dim", ""));
        return new DimensionLoad(database);
    }

    static String dimensionTable(String table, String keyDefault) {
        return "CREATE TABLE " + table + " (sk INT " + keyDefault + " PRIMARY KEY, code VARCHAR(9), name VARCHAR(5),"
                + " salary INT CHECK (salary > 0), began DATE, ended DATE, live CHAR(1))";
    }

    Ending load(Map<String, String> attributes, String... rows) {
        database.execute("DELETE FROM src", Load.series("src", 0, rows.length - 1, n -> n + ", " + rows[n]));
        source.enqueue(new byte[0], attributes);
        mapping.drain();
        return ending;
    }

    Map<String, Integer> load(String... rows) {
        return load(Map.of(), rows).succeeded();
    }

    Map<String, Integer> loadOn(String day, String... rows) {
        return load(Map.of("mapping.global.CM__SCDATE", day), rows).succeeded();
    }
}
