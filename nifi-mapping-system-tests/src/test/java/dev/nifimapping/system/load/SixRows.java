package dev.nifimapping.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.mock.Load;
import java.util.List;
import java.util.Map;

/** An incremental load of six rows in three batches. */
final class SixRows {
    static final List<String> ALL = List.of("1", "2", "3", "4", "5", "6");

    private SixRows() {}

    static Load sixRows(Database database, String key, Map<String, String> service) {
        Load.createTables(database, "id INT " + key + ", ts INT");
        database.execute(Load.series("src", 1, 6, n -> n + ", " + n));
        Load load = Load.incremental(database, service);
        load.source.set(Map.of("Rows Per Batch", "2"));
        return load;
    }

    /** Leaves the first batch with the target, and fails the run on the row that begins the second. */
    static void failAtRow(int id, Load load) {
        load.flagging("IIF(id = " + id + ", 1 / 0, DD_INSERT)").source.trigger();
        load.strategy.trigger();
        load.target.trigger();
        load.mapping.drain();
        assertThat(load.ending.failed()).contains("Row 1 of batch 2", "nothing is connected to rejected");
        load.flagging("DD_INSERT");
    }
}
