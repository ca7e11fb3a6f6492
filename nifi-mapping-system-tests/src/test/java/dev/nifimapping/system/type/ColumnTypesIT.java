package dev.nifimapping.system.type;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.List;
import java.util.Map;

/** Every column type through IncrementalExtract. */
class ColumnTypesIT {
    @DatabaseTest
    void everyValueArrivesUnchanged(Database database) {
        ColumnTypes.copyAll(database, flag -> load(database, flag));
    }

    /** A foreign key to itself makes the table take each upsert as one statement. */
    @DatabaseTest(Engine.POSTGRESQL)
    void everyValueArrivesUnchangedByAnUpsertInOrder(Database database) {
        ColumnTypes.copyAll(database, flag -> {
            database.execute("ALTER TABLE tgt ADD FOREIGN KEY (id) REFERENCES tgt");
            return load(database, "DD_UPDATE");
        });
    }

    private static List<String> load(Database database, String flag) {
        Load load = Load.incremental(database).flagging(flag);
        load.source.set(Map.of("Cursor Column", "id"));
        load.run().succeeded();
        return Rows.of(load.rejected, "_reject_reason");
    }
}
