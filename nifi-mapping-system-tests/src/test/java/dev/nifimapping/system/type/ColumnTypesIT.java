package dev.nifimapping.system.type;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.Rows;
import java.util.Map;

/** Every column type through IncrementalExtract. */
class ColumnTypesIT {
    @DatabaseTest
    void everyValueArrivesUnchanged(Database database) {
        ColumnTypes.copyAll(database, flag -> {
            Load load = Load.incremental(database).flagging(flag);
            load.source.set(Map.of("Cursor Column", "id"));
            load.run().succeeded();
            return Rows.of(load.rejected, "_reject_reason");
        });
    }
}
