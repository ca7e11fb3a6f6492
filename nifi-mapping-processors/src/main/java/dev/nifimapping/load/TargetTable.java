package dev.nifimapping.load;

import dev.nifimapping.sql.Catalog;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.ColumnRules;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.Undo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a load must know of its table.
 *
 * @param key the columns that updates and deletes match on; empty if there are none
 * @param uniqueKey whether no two rows can share the key
 * @param largestRow in bytes
 */
public record TargetTable(
        TableName name,
        List<Column> columns,
        ColumnRules rules,
        List<Column> key,
        boolean uniqueKey,
        Coupling coupling,
        long largestRow) {
    /** With no update columns, the key is the primary key. */
    public static TargetTable describe(Database database, TableName name, List<String> updateColumns)
            throws SQLException {
        return describe(database, name, updateColumns, Column::exact);
    }

    /** The view gives each column as it is to be written. */
    public static TargetTable describe(
            Database database, TableName name, List<String> updateColumns, UnaryOperator<Column> view)
            throws SQLException {
        Catalog catalog = database.catalog();
        database.dialect().requireTransactions(name);
        List<Column> columns =
                database.columnsOf(database.quote(name)).stream().map(view).toList();
        List<Column> key = new ArrayList<>();
        for (String column : updateColumns) {
            key.add(catalog.column(columns, column, name));
        }
        if (updateColumns.isEmpty()) {
            List<String> primaryKey = catalog.primaryKey(name);
            columns.stream()
                    .filter(column -> primaryKey.contains(column.name()))
                    .forEach(key::add);
        }
        List<String> keyNames = key.stream().map(Column::name).distinct().toList();

        boolean unique = !key.isEmpty()
                && (updateColumns.isEmpty()
                        // Hive has no unique indexes, so the user's word stands.
                        || database.dialect().undo() == Undo.NOTHING
                        || catalog.isUnique(name, keyNames));
        Coupling coupling = database.dialect().coupling(name, keyNames);
        return new TargetTable(
                name,
                columns,
                database.dialect().columnRules(name),
                key.stream().distinct().toList(),
                unique,
                unique || coupling.hasExactKeys() ? coupling : Coupling.ANY,
                database.dialect().largestRow());
    }

    public Column column(Catalog catalog, String written) throws SQLException {
        return catalog.column(columns, written, name);
    }

    /** The table as rows see it that are matched on other columns, which several may share. */
    public TargetTable matchedOn(List<Column> others) {
        return new TargetTable(name, columns, rules, others, false, Coupling.ANY, largestRow);
    }
}
