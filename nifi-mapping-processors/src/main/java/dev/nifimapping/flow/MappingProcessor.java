package dev.nifimapping.flow;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.RateLimiter;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.StateException;
import dev.nifimapping.run.Step;
import dev.nifimapping.run.Tally;
import dev.nifimapping.run.Visit;
import dev.nifimapping.service.MappingVariableService;
import dev.nifimapping.service.Validation;
import dev.nifimapping.sql.SqlFaults;
import dev.nifimapping.sql.text.SqlTemplate;
import dev.nifimapping.variable.Declarations;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.nifi.annotation.lifecycle.OnRemoved;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.controller.NodeTypeProvider;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractSessionFactoryProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.ProcessSessionFactory;
import org.apache.nifi.processor.exception.FlowFileAccessException;
import org.apache.nifi.processor.exception.ProcessException;
import org.jspecify.annotations.Nullable;

/** A step of a mapping. It is checked against the mapping's declarations, and either waits a fault out or fails the run. */
public abstract class MappingProcessor extends AbstractSessionFactoryProcessor {
    private final Step.Role role;
    private final Backoff backoff = new Backoff();
    private volatile @Nullable Membership membership;
    private volatile boolean durable;
    private volatile @Nullable ProcessSessionFactory sessionFactory;

    protected MappingProcessor(Step.Role role) {
        this.role = role;
    }

    /** Checks the properties that can name a parameter or variable. */
    protected List<ValidationResult> validate(ValidationContext context, Declarations declarations) {
        return List.of();
    }

    /** Does what there is to do. Returns false if nothing could be done, so that the processor yields. */
    protected abstract boolean work(ProcessContext context, ProcessSession session, MappingVariableService mapping);

    @Override
    protected final Collection<ValidationResult> customValidate(ValidationContext context) {
        MappingVariableService mapping = mapping(context);
        if (!context.getControllerServiceLookup().isControllerServiceEnabled(mapping)) {
            return List.of();
        }
        membership =
                Membership.join(mapping, new Step(getIdentifier(), getClass().getSimpleName(), role), context);
        List<ValidationResult> results = new ArrayList<>(validate(context, mapping.declarations()));
        if (getPropertyDescriptors().contains(SharedProperties.CONNECTION_NAME)) {
            results.addAll(validateSql(context, mapping.declarations(), SharedProperties.CONNECTION_NAME));
        }
        return results;
    }

    @Override
    public void onPropertyModified(PropertyDescriptor property, @Nullable String before, @Nullable String after) {
        if (property.equals(SharedProperties.MAPPING)) {
            leaveMapping();
        }
    }

    @OnRemoved
    public final void leaveMapping() {
        Membership joined = membership;
        if (joined != null) {
            joined.leave();
        }
    }

    @Override
    public final void onTrigger(ProcessContext context, ProcessSessionFactory sessions) {
        requireDurableQueues(sessions);
        MappingVariableService mapping = mapping(context);
        mapping.roster().queuesOf(getIdentifier(), run -> InputQueue.holds(sessions, run));
        sessionFactory = sessions;
        ProcessSession session = sessions.createSession();
        try {
            if (backoff.isPausing() || !work(context, session, mapping)) {
                context.yield();
            }
            session.commitAsync();
        } catch (StateException e) {
            session.rollback();
            waitOut(mapping, Optional.empty(), e);
            context.yield();
        } catch (RuntimeException | Error e) {
            session.rollback(true);
            throw e;
        }
    }

    /**
     * A Stateless group undoes its FlowFiles when it fails, but not the mapping's state. It shows only in putting off
     * what is to follow a commit.
     */
    private void requireDurableQueues(ProcessSessionFactory sessions) {
        if (!durable) {
            AtomicBoolean committed = new AtomicBoolean();
            sessions.createSession().commitAsync(() -> committed.set(true));
            if (!committed.get()) {
                throw new ProcessException("A mapping cannot run in a Stateless group, which loses its FlowFiles in a"
                        + " crash while saved values stay. Set the group's Execution Engine to Standard");
            }
            durable = true;
        }
    }

    /** A second session, for what must be committed before or after the trigger's own. */
    protected final ProcessSession newSession() {
        return Objects.requireNonNull(sessionFactory).createSession();
    }

    public static MappingVariableService mapping(PropertyContext context) {
        return context.getProperty(SharedProperties.MAPPING).asControllerService(MappingVariableService.class);
    }

    public final Step step(ProcessContext context) {
        return new Step(
                getIdentifier(),
                Objects.requireNonNullElse(context.getName(), getClass().getSimpleName()),
                role);
    }

    /** For a warning that would otherwise come with every trigger. */
    public static RateLimiter onceAMinute() {
        return RateLimiter.create(1.0 / 60);
    }

    /** Whether this node is the one to do what only one node of a cluster should. */
    protected final boolean isLeader() {
        NodeTypeProvider node = getNodeTypeProvider();
        return !node.isClustered() || node.isPrimary();
    }

    /** Checks the $$ names in properties that hold SQL or the name of a table or column. */
    protected static List<ValidationResult> validateSql(
            ValidationContext context, Declarations declarations, PropertyDescriptor... properties) {
        return Stream.of(properties)
                .filter(property -> context.getProperty(property).isSet())
                .map(property -> Validation.of(
                        property.getName(),
                        () -> SqlTemplate.check(context.getProperty(property).getValue(), declarations)))
                .toList();
    }

    /** Whether the fault will pass by itself, as an outage, a deadlock or a full disk does. */
    protected static boolean isPassing(Exception fault) {
        return fault instanceof StateException
                || fault instanceof FlowFileAccessException
                || SqlFaults.isPassing(fault);
    }

    final void waitOut(MappingVariableService mapping, Optional<RunId> run, Exception fault) {
        String which = run.flatMap(mapping.runs()::nameOf).orElse("a step");
        backoff.failed();
        getLogger()
                .warn(
                        "In {}, {} is waiting, and will try again: {}",
                        mapping.mappingName(),
                        which,
                        mapping.runs().secrets().redact(reason(fault)));
    }

    final void recovered() {
        backoff.succeeded();
    }

    /** Fails the run, if there is one, and sends the FlowFile, if there is one, to failure. Returns the reason. */
    protected final String fail(
            ProcessContext context,
            ProcessSession session,
            @Nullable FlowFile flowFile,
            Optional<RunId> run,
            Exception fault) {
        MappingVariableService mapping = mapping(context);
        String reason = step(context).name() + ": " + mapping.runs().secrets().redact(reason(fault));
        String which = run.flatMap(mapping.runs()::nameOf).orElse("a run");
        run.ifPresent(id -> mapping.runs().fail(id, reason));
        getLogger().error("In {}, {} failed, and saved nothing. {}", mapping.mappingName(), which, reason);
        if (getLogger().isDebugEnabled()) {
            getLogger()
                    .debug(
                            "The fault in full: {}",
                            mapping.runs().secrets().redact(Throwables.getStackTraceAsString(fault)));
        }
        if (flowFile != null) {
            toFailure(session, flowFile, reason);
        }
        return reason;
    }

    /** The batch that a FlowFile is, with this step at the end of its trail. */
    protected final Batch arrival(ProcessContext context, FlowFile flowFile) {
        return BatchAttributes.read(flowFile).after(new Visit(step(context), Tally.NONE));
    }

    /** Raises a bulletin, and stops later runs, if the batch's run succeeded without waiting for it. */
    protected final void noteIfHidden(ProcessContext context, Batch batch) {
        MappingVariableService mapping = mapping(context);
        mapping.runs()
                .receipts()
                .receiveLate(batch)
                .ifPresent(message -> getLogger().error("In {}, {}", mapping.mappingName(), message));
    }

    static void toFailure(ProcessSession session, FlowFile flowFile, String reason) {
        session.transfer(session.putAttribute(flowFile, BatchAttributes.REASON, reason), Relationships.FAILURE);
    }

    public static String reason(Exception fault) {
        return fault instanceof SQLException sql
                ? SqlFaults.withoutValues(sql)
                : Objects.requireNonNullElse(fault.getMessage(), fault.toString());
    }
}
