package dev.nifimapping.sql.dialect;

import dev.nifimapping.row.Row;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.Upsert;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each row's UPDATE and INSERT as one statement. Unlike ON CONFLICT, it needs no index and begins no insert in vain. */
final class PostgreSqlUpsert extends PostgreSqlStatements implements Upsert {
    /** An insert of no row still needs its right and fires statement triggers. A parent's trigger may hide its count. */
    private static final String SUITS = """
            SELECT 1 FROM pg_class
            WHERE oid = ?::regclass AND (relkind = 'p' OR relkind = 'r' AND NOT relhassubclass) AND NOT relhasrules
              AND has_table_privilege(oid, 'INSERT')
              AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgtype & 1 = 0)
            """;

    private PostgreSqlUpsert(Database database, TableLayout layout) {
        super(database, layout);
    }

    static Optional<Upsert> of(Database database, TableLayout layout) throws SQLException {
        return database.strings(SUITS, database.quote(layout.table())).isEmpty()
                ? Optional.empty()
                : Optional.of(new PostgreSqlUpsert(database, layout));
    }

    @Override
    public int upsert(List<Row> rows) throws SQLException {
        String sql = "WITH mapping_updated AS (" + updateSql() + " RETURNING 1) " + insertOneSql()
                + " WHERE NOT EXISTS (TABLE mapping_updated)";
        List<Integer> placeholders = Stream.of(layout.updated(), layout.key(), layout.all())
                .flatMap(List::stream)
                .toList();
        return IntStream.of(execute(sql, placeholders, rows)).sum();
    }
}
