package dev.nifimapping.sql.dialect;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableStatements;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A session cannot name a TIMESTAMP in the hour that its zone repeats. So the rows that have one, and only those, are
 * sent with the session held at one offset.
 */
@SuppressWarnings("try") // The offset is held for the sake of what runs meanwhile.
class MariaDbStatements extends TableStatements {
    private final MariaDbZone zone;
    private final int[] timestamps;

    MariaDbStatements(Database database, TableLayout layout, MariaDbZone zone) {
        super(database, layout);
        this.zone = zone;
        this.timestamps = IntStream.range(0, layout.columns().size())
                .filter(at -> layout.columns().get(at).hasClockChanges())
                .toArray();
    }

    @Override
    public List<Row> select(List<Row> keys) throws SQLException {
        if (keys.stream().noneMatch(key -> isRepeated(key, layout.key()))) {
            return super.select(keys);
        }
        try (MariaDbZone.Restoring held = zone.holdOffset()) {
            return super.select(keys);
        }
    }

    @Override
    protected int[] execute(String sql, List<Integer> placeholders, List<Row> rows) throws SQLException {
        int[] counts = new int[rows.size()];
        int start = 0;
        while (start < rows.size()) {
            boolean repeated = isRepeated(rows.get(start), placeholders);
            int end = start + 1;
            while (end < rows.size() && isRepeated(rows.get(end), placeholders) == repeated) {
                end++;
            }
            try (MariaDbZone.Restoring held = repeated ? zone.holdOffset() : null) {
                int[] stretch = super.execute(sql, placeholders, rows.subList(start, end));
                System.arraycopy(stretch, 0, counts, start, stretch.length);
            }
            start = end;
        }
        return counts;
    }

    final boolean isRepeated(Row row, List<Integer> bound) {
        for (int at : timestamps) {
            Object value = bound.contains(at) ? row.get(at) : null;
            if (value != null && layout.columns().get(at).cannotName(value)) {
                return true;
            }
        }
        return false;
    }
}
