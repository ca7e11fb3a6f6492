package dev.nifimapping.flow;

import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.Runs;
import dev.nifimapping.run.SourceOnNode;
import dev.nifimapping.run.Step;
import dev.nifimapping.service.MappingVariableService;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.nifi.annotation.behavior.TriggerSerially;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;

/** A step that opens runs. A trigger waits in its queue while its instance is busy. */
@TriggerSerially
public abstract class TriggeredProcessor extends MappingProcessor {
    public static final PropertyDescriptor PARAMETER_SET = SharedProperties.text(
                    "Parameter Set",
                    "One of the mapping's Parameter Sets, for the runs that this processor opens. Its values override all others.")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .build();

    /** Open runs take room in the state, and more at once would only wait in the queues. */
    private static final int MOST_OPEN_RUNS = 50;

    /** For how long after a run has opened the waiting triggers are looked at every few milliseconds. */
    private static final Duration BRISK = Duration.ofSeconds(1);

    private static final Duration BRIEF_PAUSE = Duration.ofMillis(10);

    private final Patience<String> patience = new Patience<>(InstantSource.system());
    private volatile Instant briskUntil = Instant.MIN;

    protected TriggeredProcessor(Step.Role role) {
        super(role);
    }

    /**
     * Transfers the run's first batches, which are released together when this returns.
     *
     * @return false if there is nothing to release
     */
    protected abstract boolean start(ProcessContext context, ProcessSession session, Trigger trigger)
            throws IOException, SQLException;

    /** The run that a trigger makes this step part of, if it is not to open one. */
    protected Optional<RunId> joined(FlowFile trigger) {
        return BatchAttributes.run(trigger);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(Relationships.SUCCESS, Relationships.FAILURE);
    }

    @Override
    protected final boolean work(ProcessContext context, ProcessSession session, MappingVariableService mapping) {
        if (!context.hasNonLoopConnection()) {
            // Every node has the same schedule, and one run is wanted.
            SourceOnNode self = SourceOnNode.onPrimary(getIdentifier());
            return isLeader()
                    && !mapping.runs().reads().busyInstances(self).contains(instance(context, null))
                    && attempt(context, session, self, null);
        }
        SourceOnNode self = SourceOnNode.here(
                getIdentifier(), getNodeTypeProvider().getCurrentNode().orElse(""));
        List<FlowFile> heads = new InputQueue(session).branchHeads();
        Set<RunId> inLine =
                heads.stream().flatMap(head -> joined(head).stream()).collect(toSet());
        if (mapping.roster().activity().aheadOf(inLine, () -> takeTriggers(context, session, self))) {
            briskUntil = Instant.now().plus(BRISK);
            return true;
        }
        // A small run ends in a fraction of the time for which the processor would yield.
        boolean brisk = !heads.isEmpty() && Instant.now().isBefore(briskUntil);
        if (brisk) {
            Uninterruptibles.sleepUninterruptibly(BRIEF_PAUSE);
        }
        return brisk;
    }

    private boolean takeTriggers(ProcessContext context, ProcessSession session, SourceOnNode self) {
        Set<String> busy = mapping(context).runs().reads().busyInstances(self);
        boolean moved = false;
        while (isScheduled()) {
            FlowFile flowFile = new InputQueue(session)
                    .takeFirst(queued -> joined(queued).isPresent()
                            || (busy.size() < MOST_OPEN_RUNS && !busy.contains(instance(context, queued))));
            if (flowFile == null || !attempt(context, session, self, flowFile)) {
                break;
            }
            busy.add(instance(context, flowFile));
            moved = true;
        }
        return moved;
    }

    private boolean attempt(
            ProcessContext context, ProcessSession session, SourceOnNode self, @Nullable FlowFile flowFile) {
        MappingVariableService mapping = mapping(context);
        Runs runs = mapping.runs();
        Trigger trigger = new Trigger(
                mapping,
                self,
                instance(context, flowFile),
                parameterSet(context, flowFile == null ? Map.of() : flowFile.getAttributes()),
                flowFile,
                Optional.ofNullable(flowFile).flatMap(this::joined));
        try {
            boolean started = start(context, session, trigger);
            recovered();
            patience.forget(instance(context, flowFile));
            if (started) {
                session.commitAsync(
                        () -> trigger.opened().ifPresent(run -> runs.reads().released(run, self)));
                return true;
            }
            session.rollback();
        } catch (IOException | SQLException | RuntimeException e) {
            session.rollback();
            Optional<Exception> failure = patience.failure(mapping.runs().limits(), instance(context, flowFile), e);
            if (failure.isPresent()) {
                FlowFile failed = flowFile == null ? null : new InputQueue(session).take(flowFile);
                Optional<RunId> run = trigger.opened().or(trigger::joined);
                String reason = fail(context, session, failed, Optional.empty(), failure.get());
                run.ifPresentOrElse(
                        id -> runs.reads().breakOff(id, reason),
                        () -> summarize(runs, instance(context, flowFile), reason));
                session.commitAsync();
                return failed != null;
            }
            waitOut(mapping, trigger.opened().or(trigger::joined), e);
            trigger.joined().ifPresent(runs::progress);
        }
        trigger.opened().ifPresent(runs.reads()::discard);
        return false;
    }

    /** A run that could not even open has a summary too, unless the state has no room for its instance. */
    private void summarize(Runs runs, String instance, String reason) {
        try {
            runs.refuse(instance, reason);
        } catch (IllegalArgumentException e) {
            getLogger().debug("The failure has no summary", e);
        }
    }

    private static String instance(ProcessContext context, @Nullable FlowFile flowFile) {
        return SharedProperties.instance(context, flowFile == null ? Map.of() : flowFile.getAttributes());
    }

    static @Nullable String parameterSet(ProcessContext context, Map<String, String> attributes) {
        return context.getAllProperties().get(PARAMETER_SET.getName()) == null
                ? null
                : context.getProperty(PARAMETER_SET)
                        .evaluateAttributeExpressions(attributes)
                        .getValue();
    }
}
