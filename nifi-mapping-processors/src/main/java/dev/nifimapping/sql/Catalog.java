package dev.nifimapping.sql;

import dev.nifimapping.variable.Spelling;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds tables, columns and keys. A name matches as the database would match it unquoted, then exactly. */
public final class Catalog {
    private final Database database;
    private final DatabaseMetaData metaData;

    Catalog(Database database, DatabaseMetaData metaData) {
        this.database = database;
        this.metaData = metaData;
    }

    public TableName table(@Nullable String schema, String name) throws SQLException {
        Optional<TableName> found = findTable(schema, name);
        int dot = name.indexOf('.');
        if (found.isEmpty() && schema == null && dot > 0) {
            found = findTable(name.substring(0, dot), name.substring(dot + 1));
        }
        return found.orElseThrow(() -> new IllegalArgumentException("The table " + (schema == null ? "" : schema + ".")
                + name + " does not exist, or this user cannot see it"));
    }

    public Optional<TableName> findTable(@Nullable String schema, String name) throws SQLException {
        return database.dialect().findTable(schema == null ? null : spellings(schema), spellings(name));
    }

    /** Asks the driver. A place is a schema, or a catalog where there are none. */
    Optional<TableName> firstListed(List<@Nullable String> places, List<String> names) throws SQLException {
        for (String place : places) {
            for (String name : names) {
                Optional<TableName> found = listed(place, name);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<TableName> listed(@Nullable String place, String name) throws SQLException {
        boolean hasSchemas = metaData.supportsSchemasInTableDefinitions();
        String catalog = hasSchemas || place == null ? database.connection().getCatalog() : place;
        String schemaPattern = hasSchemas && place != null ? literally(place) : null;
        try (ResultSet tables = metaData.getTables(catalog, schemaPattern, literally(name), null)) {
            return tables.next()
                    ? Optional.of(new TableName(
                            tables.getString("TABLE_CAT"),
                            tables.getString("TABLE_SCHEM"),
                            tables.getString("TABLE_NAME")))
                    : Optional.empty();
        }
    }

    /** Falls back on any letter case, since another database may have spelled the name. */
    public Column column(List<Column> columns, String name, Object owner) throws SQLException {
        List<Column> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .toList();
        return spellings(name).stream()
                .flatMap(spelling ->
                        alike.stream().filter(column -> column.name().equals(spelling)))
                .findFirst()
                .or(() -> alike.size() == 1 ? Optional.of(alike.getFirst()) : Optional.empty())
                .orElseThrow(() -> new IllegalArgumentException(owner + " has no column " + name
                        + Spelling.nearest(
                                        name, columns.stream().map(Column::name).toList())
                                .map(nearest -> "; the nearest is " + nearest)
                                .orElse("")));
    }

    public List<String> primaryKey(TableName table) throws SQLException {
        Map<Integer, String> columns = new TreeMap<>();
        try (ResultSet keys = metaData.getPrimaryKeys(table.catalog(), table.schema(), table.name())) {
            while (keys.next()) {
                columns.put(keys.getInt("KEY_SEQ"), keys.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(columns.values());
    }

    /** Whether the table lets no two rows agree in these columns. */
    public boolean isUnique(TableName table, Collection<String> columns) throws SQLException {
        Map<String, Set<String>> indexes = new HashMap<>();
        try (ResultSet parts = metaData.getIndexInfo(table.catalog(), table.schema(), table.name(), true, true)) {
            while (parts.next()) {
                String index = parts.getString("INDEX_NAME");
                if (index != null && parts.getString("FILTER_CONDITION") == null) {
                    indexes.computeIfAbsent(index, name -> new HashSet<>()).add(parts.getString("COLUMN_NAME"));
                }
            }
        }
        return indexes.values().stream().anyMatch(new HashSet<>(columns)::containsAll);
    }

    /** The SQL of a column's default. */
    public Optional<String> defaultOf(TableName table, Column column) throws SQLException {
        String schemaPattern = table.schema() == null ? null : literally(table.schema());
        try (ResultSet all = metaData.getColumns(table.catalog(), schemaPattern, literally(table.name()), "%")) {
            while (all.next()) {
                if (all.getString("TABLE_NAME").equals(table.name())
                        && all.getString("COLUMN_NAME").equals(column.name())) {
                    return Optional.ofNullable(all.getString("COLUMN_DEF"));
                }
            }
        }
        return Optional.empty();
    }

    /** The name as the database stores it when it is written unquoted. */
    public String folded(String name) throws SQLException {
        if (metaData.storesUpperCaseIdentifiers()) {
            return name.toUpperCase(Locale.ROOT);
        }
        return metaData.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }

    private List<String> spellings(String name) throws SQLException {
        return Stream.of(folded(name), name).distinct().toList();
    }

    private String literally(String name) throws SQLException {
        String escape = metaData.getSearchStringEscape();
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }
}
