package dev.nifimapping.flow;

import static com.google.common.base.Strings.nullToEmpty;
import static dev.nifimapping.flow.MappingProcessor.reason;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.RateLimiter;
import dev.nifimapping.run.Activity;
import dev.nifimapping.run.Epilogues;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.Step;
import dev.nifimapping.service.MappingVariableService;
import dev.nifimapping.sql.Database;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.logging.ComponentLog;

/** The Post SQL of a source or target, as work that waits until the whole run is loaded. */
public record PostSql(
        PropertyContext context, PropertyDescriptor property, Step.Role role, ComponentLog log, RateLimiter warnings)
        implements Epilogues.Epilogue {
    /** Shared, as each validation makes a new PostSql. */
    private static final Patience<RunId> PATIENCE = new Patience<>(InstantSource.system());

    /** For validation to call. That comes on every node and after every restart, also while a processor is stopped. */
    public static void register(
            PropertyContext context, PropertyDescriptor property, String stepId, Step.Role role, ComponentLog log) {
        epilogues(context).register(stepId, new PostSql(context, property, role, log, MappingProcessor.onceAMinute()));
    }

    /** Keeps the attributes that the statements or the choice of a connection may need, as the FlowFile will be gone. */
    public static void owe(
            PropertyContext context,
            PropertyDescriptor property,
            String stepId,
            Run run,
            Map<String, String> attributes) {
        String texts = context.getProperty(property).getValue()
                + nullToEmpty(
                        context.getProperty(SharedProperties.CONNECTION_NAME).getValue());
        Map<String, String> used = Maps.filterKeys(
                attributes, name -> texts.contains("&" + name) || name.equals(ChosenPool.NAME_ATTRIBUTE));
        epilogues(context).owe(run.id(), stepId, Map.copyOf(used));
    }

    private static Epilogues epilogues(PropertyContext context) {
        return MappingProcessor.mapping(context).runs().receipts().epilogues();
    }

    /** A source's statements may delete what was read, so nothing that can fail comes after them. */
    @Override
    public boolean comesLast() {
        return role == Step.Role.SOURCE;
    }

    @Override
    public boolean perform(Run run, Map<String, String> attributes) {
        MappingVariableService mapping = MappingProcessor.mapping(context);

        RunWarnings runWarnings = new RunWarnings(log, mapping, run);
        Activity.Work working = mapping.roster().activity().begin(run.id());
        try (working) {
            RunValues values = RunValues.of(mapping, run, attributes);
            try (Database database = values.pool(context).borrow()) {
                PrePostSql.run(context, property, database, values.template(), runWarnings);
            }
            return true;
        } catch (SQLException | RuntimeException e) {
            Optional<Exception> failure = PATIENCE.failure(mapping.runs().limits(), run.id(), e);
            if (failure.isPresent()) {
                String whose = comesLast() ? "The source's" : "The target's";
                mapping.runs()
                        .fail(
                                run.id(),
                                whose + " Post SQL failed, after the rows were loaded. " + reason(failure.get()));
            } else if (warnings.tryAcquire()) {
                runWarnings.warn("Post SQL is waiting, and will try again: " + reason(e));
            }
            mapping.runs().progress(run.id());
            return false;
        }
    }
}
