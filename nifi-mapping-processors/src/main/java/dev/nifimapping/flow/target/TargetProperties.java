package dev.nifimapping.flow.target;

import static com.google.common.base.Strings.nullToEmpty;

import dev.nifimapping.flow.PrePostSql;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.load.FieldMapping;
import dev.nifimapping.load.Fitting;
import dev.nifimapping.service.Validation;
import dev.nifimapping.sql.text.SqlTemplate;
import java.util.List;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;

/** The properties that every target has. */
public final class TargetProperties {
    static final PropertyDescriptor TABLE_NAME = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(SharedProperties.TABLE_NAME)
            .required(true)
            .build();
    static final PropertyDescriptor FIELD_MAPPING = SharedProperties.text(
                    "Field Mapping",
                    "Rules for fields that do not go to the column of their own name, with commas or on lines: cust_no"
                            + " -> customer_id, or with a star, src_* -> *. May be or hold $$ parameters.")
            // A parameter's rules are checked when its value is known.
            .addValidator((subject, rules, context) -> Validation.of(
                    subject,
                    () -> FieldMapping.parse(
                            SharedProperties.list(rules).stream()
                                    .filter(rule -> !rule.startsWith("$") && !rule.startsWith("&"))
                                    .toList(),
                            List.of())))
            .build();
    static final PropertyDescriptor EXCLUDED_FIELDS = SharedProperties.text(
                    "Excluded Fields",
                    "The fields that are not loaded, with commas or on lines. Any other field must have a column. A"
                            + " star stands for any text, so * leaves only those that Field Mapping names in full. May"
                            + " hold $$ parameters.")
            .build();
    static final PropertyDescriptor TARGET_FIELDS = SharedProperties.text(
                    "Target Fields",
                    "A column and a type on each line, such as: amount decimal(12,2). Its values are converted as on"
                            + " entering a port of that type, so fractions are rounded. In any other column, a value"
                            + " that would be rounded rejects its row.")
            .addValidator((subject, fields, context) -> Validation.of(subject, () -> Fitting.parse(fields, null)))
            .build();
    static final PropertyDescriptor TIME_ZONE = SharedProperties.timeZone(
            "The zone in which to convert between timestamps with a zone and without one. Unset, a row that would need"
                    + " such a conversion is rejected. A time whose zone is known, such as SYSDATE, needs none.");
    static final PropertyDescriptor FORWARD_REJECTED_ROWS = SharedProperties.flag(
            "Forward Rejected Rows",
            true,
            "Whether rows that are flagged DD_REJECT, or ask for an operation that is turned off, go to rejected. If"
                    + " not, they are dropped, counted and logged. Rows in error are never dropped.");
    static final PropertyDescriptor PRE_SQL =
            PrePostSql.property("Pre SQL", "Runs once a run, before the target's first batch.");
    static final PropertyDescriptor POST_SQL =
            PrePostSql.property("Post SQL", "Runs once a run, when all its rows are loaded.");
    static final PropertyDescriptor RECOVERY_TABLE = SharedProperties.text(
                    "Recovery Table",
                    "A small table that notes the last batch in the load's own transaction, so that none is applied"
                            + " twice. It is created on first use, beside the target unless written as schema.table."
                            + " With none, the table needs a unique key or Truncate Table, and a restart fails the run.")
            .required(true)
            .defaultValue("nifi_mapping_recovery")
            .build();

    private TargetProperties() {}

    public static FieldMapping fieldMapping(PropertyContext context, SqlTemplate template) {
        return FieldMapping.parse(names(context, FIELD_MAPPING, template), names(context, EXCLUDED_FIELDS, template));
    }

    public static Fitting fitting(PropertyContext context) {
        return Fitting.parse(
                nullToEmpty(context.getProperty(TARGET_FIELDS).getValue()),
                SharedProperties.zone(context.getProperty(TIME_ZONE).getValue()));
    }

    /** The items of a list that may hold parameters. They are looked up, and never become SQL. */
    public static List<String> names(PropertyContext context, PropertyDescriptor property, SqlTemplate template) {
        return SharedProperties.list(
                template.text(nullToEmpty(context.getProperty(property).getValue())));
    }
}
