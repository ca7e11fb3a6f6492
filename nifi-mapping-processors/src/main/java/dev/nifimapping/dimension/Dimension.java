package dev.nifimapping.dimension;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.language.Context;
import dev.nifimapping.load.Action;
import dev.nifimapping.load.FieldMapping;
import dev.nifimapping.load.Fitting;
import dev.nifimapping.load.Plan;
import dev.nifimapping.load.Rights;
import dev.nifimapping.load.Target;
import dev.nifimapping.load.TargetColumns;
import dev.nifimapping.load.TargetTable;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.Undo;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table with a row for each version of each natural key. */
public final class Dimension implements Target {
    private final TargetTable table;
    private final Roles<Column> roles;
    private final Validity validity;
    private final @Nullable String effectiveField;
    private final FieldMapping mapping;
    private final Fitting fitting;
    private final VersionKey versionKey;

    public Dimension(
            Database database,
            TargetTable table,
            Roles<Column> roles,
            Validity validity,
            @Nullable String effectiveField,
            FieldMapping mapping,
            Fitting fitting)
            throws SQLException {
        checkArgument(
                database.dialect().undo() == Undo.SAVEPOINT,
                "The database has no savepoints, so a version could be closed and its successor refused");
        this.table = table;
        this.roles = roles;
        this.validity = validity;
        this.effectiveField = effectiveField;
        this.mapping = mapping;
        this.fitting = fitting;
        this.versionKey = VersionKey.of(database, table, roles);
    }

    @Override
    public Plan plan(Database database, RowSchema schema, Context context) throws SQLException {
        int effective = effectiveField == null ? -1 : schema.indexOf(effectiveField);
        checkArgument(
                effectiveField == null || effective >= 0,
                "Effective Date Field is %s, but the rows have only %s",
                effectiveField,
                schema.names());
        Column begin = roles.begin();
        List<Column> fromRows = validity.datedByRows() && begin != null ? List.of(begin) : List.of();
        List<Column> key =
                Stream.concat(roles.naturalKey().stream(), fromRows.stream()).toList();
        FieldMapping dated = effective < 0 ? mapping : withEffectiveField(schema, effective, fromRows);
        TargetColumns columns =
                new TargetColumns(table.matchedOn(key), schema, dated, fitting, database.catalog(), context);
        TableLayout given = columns.layout();
        for (Column kept : roles.kept()) {
            checkArgument(
                    key.contains(kept) || !given.columns().contains(kept),
                    "A field matches %s, which the dimension keeps itself. List it in Excluded Fields, or give it"
                            + " another column in Field Mapping",
                    kept.name());
        }
        Shape shape = new Shape(given.columns(), roles, versionKey.columns(), validity, columns.columnsFrom(effective));
        Function<Row, RowOperation> flag = RowOperation.readerFor(schema);
        return new Plan(
                columns,
                row -> switch (flag.apply(row)) {
                    case INSERT, UPDATE -> Action.UPSERT;
                    case DELETE -> Action.DELETE;
                    case REJECT -> Action.REJECT;
                },
                Set.of(Action.UPSERT, Action.DELETE),
                true,
                true,
                new DimensionWriter(database, table, shape, new VersionStore(database, table, shape, versionKey)));
    }

    /** The field needs no column of its own, and is stored in one that it has. */
    private FieldMapping withEffectiveField(RowSchema schema, int field, List<Column> begin) {
        Stream<Column> own = table.columns().stream()
                .filter(column -> !column.equals(roles.begin()))
                .filter(column -> mapping.columnsOf(schema, field).stream().anyMatch(column.name()::equalsIgnoreCase));
        return mapping.with(
                schema.field(field).name(),
                Stream.concat(begin.stream(), own).map(Column::name).toList());
    }

    @Override
    public String description() {
        return table.name()
                + (roles.keepsVersions() ? " has versions of each " : " has one row for each ")
                + roles.naturalKey().stream().map(Column::name).toList()
                + (roles.surrogate() == null
                        ? ""
                        : ". " + roles.surrogate().name() + " is numbered "
                                + (versionKey.counted() == null ? "by the database" : "on from its highest value"));
    }

    @Override
    public Rights rights() {
        return new Rights(table, Set.of(Action.INSERT, Action.UPDATE));
    }

    @Override
    public boolean needsTableAlone() {
        return true;
    }
}
