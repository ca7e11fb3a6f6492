package dev.nifimapping.sql.dialect;

import com.google.common.base.CharMatcher;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.value.Kind;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Finds a table's {@link Coupling} in databases whose text keys may be equal without being the same. */
final class PlainTables {
    private PlainTables() {}

    /**
     * Only exact numbers and dates are known to be compared as in Java.
     *
     * @param query tells the coupling on an exact primary key; its placeholders stand for the table's qualifier and
     *     name, in turn
     */
    static Coupling coupling(Database database, TableName table, List<String> key, String query) throws SQLException {
        if (key.isEmpty()) {
            return Coupling.ANY;
        }
        boolean primary = Set.copyOf(database.catalog().primaryKey(table)).equals(Set.copyOf(key));
        boolean exact = database.columnsOf(database.quote(table)).stream()
                .filter(column -> key.contains(column.name()))
                .allMatch(PlainTables::equalsAsInJava);
        Object[] names = new Object[CharMatcher.is('?').countIn(query)];
        Arrays.setAll(names, index -> index % 2 == 0 ? String.valueOf(table.qualifier()) : table.name());
        return Coupling.ask(database, query, names).forKey(primary, exact);
    }

    static boolean equalsAsInJava(Column column) {
        Kind kind = column.type().kind();
        return kind.isInteger()
                || kind == Kind.DATE
                || (kind == Kind.DECIMAL && column.type().precision() > 0);
    }
}
