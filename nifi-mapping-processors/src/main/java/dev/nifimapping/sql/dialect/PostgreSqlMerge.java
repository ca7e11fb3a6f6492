package dev.nifimapping.sql.dialect;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.Upsert;
import java.sql.SQLException;
import java.util.List;

/** One MERGE for many independent rows with different keys. */
final class PostgreSqlMerge extends PostgreSqlArrayStatements implements Upsert {
    PostgreSqlMerge(Database database, TableLayout layout, PostgreSqlDriver driver) {
        super(database, layout, driver);
    }

    @Override
    public int upsert(List<Row> rows) throws SQLException {
        String whenMatched = layout.updated().equals(layout.key()) ? "" : " WHEN MATCHED THEN UPDATE " + setChanges();
        int stored = count(rows);
        run(
                "MERGE INTO " + table + " target USING " + arrays(layout.all()) + " ON " + matchesChanges()
                        + whenMatched + " WHEN NOT MATCHED THEN INSERT " + insertedColumns() + " VALUES ("
                        + changes(layout.all()) + ")",
                rows);
        return rows.size() - stored;
    }
}
