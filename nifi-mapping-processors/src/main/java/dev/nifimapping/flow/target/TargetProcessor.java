package dev.nifimapping.flow.target;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import dev.nifimapping.flow.BatchProcessor;
import dev.nifimapping.flow.BatchWork;
import dev.nifimapping.flow.Expressions;
import dev.nifimapping.flow.PostSql;
import dev.nifimapping.flow.PrePostSql;
import dev.nifimapping.flow.Rejects;
import dev.nifimapping.flow.Relationships;
import dev.nifimapping.flow.RunWarnings;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.flow.Trace;
import dev.nifimapping.load.BatchLoad;
import dev.nifimapping.load.Mark;
import dev.nifimapping.load.Outcome;
import dev.nifimapping.load.Plan;
import dev.nifimapping.load.Recovery;
import dev.nifimapping.load.RecoveryMemory;
import dev.nifimapping.load.RecoveryTable;
import dev.nifimapping.load.Target;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Batch.Content;
import dev.nifimapping.run.Checkpoints;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.Step;
import dev.nifimapping.run.Tally;
import dev.nifimapping.run.Visit;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.variable.Declaration;
import dev.nifimapping.variable.Declarations;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.TriggerSerially;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.jspecify.annotations.Nullable;

/** A step that loads each batch into a table in one transaction, through a {@link Target} that it prepares once a run. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@TriggerSerially
@WritesAttribute(attribute = Rejects.FROM, description = "On rejected rows: their run and batch.")
public abstract class TargetProcessor extends BatchProcessor implements VerifiableProcessor {
    private static final int MOST_RUNS = 256;

    private record Tables(TableName target, @Nullable TableName recovery) {}

    private record Preparation(RunId run, Content content) {}

    private final Cache<RunId, Tables> found =
            CacheBuilder.newBuilder().maximumSize(MOST_RUNS).build();
    private final Cache<Preparation, Target> prepared =
            CacheBuilder.newBuilder().maximumSize(MOST_RUNS).build();

    protected TargetProcessor() {
        super(Step.Role.TARGET);
    }

    protected abstract List<PropertyDescriptor> ownProperties();

    protected abstract List<ValidationResult> check(ValidationContext context, Declarations declarations);

    protected abstract Target prepare(TargetSetup setup) throws SQLException;

    protected boolean truncates(ProcessContext context) {
        return false;
    }

    @Override
    protected final List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return ImmutableList.<PropertyDescriptor>builder()
                .add(SharedProperties.MAPPING, SharedProperties.POOL, SharedProperties.CONNECTION_NAME)
                .add(SharedProperties.SCHEMA_NAME, TargetProperties.TABLE_NAME)
                .addAll(ownProperties())
                .add(TargetProperties.FIELD_MAPPING, TargetProperties.EXCLUDED_FIELDS, TargetProperties.TARGET_FIELDS)
                .add(TargetProperties.TIME_ZONE, TargetProperties.FORWARD_REJECTED_ROWS)
                .add(TargetProperties.PRE_SQL, TargetProperties.POST_SQL, PrePostSql.ON_ERROR)
                .add(TargetProperties.RECOVERY_TABLE, Trace.LEVEL)
                .add(SharedProperties.RECORD_READER, SharedProperties.RECORD_WRITER)
                .build();
    }

    @Override
    public final Set<Relationship> getRelationships() {
        return Set.of(Relationships.SUCCESS, Relationships.REJECTED, TargetReport.REJECT_FILE, Relationships.FAILURE);
    }

    @Override
    protected final List<ValidationResult> validate(ValidationContext context, Declarations declarations) {
        PostSql.register(context, TargetProperties.POST_SQL, getIdentifier(), Step.Role.TARGET, getLogger());
        return ImmutableList.<ValidationResult>builder()
                .addAll(validateSql(
                        context,
                        declarations,
                        SharedProperties.SCHEMA_NAME,
                        TargetProperties.TABLE_NAME,
                        TargetProperties.FIELD_MAPPING,
                        TargetProperties.EXCLUDED_FIELDS,
                        TargetProperties.PRE_SQL,
                        TargetProperties.POST_SQL))
                .addAll(check(context, declarations))
                .build();
    }

    @Override
    public final List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        return TargetVerification.of(this, context, attributes);
    }

    @OnScheduled
    public final void forgetTables() {
        found.invalidateAll();
        prepared.invalidateAll();
    }

    @Override
    protected final boolean process(BatchWork work) throws IOException, SQLException {
        ProcessContext context = work.context();
        Run run = work.run();
        try (Database database = work.runValues().pool(context).borrow()) {
            Tables tables = tables(work, database);
            TableName table = tables.target;
            boolean loaded = tables.recovery == null
                    ? RecoveryMemory.use(
                            work.mapping().runs(),
                            run.id(),
                            database,
                            table,
                            memory -> commit(work, database, table, memory))
                    : commit(
                            work,
                            database,
                            table,
                            new RecoveryTable(
                                    database,
                                    tables.recovery,
                                    work.mapping().getIdentifier(),
                                    run.id().instance(),
                                    table));
            if (!loaded) {
                return false;
            }
        }
        if (work.batch().last()
                && context.getProperty(TargetProperties.POST_SQL).isSet()) {
            PostSql.owe(context, TargetProperties.POST_SQL, getIdentifier(), run, work.attributes());
        }
        return true;
    }

    /** Returns false if the batch must wait. */
    private boolean commit(BatchWork work, Database database, TableName table, Recovery recovery)
            throws IOException, SQLException {
        Batch batch = work.batch().after(new Visit(step(work.context()), Tally.NONE));
        Checkpoints checkpoints = work.mapping().runs().checkpoints();
        Optional<Map<String, String>> marks = checkpoints.targetMarks(batch.run());
        String mark = marks.map(all -> all.get(batch.branch())).orElse(null);
        BatchLoad load = new BatchLoad(database, table, recovery, work.run(), batch, truncates(work.context()), mark);
        if (marks.isPresent() && (mark == null || !load.canGoOn())) {
            checkpoints.abandon(batch.run(), table + " lacks the rows before it");
        }
        // Asked after the recovery table is read, so that a later run's entry cannot pass for an earlier one's.
        if (load.isEarly() || work.mapping().runs().find(work.run().id()).isEmpty()) {
            return false;
        }
        runPreSql(work, database, recovery, load, marks.isPresent());
        if (!load(work, database, table, load)) {
            return false;
        }
        database.commit();
        load.mark(work.mapping().declarations().all().stream().anyMatch(Declaration::isVariable))
                .ifPresent(work::mark);
        return true;
    }

    /** Once a run, however many branches reach the target. */
    private void runPreSql(BatchWork work, Database database, Recovery recovery, BatchLoad load, boolean goesOn)
            throws SQLException {
        ProcessContext context = work.context();
        if (work.batch().number() != 1
                || !context.getProperty(TargetProperties.PRE_SQL).isSet()) {
            return;
        }
        String run = work.run().id().uuid();
        Mark mark = recovery.mark("pre " + getIdentifier());
        if (mark.isDoneFor(run)) {
            return;
        }
        if (goesOn || load.resumes()) {
            getLogger()
                    .info(
                            "Pre SQL is left out of {}, as it could remove the rows that a failed run loaded",
                            work.run());
        } else {
            PrePostSql.run(
                    context,
                    TargetProperties.PRE_SQL,
                    database,
                    work.runValues().template(),
                    new RunWarnings(getLogger(), work.mapping(), work.run()));
        }
        mark.doneFor(run);
        database.commit();
    }

    private boolean load(BatchWork work, Database database, TableName table, BatchLoad load)
            throws IOException, SQLException {
        Trace trace = new Trace(getLogger(), work);
        Target target = target(work, database, table, trace);
        long checksum = work.checksum();
        Plan plan;
        Outcome outcome;
        try (RowReader rows = work.rows()) {
            plan = rows.schema().size() == 0 ? null : target.plan(database, rows.schema(), Expressions.context(work));
            if (plan != null && !plan.repeatable() && awaitsEndOfRead(work)) {
                return false;
            }
            outcome = load.load(
                    rows,
                    checksum,
                    plan,
                    target.needsTableAlone(),
                    work.context().getProperty(TargetProperties.PRE_SQL).isSet());
            work.mapping().roster().layouts().note(step(work.context()), rows.schema());
        }
        if (plan != null) {
            new TargetReport(work, trace, outcome).emit(plan.columns(), table);
        }
        work.sent(database.address(table.toString()));
        if (outcome.changedTable() || truncates(work.context())) {
            work.mapping().runs().noteLoading(work.run().id(), table.toString());
        }
        return true;
    }

    /** Should an incremental read break off, the next may begin with other rows, and a keyless load could not resume. */
    private static boolean awaitsEndOfRead(BatchWork work) {
        return work.batch().content() != Content.ROWS
                && !work.batch().last()
                && work.mapping().runs().reads().isBeingRead(work.run().id());
    }

    private Tables tables(BatchWork work, Database database) throws SQLException {
        Tables tables = found.getIfPresent(work.run().id());
        if (tables == null) {
            TableName name = SharedProperties.table(
                    work.context(), database, work.runValues().template());
            tables = new Tables(name, recoveryTable(work.context(), database, name));
            found.put(work.run().id(), tables);
        }
        return tables;
    }

    static @Nullable TableName recoveryTable(ProcessContext context, Database database, TableName target)
            throws SQLException {
        String name =
                context.getProperty(TargetProperties.RECOVERY_TABLE).getValue().strip();
        return name.equalsIgnoreCase(RecoveryTable.NONE) ? null : RecoveryTable.prepare(database, name, target);
    }

    /** Comes after Pre SQL, which may alter the table. */
    private Target target(BatchWork work, Database database, TableName table, Trace trace) throws SQLException {
        Run run = work.run();
        Preparation key = new Preparation(run.id(), work.batch().content());
        Target target = prepared.getIfPresent(key);
        if (target == null) {
            target = prepare(new TargetSetup(
                    work.context(),
                    database,
                    table,
                    work.runValues(),
                    key.content,
                    run.sessionStart().toLocalDateTime(),
                    run.opened(),
                    notice -> getLogger().info("In {}, {}", run, notice)));
            trace.initialization(target.description());
            prepared.put(key, target);
        }
        return target;
    }
}
