package dev.nifimapping.flow;

import static java.util.stream.Collectors.toSet;

import com.google.common.cache.CacheBuilder;
import dev.nifimapping.run.Activity;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Run;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.Runs;
import dev.nifimapping.run.Step;
import dev.nifimapping.run.Tally;
import dev.nifimapping.run.Visit;
import dev.nifimapping.service.MappingVariableService;
import java.io.IOException;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;

/** A step that takes the batches of open runs, lowest first and one at a time. */
public abstract class BatchProcessor extends MappingProcessor {
    private static final RunId NO_RUN = new RunId("", "");
    private static final int MOST_RUNS = 10_000;

    /** The queued batches that have had their turn and could not use it. */
    private final Set<Long> putBack = ConcurrentHashMap.newKeySet();

    private final Patience<Long> patience = new Patience<>(InstantSource.system());

    private final Set<RunId> toldOfErrors = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .maximumSize(MOST_RUNS)
            .<RunId, Boolean>build()
            .asMap());

    protected BatchProcessor(Step.Role role) {
        super(role);
    }

    /**
     * Works on one batch. An exception rolls the session back; a passing fault keeps the batch queued, and any other
     * fails the run.
     *
     * @return false to leave the batch queued until an earlier one has come
     */
    protected abstract boolean process(BatchWork work) throws IOException, SQLException;

    @Override
    protected final boolean work(ProcessContext context, ProcessSession session, MappingVariableService mapping) {
        Activity activity = mapping.roster().activity();
        List<FlowFile> heads = new InputQueue(session).branchHeads();
        putBack.retainAll(heads.stream().map(FlowFile::getId).collect(toSet()));
        Set<RunId> inLine = heads.stream()
                .filter(head -> !putBack.contains(head.getId()))
                .flatMap(head -> BatchAttributes.run(head).stream())
                .collect(toSet());

        for (FlowFile head : heads) {
            Activity.Work work = activity.begin(BatchAttributes.run(head).orElse(NO_RUN));
            try (work) {
                if (activity.aheadOf(inLine, () -> handle(context, session, mapping, head))) {
                    session.commitAsync();
                    return true;
                }
            }
            putBack.add(head.getId());
        }
        return false;
    }

    private boolean handle(
            ProcessContext context, ProcessSession session, MappingVariableService mapping, FlowFile head) {
        InputQueue queue = new InputQueue(session);
        FlowFile flowFile = queue.take(head);
        if (flowFile == null) {
            return true;
        }
        Optional<RunId> run = BatchAttributes.run(flowFile);
        try {
            boolean done = attempt(context, session, mapping, flowFile);
            recovered();
            if (!done) {
                session.rollback();
            }
            return done;
        } catch (IOException | SQLException | RuntimeException e) {
            session.rollback();
            Optional<Exception> failure = patience.failure(mapping.runs().limits(), head.getId(), e);
            if (failure.isEmpty()) {
                waitOut(mapping, run, e);
                run.ifPresent(mapping.runs()::progress);
                return false;
            }
            fail(context, session, queue.take(head), run, failure.get());
            return true;
        }
    }

    private boolean attempt(
            ProcessContext context, ProcessSession session, MappingVariableService mapping, FlowFile flowFile)
            throws IOException, SQLException {
        Runs runs = mapping.runs();
        Optional<RunId> id = BatchAttributes.run(flowFile);
        Optional<Run> run = id.flatMap(runs::find);
        if (id.isPresent() && run.isEmpty()) {
            noteIfHidden(context, arrival(context, flowFile));
            toFailure(session, flowFile, "Its run has ended, or belongs to another mapping");
            return true;
        }
        Batch batch = BatchAttributes.read(flowFile);
        RowFormat format = new RowFormat(context, session, getLogger());
        BatchWork work = new BatchWork(format, mapping, step(context), run.orElseThrow(), batch, flowFile);
        try (work) {
            if (!process(work)) {
                return false;
            }
            work.finish();
        }
        warnOfFirstErrors(work);
        runs.progress(batch.run());
        mapping.roster().sightings().note(batch.after(new Visit(step(context), Tally.NONE)));
        work.commitIfAwaited();
        return true;
    }

    /** Once a run, as a long one may have errors in every batch. */
    private void warnOfFirstErrors(BatchWork work) {
        if (work.rejects().errors() > 0 && toldOfErrors.add(work.run().id())) {
            getLogger()
                    .warn(
                            "In {}, {} rows are in error in {} of {}. The rejected relationship has them with their"
                                    + " reasons, and any of later batches; the run's summary counts them all",
                            work.mapping().mappingName(),
                            work.rejects().errors(),
                            work.batch(),
                            work.run());
        }
    }
}
