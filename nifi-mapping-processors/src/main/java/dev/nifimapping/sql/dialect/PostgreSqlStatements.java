package dev.nifimapping.sql.dialect;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.TableStatements;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For a table of any coupling. Inserts share a statement only where nothing can tell. */
class PostgreSqlStatements extends TableStatements {
    /** Fewer gain too little to ask the catalog. */
    private static final int FEWEST_TOGETHER = 20;

    private @Nullable Boolean insertsInTurn;

    PostgreSqlStatements(Database database, TableLayout layout) {
        super(database, layout);
    }

    @Override
    public void insert(List<Row> rows) throws SQLException {
        if (rows.size() >= FEWEST_TOGETHER && insertsInTurn()) {
            insertTogether(rows);
        } else {
            execute(insertOneSql(), layout.all(), rows);
        }
    }

    private boolean insertsInTurn() throws SQLException {
        if (insertsInTurn == null) {
            insertsInTurn = PostgreSqlCoupling.insertsInTurn(database, layout.table());
        }
        return insertsInTurn;
    }

    void insertTogether(List<Row> rows) throws SQLException {
        super.insert(rows);
    }

    /** With VALUES, the driver's reWriteBatchedInserts would join the rows. */
    final String insertOneSql() {
        return insertSelecting(each(layout.all(), ", ", (name, at) -> "?"));
    }

    final String insertSelecting(String values) {
        return "INSERT INTO " + table + " " + insertedColumns() + " SELECT " + values;
    }

    final String insertedColumns() {
        return "(" + names(layout.all()) + ") OVERRIDING SYSTEM VALUE";
    }
}
