package dev.nifimapping.system.mock;

import dev.nifimapping.processors.CompleteRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.util.LogMessage;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.MockProcessContext;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** One processor of a {@link MockMapping}, with its connections. */
public final class MockStep {
    private final TestRunner runner;
    private final MockProcessContext context;
    private final MockProcessContext services;
    private final Map<String, List<Consumer<MockFlowFile>>> connections = new HashMap<>();
    private boolean scheduled;
    private boolean stopped;

    MockStep(String name, Processor processor, ProcessContext services) {
        this.runner = TestRunners.newTestRunner(processor, name);
        this.context = (MockProcessContext) runner.getProcessContext();
        this.services = (MockProcessContext) services;
        runner.setNonLoopConnection(false);
    }

    /** Sets these properties and keeps the others. As on the canvas, that stops and validates the processor. */
    public MockStep set(Map<String, String> properties) {
        context.getControllerServices().putAll(services.getControllerServices());
        properties.forEach(runner::setProperty);
        scheduled = false;
        context.validate();
        return this;
    }

    /** Gives these properties their defaults again. */
    public MockStep unset(String... properties) {
        List.of(properties).forEach(runner::removeProperty);
        return set(Map.of());
    }

    public List<String> verify() {
        return verify(Map.of());
    }

    /** Verify's report, with a line such as {@code FAILED SQL: ...} for each check. */
    public List<String> verify(Map<String, String> attributes) {
        return ((VerifiableProcessor) runner.getProcessor())
                .verify(context, runner.getLogger(), attributes).stream()
                        .map(line ->
                                line.getOutcome() + " " + line.getVerificationStepName() + ": " + line.getExplanation())
                        .toList();
    }

    public List<String> validationErrors() {
        return context.validate().stream().map(ValidationResult::toString).toList();
    }

    /** Connects a relationship and returns the next step. */
    public MockStep connect(String relationship, MockStep next) {
        next.runner.setNonLoopConnection(true);
        connect(relationship, next::enqueue);
        return next;
    }

    /** Connects a relationship to a list that collects its FlowFiles. */
    public List<MockFlowFile> sink(String relationship) {
        List<MockFlowFile> collected = new ArrayList<>();
        connect(relationship, collected::add);
        return collected;
    }

    private void connect(String relationship, Consumer<MockFlowFile> destination) {
        runner.addConnection(relationship);
        connections.computeIfAbsent(relationship, name -> new ArrayList<>()).add(destination);
    }

    public void enqueue(MockFlowFile flowFile) {
        enqueue(flowFile.toByteArray(), flowFile.getAttributes());
    }

    public void enqueue(byte[] content, Map<String, String> attributes) {
        runner.setNonLoopConnection(true);
        runner.enqueue(content, attributes);
    }

    public int queued() {
        return runner.getQueueSize().getObjectCount();
    }

    /** Takes the queued FlowFiles away, as an operator who empties the queue does. */
    public void emptyQueue() {
        ProcessSession session = runner.getProcessSessionFactory().createSession();
        session.remove(session.get(Integer.MAX_VALUE));
        session.commitAsync();
    }

    /** A stopped step is left out of {@link MockMapping#drain}. */
    public void setStopped(boolean stopped) {
        this.stopped = stopped;
    }

    /** Triggers the processor once and passes on what it emits. Returns whether it took or emitted anything. */
    public boolean trigger() {
        return trigger(false);
    }

    /** Triggers the processor and stops it, as Run Once does. */
    public void runOnce() {
        trigger(true);
    }

    private boolean trigger(boolean thenStop) {
        int before = queued();
        // A CompleteRun that is started anew does not pause between its reviews.
        runner.run(1, thenStop, !scheduled || runner.getProcessor() instanceof CompleteRun);
        scheduled = !thenStop;
        Map<String, List<MockFlowFile>> emitted = new HashMap<>();
        for (Relationship relationship : runner.getProcessor().getRelationships()) {
            // The mock lists by session, which would put the last batch of a stream before the others.
            emitted.put(
                    relationship.getName(),
                    runner.getFlowFilesForRelationship(relationship).stream()
                            .sorted(Comparator.comparing(
                                    sent -> "true".equals(sent.getAttribute("mapping.batch.last"))))
                            .toList());
        }
        runner.clearTransferState();
        boolean moved = queued() != before || emitted.values().stream().anyMatch(flowFiles -> !flowFiles.isEmpty());
        emitted.forEach((relationship, flowFiles) ->
                connections.getOrDefault(relationship, List.of()).forEach(flowFiles::forEach));
        return moved;
    }

    /** What the processor logged as warnings and errors, which NiFi shows as bulletins. */
    public List<String> bulletins() {
        return Stream.concat(
                        runner.getLogger().getWarnMessages().stream(), runner.getLogger().getErrorMessages().stream())
                .map(LogMessage::getMsg)
                .toList();
    }

    /** What the processor logged below the level of a bulletin. */
    public List<String> log() {
        return runner.getLogger().getInfoMessages().stream()
                .map(LogMessage::getMsg)
                .toList();
    }

    public TestRunner runner() {
        return runner;
    }

    boolean isWaitingForInput() {
        return !stopped && context.hasNonLoopConnection();
    }
}
