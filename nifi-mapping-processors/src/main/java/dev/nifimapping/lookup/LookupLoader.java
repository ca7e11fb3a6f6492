package dev.nifimapping.lookup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.select.Selection;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.HiddenInstants;
import dev.nifimapping.sql.Query;
import dev.nifimapping.sql.QueryRows;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.sql.text.SqlTemplate;
import dev.nifimapping.transform.Projection;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads a lookup for one run. Later queries could see the run's own writes, so they are used only for a table that no
 * target of the mapping loads. Any other lookup that exceeds its memory is copied to disk.
 *
 * @param loadedTables the Table Names of the mapping's targets, as written
 */
public record LookupLoader(
        Connections connections,
        SqlTemplate template,
        List<String> loadedTables,
        PartlyLoaded partlyLoaded,
        boolean readsRows) {
    /** PowerCenter's overrides end in {@code ORDER BY ... --} to have their own order. */
    private static final Pattern ORDERED = Pattern.compile("\\bORDER\\s+BY\\b", Pattern.CASE_INSENSITIVE);

    /** Has the database check a lookup, and learns its columns. */
    public static LookupLoader withoutRows(Connections connections, SqlTemplate template) {
        return new LookupLoader(connections, template, List.of(), new PartlyLoaded(Set.of()), false);
    }

    public LookupTable load(LookupDefinition definition) throws SQLException, IOException {
        try (Database database = connections.borrow()) {
            String override = definition.override();
            return override == null
                    ? loadTable(database, definition)
                    : loadQuery(
                            database,
                            definition,
                            Selection.ofQuery(database, template.sql(override, database.quoting()), List.of())
                                    .select());
        }
    }

    private LookupTable loadQuery(Database database, LookupDefinition definition, String sql)
            throws SQLException, IOException {
        Set<String> seen = partlyLoaded.readBy(sql, database);
        try (QueryRows rows = open(database, sql)) {
            int[] wanted = definition.columns().stream()
                    .mapToInt(name -> Projection.indexOf(rows.schema(), name))
                    .toArray();
            Search search = new Search(
                    definition.condition(),
                    new RowSchema(
                            Arrays.stream(wanted).mapToObj(rows.schema()::field).toList()));
            Snapshot.Source narrowed = () -> {
                Row row = rows.next();
                return row == null
                        ? null
                        : Row.of(Arrays.stream(wanted).mapToObj(row::get).toArray());
            };
            Candidates snapshot = Snapshot.read(
                            narrowed, search, ORDERED.matcher(sql).find(), definition.cache(), true)
                    .orElseThrow();
            return new LookupTable(definition, search, snapshot, true, seen);
        }
    }

    private LookupTable loadTable(Database database, LookupDefinition definition) throws SQLException, IOException {
        String schema = template.name(requireNonNullElse(definition.schema(), ""));
        TableName table = database.catalog()
                .table(schema.isEmpty() ? null : schema, template.name(requireNonNull(definition.table())));
        String filter = template.sql(requireNonNullElse(definition.filter(), ""), database.quoting());
        String from = Selection.ofTable(database, table, filter).from();
        List<Column> all = database.columnsOf(from);
        List<Column> columns = new ArrayList<>();
        for (String name : definition.columns()) {
            Column column = database.catalog().column(all, name, table);
            columns.add(definition.compares(name) ? column : column.exact());
        }
        String select = columns.stream()
                .map(column -> database.quote(column.name()))
                .collect(joining(", ", "SELECT ", HiddenInstants.after(columns) + " FROM " + from));
        Search search = new Search(
                definition.condition(),
                new RowSchema(columns.stream().map(Column::field).toList()));
        boolean indirect = Ascii.toUpperCase(filter).contains("SELECT") || isView(database, table);
        Set<String> seen = indirect
                ? partlyLoaded.readBy(from, database)
                : Sets.intersection(partlyLoaded.tables(), Set.of(table.toString()));
        boolean mayChange = indirect || mayBeLoaded(table);
        // A ? in the filter would pass for a parameter.
        boolean queryable = !mayChange && !filter.contains("?") && QueriedRows.canServe(search, columns);
        try (QueryRows rows = open(database, select)) {
            Candidates candidates = Snapshot.read(rows::next, search, false, definition.cache(), !queryable)
                    .orElseGet(() -> new QueriedRows(
                            connections,
                            select,
                            columns,
                            search,
                            definition.cache().bytes()));
            return new LookupTable(definition, search, candidates, mayChange, seen);
        }
    }

    private QueryRows open(Database database, String sql) throws SQLException {
        return QueryRows.open(
                database,
                new Query(
                        readsRows
                                ? sql
                                : "SELECT * FROM "
                                        + Selection.ofQuery(database, sql, List.of())
                                                .from() + " WHERE 1 = 0"));
    }

    /** Targets that are not known yet can load any table. */
    private boolean mayBeLoaded(TableName table) {
        return loadedTables.isEmpty()
                || loadedTables.stream()
                        .map(template::name)
                        .anyMatch(name -> name.equalsIgnoreCase(table.name())
                                || name.substring(name.indexOf('.') + 1).equalsIgnoreCase(table.name()));
    }

    private static boolean isView(Database database, TableName table) throws SQLException {
        try (ResultSet views = database.connection()
                .getMetaData()
                .getTables(table.catalog(), table.schema(), table.name(), new String[] {"VIEW"})) {
            return views.next();
        }
    }
}
