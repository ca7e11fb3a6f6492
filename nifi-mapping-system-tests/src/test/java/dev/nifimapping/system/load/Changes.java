package dev.nifimapping.system.load;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.mock.Load;
import java.util.List;
import java.util.Map;

/** Loads of a few listed changes, for the tests of DataDrivenTarget. */
final class Changes {
    static final String TARGET = "SELECT id, name FROM tgt ORDER BY id";
    static final String KEYED = "id INT PRIMARY KEY, name VARCHAR(5)";

    private Changes() {}

    /** The table src lists changes in order. Its op is the DD_ code, which the strategy reads and the target keeps. */
    static Load changes(Database database, String targetColumns, String... rows) {
        database.execute(
                "CREATE TABLE src (seq INT, op INT, id INT, name VARCHAR(50))",
                "CREATE TABLE tgt (op INT, " + targetColumns + ")",
                Load.series("src", 0, rows.length - 1, n -> n + ", " + rows[n]));
        return Load.query(database, "SELECT op, id, name FROM src ORDER BY seq").flagging("op");
    }

    /** Runs on a table that holds just row 1, and returns what it holds then. */
    static List<String> runWith(Database database, Load load, Map<String, String> properties) {
        database.execute("DELETE FROM tgt", "INSERT INTO tgt VALUES (0, 1, 'old')");
        load.rejected.clear();
        load.target.set(properties);
        load.run().succeeded();
        return database.rows(TARGET);
    }

    /** Loads the first row, and fails the run on the second, whose name is b. */
    static void failAtSecondRow(Load load) {
        load.source.set(Map.of("Rows Per Batch", "1"));
        load.failAt("name = 'b'", "op");
    }
}
