package dev.nifimapping.flow;

import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.SqlCommands;
import dev.nifimapping.sql.text.SqlTemplate;
import java.sql.SQLException;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;

/** The Pre SQL and Post SQL properties of sources and targets. */
public final class PrePostSql {
    private static final String RULES = " A semicolon separates statements, and \\; is one that does not. Each is"
            + " committed, and may run again after a fault. May hold $$ parameters and variables.";
    private static final String CONTINUE = "Continue";

    public static final PropertyDescriptor ON_ERROR = new PropertyDescriptor.Builder()
            .name("On Pre-Post SQL Error")
            .description("Whether a statement of Pre SQL or Post SQL that the database refuses fails the run, or only"
                    + " raises a bulletin.")
            .allowableValues("Stop", CONTINUE)
            .defaultValue("Stop")
            .required(true)
            .build();

    private PrePostSql() {}

    /** The description is a sentence that says when the statements run. */
    public static PropertyDescriptor property(String name, String description) {
        return SharedProperties.text(name, description + RULES).build();
    }

    /** Does nothing if the property is unset. */
    public static void run(
            PropertyContext context,
            PropertyDescriptor property,
            Database database,
            SqlTemplate template,
            RunWarnings warnings)
            throws SQLException {
        String text = context.getProperty(property).getValue();
        if (text != null) {
            SqlCommands.of(property.getName(), text, template, database.quoting())
                    .run(
                            database,
                            CONTINUE.equals(context.getProperty(ON_ERROR).getValue())
                                    ? failure -> warnings.warn(
                                            template.redact(String.valueOf(failure.getMessage())) + ". The run goes on")
                                    : SqlCommands.OnError.STOP);
        }
    }
}
