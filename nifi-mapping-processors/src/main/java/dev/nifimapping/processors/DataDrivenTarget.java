package dev.nifimapping.processors;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.flow.target.TargetProcessor;
import dev.nifimapping.flow.target.TargetProperties;
import dev.nifimapping.flow.target.TargetSetup;
import dev.nifimapping.load.Action;
import dev.nifimapping.load.DataDriven;
import dev.nifimapping.load.Strategy;
import dev.nifimapping.load.Target;
import dev.nifimapping.load.TargetTable;
import dev.nifimapping.run.Batch.Content;
import dev.nifimapping.service.Validation;
import dev.nifimapping.sql.UpdateOverride;
import dev.nifimapping.sql.text.SqlTemplate;
import dev.nifimapping.transform.Condition;
import dev.nifimapping.variable.Declarations;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.processor.ProcessContext;
import org.jspecify.annotations.Nullable;

@Tags({"mapping", "target", "data driven", "insert", "update", "upsert", "delete", "merge", "sql", "database"})
@CapabilityDescription("Inserts, updates or deletes each row as its flag says, once and in order, with one transaction"
        + " for each batch. Fields are matched to columns by name. A bad row goes to rejected and keeps no other out. An"
        + " update from IncrementalExtract that matches nothing is inserted.")
@UseCase(
        description = "Keep a copy of a table up to date",
        configuration = "Feed it from an IncrementalExtract, set Table Name, and set Treat Rows As to Upsert.")
@UseCase(
        description = "Reload a table in full",
        configuration = "Feed it from a ParameterizedSourceQualifier, set Table Name, and turn Truncate Table on.")
@SeeAlso({UpdateStrategy.class, SlowlyChangingDimension.class, CompleteRun.class})
public final class DataDrivenTarget extends TargetProcessor {
    private static final String DATA_DRIVEN = "Data Driven";
    private static final AllowableValue BY_SOURCE = choice(
            "By Source",
            "Update else Insert for rows from IncrementalExtract, which can be created and changed between two polls."
                    + " Update as Update for any others.");
    private static final AllowableValue AS_UPDATE =
            choice("Update as Update", "An update that matches no row is rejected as an error.");
    private static final AllowableValue AS_INSERT = choice("Update as Insert", "The row is inserted.");
    private static final AllowableValue ELSE_INSERT =
            choice("Update else Insert", "An update that matches no row is inserted.");
    private static final AllowableValue NO_UPDATES = choice("No Updates", "The row is rejected, which is no error.");

    private static final PropertyDescriptor TREAT_ROWS_AS = new PropertyDescriptor.Builder()
            .name("Treat Rows As")
            .description("Data Driven obeys each row's flag, and inserts a row that has none. The others ignore flags.")
            .allowableValues(DATA_DRIVEN, "Insert", "Update", "Upsert", "Delete")
            .defaultValue(DATA_DRIVEN)
            .required(true)
            .build();
    private static final PropertyDescriptor CONDITION = SharedProperties.text(
                    "Data Driven Condition",
                    "Gives DD_INSERT, DD_UPDATE, DD_DELETE or DD_REJECT for each row, in place of the flag that it came"
                            + " with. It reads fields and parameters; to call lookups or set variables, use an"
                            + " UpdateStrategy.")
            .dependsOn(TREAT_ROWS_AS, DATA_DRIVEN)
            .build();
    private static final PropertyDescriptor UPDATE_MODE = new PropertyDescriptor.Builder()
            .name("Update Mode")
            .description("What is done with an update.")
            .allowableValues(BY_SOURCE, AS_UPDATE, AS_INSERT, ELSE_INSERT, NO_UPDATES)
            .defaultValue(BY_SOURCE.getValue())
            .required(true)
            .dependsOn(TREAT_ROWS_AS, DATA_DRIVEN, "Update")
            .build();
    private static final PropertyDescriptor UPDATE_COLUMNS = SharedProperties.text(
                    "Update Columns",
                    "The columns that updates and deletes match on, separated by commas. Unset, the primary key. May"
                            + " hold $$ parameters.")
            .build();
    private static final PropertyDescriptor ALLOW_INSERTS = allowing("Inserts");
    private static final PropertyDescriptor ALLOW_DELETES = allowing("Deletes");
    private static final PropertyDescriptor UPDATE_OVERRIDE = SharedProperties.text(
                    "Update Override",
                    "A statement to run for each update, in place of the one by key. :TU.column is the row's value for"
                            + " that column, as in: UPDATE stock SET qty = :TU.qty WHERE sku = :TU.sku. May be or hold $$"
                            + " parameters.")
            .dependsOn(TREAT_ROWS_AS, DATA_DRIVEN, "Update", "Upsert")
            .build();
    private static final PropertyDescriptor USE_MERGE = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(SharedProperties.flag(
                    "Use Merge",
                    false,
                    "Whether an update else insert is one MERGE statement. Where there is no MERGE, UPDATE and INSERT"
                            + " give the same result, and the log says so."))
            .dependsOn(TREAT_ROWS_AS, DATA_DRIVEN, "Update", "Upsert")
            .build();
    private static final PropertyDescriptor TRUNCATE = SharedProperties.flag(
            "Truncate Table",
            false,
            "Whether each run empties the table, in the transaction of its first batch. It is refused for rows from"
                    + " IncrementalExtract, where it would erase history.");

    private static AllowableValue choice(String name, String description) {
        return new AllowableValue(name, name, description);
    }

    private static PropertyDescriptor allowing(String operations) {
        return new PropertyDescriptor.Builder()
                .fromPropertyDescriptor(SharedProperties.flag(
                        "Allow " + operations, true, "If false, such rows are rejected, which is no error."))
                .dependsOn(TREAT_ROWS_AS, DATA_DRIVEN)
                .build();
    }

    @Override
    protected List<PropertyDescriptor> ownProperties() {
        return List.of(
                TREAT_ROWS_AS,
                CONDITION,
                UPDATE_MODE,
                UPDATE_COLUMNS,
                ALLOW_INSERTS,
                ALLOW_DELETES,
                TRUNCATE,
                UPDATE_OVERRIDE,
                USE_MERGE);
    }

    @Override
    protected List<ValidationResult> check(ValidationContext context, Declarations declarations) {
        List<ValidationResult> results =
                new ArrayList<>(validateSql(context, declarations, UPDATE_COLUMNS, UPDATE_OVERRIDE));
        String condition = option(context, CONDITION);
        if (condition != null) {
            results.add(Validation.of(
                    CONDITION.getName(), () -> Condition.check(condition, TargetSetup.scope(declarations))));
        }
        return results;
    }

    @Override
    protected boolean truncates(ProcessContext context) {
        return context.getProperty(TRUNCATE).asBoolean();
    }

    @Override
    protected Target prepare(TargetSetup setup) throws SQLException {
        ProcessContext context = setup.context();
        SqlTemplate template = setup.values().template();
        Strategy strategy = strategy(setup);
        String override = option(context, UPDATE_OVERRIDE);
        DataDriven target = new DataDriven(
                TargetTable.describe(
                        setup.database(), setup.table(), TargetProperties.names(context, UPDATE_COLUMNS, template)),
                TargetProperties.fieldMapping(context, template),
                TargetProperties.fitting(context),
                strategy,
                override == null || !strategy.mayUpdate()
                        ? null
                        : UpdateOverride.parse(
                                override, template, setup.database().quoting()),
                false);
        return strategy.mayUpdate() && Boolean.parseBoolean(option(context, USE_MERGE))
                ? target.merging(setup.database(), setup.notices())
                : target;
    }

    private static @Nullable String option(PropertyContext context, PropertyDescriptor property) {
        return SharedProperties.ifShown(context, property, TREAT_ROWS_AS);
    }

    private static Strategy strategy(TargetSetup setup) {
        ProcessContext context = setup.context();
        String treatment = context.getProperty(TREAT_ROWS_AS).getValue();
        String mode = requireNonNull(option(context, UPDATE_MODE));
        boolean elseInserts = mode.equals(ELSE_INSERT.getValue())
                || (mode.equals(BY_SOURCE.getValue()) && setup.content() != Content.ROWS);
        Action updates =
                elseInserts ? Action.UPSERT : mode.equals(AS_INSERT.getValue()) ? Action.INSERT : Action.UPDATE;
        Set<Action> allowed = EnumSet.of(Action.INSERT, Action.UPDATE, Action.UPSERT, Action.DELETE);
        if (mode.equals(NO_UPDATES.getValue())) {
            allowed.removeAll(List.of(Action.UPDATE, Action.UPSERT));
        }
        // The keys of deleted rows keep their flag, or their NULLs would be written.
        boolean deletions = setup.content() == Content.DELETIONS;
        if (!treatment.equals(DATA_DRIVEN) && !deletions) {
            return new Strategy(Action.valueOf(Ascii.toUpperCase(treatment)), null, updates, allowed);
        }
        if (!Boolean.parseBoolean(option(context, ALLOW_INSERTS))) {
            allowed.remove(Action.INSERT);
        }
        if (!Boolean.parseBoolean(option(context, ALLOW_DELETES))) {
            allowed.remove(Action.DELETE);
        }
        String text = option(context, CONDITION);
        Condition condition = text == null || deletions
                ? null
                : Condition.inRun(
                        text,
                        TargetSetup.scope(mapping(context).declarations())
                                .withRunZone(setup.values().zone()),
                        setup.values().startValues());
        return new Strategy(null, condition, updates, allowed);
    }
}
