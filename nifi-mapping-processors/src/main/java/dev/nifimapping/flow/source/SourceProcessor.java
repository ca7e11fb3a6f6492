package dev.nifimapping.flow.source;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.util.concurrent.RateLimiter;
import dev.nifimapping.extract.SourceConnection;
import dev.nifimapping.flow.PostSql;
import dev.nifimapping.flow.Relationships;
import dev.nifimapping.flow.RowFormat;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.flow.Trace;
import dev.nifimapping.flow.Trigger;
import dev.nifimapping.flow.TriggeredProcessor;
import dev.nifimapping.run.Activity;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.Step;
import dev.nifimapping.select.ColumnChoice;
import dev.nifimapping.service.Validation;
import dev.nifimapping.variable.Declarations;
import java.io.IOException;
import java.sql.SQLException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.configuration.DefaultSchedule;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.processor.util.StandardValidators;

/** Reads a database for a run. Unless it streams, a read that fails has released nothing. */
@InputRequirement(InputRequirement.Requirement.INPUT_ALLOWED)
@DefaultSchedule(period = "1 min")
@WritesAttributes({
    @WritesAttribute(attribute = "record.count", description = "The rows in the batch."),
    @WritesAttribute(attribute = "mapping.*", description = "The batch's place in its run. Leave them as they are."),
    @WritesAttribute(attribute = "mapping.reason", description = "On a trigger that goes to failure, why it did.")
})
@ReadsAttribute(attribute = "database.name", description = "Chooses the pool of a DBCPConnectionPoolLookup.")
public abstract class SourceProcessor extends TriggeredProcessor implements VerifiableProcessor {
    public static final PropertyDescriptor SQL_QUERY = SharedProperties.text(
                    "SQL Query",
                    "A query to read in place of Table Name and Source Filter. May hold $$ parameters and variables, and"
                            + " $$$SessStartTime.")
            .build();
    public static final PropertyDescriptor ROWS_PER_BATCH = new PropertyDescriptor.Builder()
            .name("Rows Per Batch")
            .description(
                    "How many rows at most go into one FlowFile, and so into one transaction of a target. A batch of"
                            + " wide rows ends sooner, at 16 MB. Both limits double after every 1,000 batches of a run.")
            .required(true)
            .defaultValue("50000")
            .addValidator(StandardValidators.POSITIVE_INTEGER_VALIDATOR)
            .build();

    public static final PropertyDescriptor COLUMNS = SharedProperties.text(
                    "Columns",
                    "The fields to give, separated by commas or lines, each as [table.]column [AS field] [type], such as:"
                            + " ID, SALARY AS PAY decimal(10,2). Unset, all. A row with a value that does not fit its"
                            + " type is rejected. May hold $$ parameters.")
            .build();

    private final RateLimiter waitWarnings = onceAMinute();

    protected SourceProcessor() {
        super(Step.Role.SOURCE);
    }

    protected abstract Reading prepare(Source source) throws SQLException;

    /** Whether a scheduled poll can tell, without opening this run, that it would have no rows. */
    protected boolean findsNothing(Source source, Run run) throws SQLException {
        return false;
    }

    @Override
    public final Set<Relationship> getRelationships() {
        return Set.of(Relationships.SUCCESS, SourceRejects.RELATIONSHIP, Relationships.FAILURE);
    }

    /** The properties of a source, with its own after Table Name. */
    protected static List<PropertyDescriptor> around(List<PropertyDescriptor> own) {
        return ImmutableList.<PropertyDescriptor>builder()
                .add(SharedProperties.MAPPING, SharedProperties.POOL, SharedProperties.CONNECTION_NAME)
                .add(SharedProperties.SCHEMA_NAME, SharedProperties.TABLE_NAME)
                .addAll(own)
                .addAll(SourceCommands.PROPERTIES)
                .add(
                        SharedProperties.INSTANCE_NAME,
                        PARAMETER_SET,
                        ROWS_PER_BATCH,
                        Trace.LEVEL,
                        SharedProperties.RECORD_WRITER)
                .build();
    }

    @Override
    protected List<ValidationResult> validate(ValidationContext context, Declarations declarations) {
        PostSql.register(context, SourceCommands.POST_SQL, getIdentifier(), Step.Role.SOURCE, getLogger());
        List<ValidationResult> results = new ArrayList<>(validateSql(
                context,
                declarations,
                SharedProperties.SCHEMA_NAME,
                SharedProperties.TABLE_NAME,
                SharedProperties.SOURCE_FILTER,
                SQL_QUERY,
                COLUMNS,
                SourceCommands.PRE_SQL,
                SourceCommands.POST_SQL));
        String columns = context.getProperty(COLUMNS).getValue();
        if (columns != null && !columns.matches("(?s).*[$&].*")) {
            results.add(Validation.of(COLUMNS.getName(), () -> ColumnChoice.parseAll(columns)));
        }
        boolean query = context.getProperty(SQL_QUERY).isSet();
        results.add(Validation.of(
                SharedProperties.TABLE_NAME.getName(),
                () -> checkArgument(
                        query
                                != context.getProperty(SharedProperties.TABLE_NAME)
                                        .isSet(),
                        "exactly one of Table Name and SQL Query must be set")));
        results.add(Validation.of(
                SharedProperties.SOURCE_FILTER.getName(),
                () -> checkArgument(
                        !(query
                                && context.getProperty(SharedProperties.SOURCE_FILTER)
                                        .isSet()),
                        "it does not apply to an SQL Query; move it into the query")));
        return results;
    }

    @Override
    protected final boolean start(ProcessContext context, ProcessSession session, Trigger trigger)
            throws IOException, SQLException {
        try (SourceConnection connection = new SourceConnection(
                trigger.expectedValues().pool(context)::borrow, fault -> resumes(context, fault))) {
            ZonedDateTime now = connection.database().dialect().zonedNow();
            if (trigger.flowFile() == null) {
                Run next = trigger.preview(now);
                if (findsNothing(new Source(context, trigger.attributes(), trigger.values(next), connection), next)) {
                    return false;
                }
            }
            Run run = trigger.run(now).orElse(null);
            if (run == null) {
                return false;
            }
            Activity.Work reading = mapping(context).roster().activity().begin(run.id());
            try (reading) {
                if (!read(
                        new Source(context, trigger.attributes(), trigger.values(run), connection),
                        session,
                        trigger,
                        run)) {
                    return false;
                }
            }
        }
        FlowFile flowFile = trigger.flowFile();
        if (flowFile != null) {
            session.remove(flowFile);
        }
        return true;
    }

    private boolean read(Source source, ProcessSession session, Trigger trigger, Run run)
            throws IOException, SQLException {
        ProcessContext context = source.context();
        SourceCommands.beforeRead(source, run, getLogger());
        Reading reading = prepare(source);
        RowFormat format = new RowFormat(context, session, getLogger());
        SourceBatches batches = new SourceBatches(
                mapping(context).runs(),
                format,
                // A run that others share could not be started again for this source alone.
                trigger.joined().isEmpty() ? new RowFormat(context, newSession(), getLogger()) : null,
                new SourceBatches.Origin(
                        run.id(),
                        trigger.flowFile(),
                        trigger.trail(),
                        step(context),
                        source.database().address(reading.selection().toString()),
                        source.values().asAttributes()),
                new SourceRejects(
                        format, trigger.flowFile(), run, mapping(context).runs().limits()),
                context.getProperty(ROWS_PER_BATCH).asInteger());
        try (batches) {
            SourceTrace trace = new SourceTrace(source, run, step(context), batches, getLogger());
            trace.query(reading.selection().select());
            Batch.Content content = reading.read(run, trace);
            boolean loads = trigger.flowFile() != null || batches.rowsRead() > 0 || reading.hasResumed();
            SourceCommands.afterRead(source, run, getIdentifier(), loads, getLogger());
            if (loads) {
                mapping(context)
                        .runs()
                        .reads()
                        .noteRead(run.id(), getIdentifier(), batches.rowsRead(), reading.toSave());
                batches.transfer(content);
                trace.end(batches.rowsRead(), reading.selection());
            }
            // A fault in giving the connection back must be met here too.
            source.connection().close();
            return loads;
        } catch (IOException | SQLException | RuntimeException e) {
            if (batches.hasReleased() && isPassing(e)) {
                mapping(context)
                        .runs()
                        .reads()
                        .breakOff(
                                run.id(),
                                step(context).name() + ": the read broke off, and goes on in a new run:  " + reason(e));
            }
            throw e;
        }
    }

    /** What Pre SQL did for the session would be missing on another connection. */
    private boolean resumes(ProcessContext context, SQLException fault) {
        boolean resumes =
                isScheduled() && !context.getProperty(SourceCommands.PRE_SQL).isSet();
        if (resumes && waitWarnings.tryAcquire()) {
            getLogger()
                    .warn(
                            "{} lost its connection, and will read on from its checkpoint: {}",
                            mapping(context).mappingName(),
                            mapping(context).runs().secrets().redact(reason(fault)));
        }
        return resumes;
    }

    @Override
    public final List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return new SourceVerification(context, attributes, step(context), this::prepare).results();
    }
}
