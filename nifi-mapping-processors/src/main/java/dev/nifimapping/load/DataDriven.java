package dev.nifimapping.load;

import dev.nifimapping.language.Context;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableLayout;
import dev.nifimapping.sql.UpdateOverride;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table whose rows are inserted, updated and deleted as a {@link Strategy} says. */
public record DataDriven(
        TargetTable table,
        FieldMapping mapping,
        Fitting fitting,
        Strategy strategy,
        @Nullable UpdateOverride override,
        boolean merges)
        implements Target {
    /** This target with MERGE for its upserts, or as it is, with a notice that says why. */
    public DataDriven merging(Database database, Consumer<String> notices) throws SQLException {
        List<Integer> key = table.key().stream().map(table.columns()::indexOf).toList();
        if (override == null
                && !key.isEmpty()
                && database.dialect()
                        .merge(new TableLayout(table.name(), table.columns(), key))
                        .isPresent()) {
            return new DataDriven(table, mapping, fitting, strategy, null, true);
        }
        notices.accept("UPDATE and INSERT are used in place of MERGE, as "
                + (override != null
                        ? "there is an Update Override"
                        : key.isEmpty() ? "there is no key" : "the database has no MERGE for " + table.name()));
        return this;
    }

    @Override
    public Plan plan(Database database, RowSchema schema, Context context) throws SQLException {
        TargetColumns columns = new TargetColumns(table, schema, mapping, fitting, database.catalog(), context);
        return new Plan(
                columns,
                strategy.requests(schema, context),
                strategy.allowed(),
                columns.identifiesRows() && (override == null || override.onlyAssigns()),
                override == null,
                new TableWriter(
                        database,
                        columns,
                        override == null ? null : override.bind(columns.layout(), database.catalog()),
                        merges));
    }

    @Override
    public Rights rights() {
        Set<Action> needed = strategy.statements();
        if (table.key().isEmpty()) {
            needed.remove(Action.DELETE);
        }
        // An override may write anywhere.
        if (table.key().isEmpty() || override != null) {
            needed.remove(Action.UPDATE);
        }
        return new Rights(table, needed);
    }

    @Override
    public String description() {
        String key = table.key().isEmpty()
                ? " has no key, so it takes no deletes, and updates only by an Update Override"
                : " is matched on " + table.key().stream().map(Column::name).toList()
                        + (table.uniqueKey() ? "" : ", which no unique index covers");
        return table.name()
                + key
                + switch (override == null ? table.coupling() : Coupling.ANY) {
                    case NONE -> ". Its rows are independent, so changes are regrouped into large batches";
                    case CONSTRAINTS -> ". Inserts and updates are regrouped between deletes";
                    case KEYS, KEYS_AND_CONSTRAINTS -> ". Inserts and upserts are regrouped between other changes";
                    case ANY -> ". Changes are sent in their order";
                }
                + (table.rules().fixed().isEmpty()
                        ? ""
                        : ". Updates leave out " + table.rules().fixed());
    }
}
