package dev.nifimapping.flow.source;

import dev.nifimapping.flow.Checks;
import dev.nifimapping.flow.PostSql;
import dev.nifimapping.flow.PrePostSql;
import dev.nifimapping.flow.RunWarnings;
import dev.nifimapping.run.Run;
import dev.nifimapping.sql.SqlCommands;
import java.sql.SQLException;
import java.util.List;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.logging.ComponentLog;

/** A source's Pre SQL and Post SQL. */
final class SourceCommands {
    private static final String AFTER_LOAD = "After the load";

    static final PropertyDescriptor PRE_SQL =
            PrePostSql.property("Pre SQL", "Statements to run before each read, on its connection.");
    static final PropertyDescriptor POST_SQL =
            PrePostSql.property("Post SQL", "Statements to run on the source's database at the end.");
    static final PropertyDescriptor RUN_POST_SQL = new PropertyDescriptor.Builder()
            .name("Run Post SQL")
            .description(
                    "After the load, it is the last step of a run in which all else has succeeded. It also sees rows"
                            + " that came after the read, so let it delete only those that Pre SQL marked. After the read, it"
                            + " runs at once on the read's connection, so it can drop a temporary table.")
            .allowableValues(AFTER_LOAD, "After the read")
            .defaultValue(AFTER_LOAD)
            .required(true)
            .dependsOn(POST_SQL)
            .build();
    static final List<PropertyDescriptor> PROPERTIES = List.of(PRE_SQL, POST_SQL, RUN_POST_SQL, PrePostSql.ON_ERROR);

    private SourceCommands() {}

    static void beforeRead(Source source, Run run, ComponentLog log) throws SQLException {
        PrePostSql.run(
                source.context(),
                PRE_SQL,
                source.database(),
                source.template(),
                new RunWarnings(log, source.mapping(), run));
    }

    /** Runs the Post SQL now, or leaves it for when the run has been loaded. */
    static void afterRead(Source source, Run run, String stepId, boolean loads, ComponentLog log) throws SQLException {
        if (!source.has(POST_SQL)) {
            return;
        }
        if (!source.written(RUN_POST_SQL).equals(AFTER_LOAD)) {
            source.database().rollback();
            PrePostSql.run(
                    source.context(),
                    POST_SQL,
                    source.database(),
                    source.template(),
                    new RunWarnings(log, source.mapping(), run));
        } else if (loads) {
            PostSql.owe(source.context(), POST_SQL, stepId, run, source.attributes());
        }
    }

    static void verify(Source source, Checks checks) {
        for (PropertyDescriptor property : List.of(PRE_SQL, POST_SQL)) {
            if (source.has(property)) {
                checks.run(
                        property.getName(),
                        () -> "Verify does not run it. Its statements are:\n"
                                + String.join(
                                        ";\n",
                                        SqlCommands.of(
                                                        property.getName(),
                                                        source.written(property),
                                                        source.template(),
                                                        source.database().quoting())
                                                .statements()));
            }
        }
    }
}
