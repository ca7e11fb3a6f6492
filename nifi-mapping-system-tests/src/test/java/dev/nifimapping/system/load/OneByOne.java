package dev.nifimapping.system.load;

import dev.nifimapping.system.database.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The oracle: applies changes to tgt with one statement each. */
final class OneByOne {
    /** The values are SQL literals. */
    record Change(int seq, int op, String id, String name, String parent) {}

    record Result(List<String> table, List<String> journal, List<String> rejected, Map<String, Integer> counts) {}

    private final Database database;

    OneByOne(Database database) {
        this.database = database;
        database.execute("CREATE TABLE journal (n SERIAL PRIMARY KEY, id INT)");
    }

    Result apply(List<Change> changes, boolean elseInsert) throws SQLException {
        Map<String, Integer> counts = new TreeMap<>();
        List<String> rejected = new ArrayList<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (Change change : changes) {
                List<String> effects = effects(change, elseInsert, statement);
                effects.forEach(effect -> counts.merge(effect, 1, Integer::sum));
                if (effects.contains("errors")) {
                    rejected.add("" + change.seq);
                }
            }
        }
        return result(rejected, counts);
    }

    Result result(List<String> rejected, Map<String, Integer> counts) {
        return new Result(
                database.rows("SELECT * FROM tgt").stream().sorted().toList(),
                database.rows("SELECT id FROM journal ORDER BY n"),
                rejected,
                counts);
    }

    private static List<String> effects(Change change, boolean elseInsert, Statement statement) {
        String where = " WHERE id = " + change.id;
        try {
            if (change.op == 2) {
                return List.of(statement.executeUpdate("DELETE FROM tgt" + where) > 0 ? "deleted" : "unmatched");
            }
            if (change.op == 1) {
                if (statement.executeUpdate(
                                "UPDATE tgt SET name = " + change.name + ", parent = " + change.parent + where)
                        > 0) {
                    return List.of("updated");
                }
                if (!elseInsert) {
                    return List.of("unmatched", "errors");
                }
            }
            statement.executeUpdate(
                    "INSERT INTO tgt VALUES (" + String.join(", ", change.id, change.name, change.parent) + ")");
            return List.of("inserted");
        } catch (SQLException refused) {
            return List.of("errors");
        }
    }
}
