package dev.nifimapping.run;

import static java.util.stream.Collectors.toCollection;

import dev.nifimapping.run.Step.Role;
import dev.nifimapping.value.Values;
import dev.nifimapping.variable.StartValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The batches that have reached the end of the mapping, as a tree of the steps they took. Branches share the steps
 * before they part, so those steps are counted once. Each branch reports in order, so a number per step says it all.
 */
public record Ledger(List<Entry> entries) {
    public static final Ledger EMPTY = new Ledger(List.of());

    /** A step with the sum of its first {@code batches} visits, and the steps that came after it. */
    public record Entry(Visit total, long batches, boolean finished, Ledger next) {
        Step step() {
            return total.step();
        }

        boolean isEnd() {
            return step().role() == Role.END;
        }
    }

    /** How many batches have come the whole way of this trail. */
    long received(List<Visit> trail) {
        return find(trail.getFirst())
                .map(entry -> trail.size() == 1 ? entry.batches : entry.next.received(rest(trail)))
                .orElse(0L);
    }

    /** Adds the next batch of its branch. */
    Ledger with(Batch batch) {
        return with(batch, batch.trail());
    }

    private Ledger with(Batch batch, List<Visit> trail) {
        if (trail.isEmpty()) {
            return this;
        }
        Visit visit = trail.getFirst();
        Optional<Entry> known = find(visit);
        Entry entry = known.orElseGet(() -> new Entry(new Visit(visit.step(), Tally.NONE), 0, false, EMPTY));
        Ledger next = entry.next.with(batch, rest(trail));
        Entry updated = batch.number() <= entry.batches
                ? new Entry(entry.total, entry.batches, entry.finished, next)
                : new Entry(
                        new Visit(
                                visit.step(),
                                Math.max(visit.outputs(), entry.total.outputs()),
                                entry.total.tally().then(visit.tally()),
                                visit.step().role() == Role.TARGET ? visit.mark() : null),
                        batch.number(),
                        batch.last(),
                        next);
        List<Entry> changed = new ArrayList<>(entries);
        known.ifPresent(changed::remove);
        changed.add(updated);
        return new Ledger(changed);
    }

    /** Every step's totals, once for each way that batches came to it. */
    Stream<Visit> totals() {
        return entries.stream().flatMap(entry -> Stream.concat(Stream.of(entry.total), entry.next.totals()));
    }

    /** Each way from the start of the run to a step. */
    Stream<List<Visit>> trails() {
        return entries.stream()
                .flatMap(entry -> Stream.concat(Stream.of(List.<Visit>of()), entry.next.trails())
                        .map(rest -> Stream.concat(Stream.of(entry.total), rest.stream())
                                .toList()));
    }

    Set<String> branches() {
        return trails().map(trail -> Batch.branch(trail)).collect(toCollection(TreeSet::new));
    }

    long highest() {
        return entries.stream().mapToLong(Entry::batches).max().orElse(0);
    }

    /** The ledger as if this batch were the last. */
    Ledger endingAt(long batch) {
        return new Ledger(entries.stream()
                .map(entry -> new Entry(entry.total, entry.batches, entry.batches >= batch, entry.next.endingAt(batch)))
                .toList());
    }

    /** The texts of the variables that have changed, here or before a checkpoint. */
    Map<String, String> variables(Map<String, StartValue> startValues, Map<String, String> carried) {
        Map<String, String> texts = new HashMap<>(carried);
        totals().forEach(total -> total.tally().changes().forEach((name, change) -> {
            StartValue start = Objects.requireNonNull(startValues.get(name));
            Object before = start.type().fit(texts.getOrDefault(name, start.text()));
            texts.put(name, Values.text(start.type().fit(change.applyTo(before))));
        }));
        return texts;
    }

    /** The number of the first batch that a branch still owes. */
    long firstMissing() {
        return ends().filter(end -> !end.finished)
                .mapToLong(end -> end.batches + 1)
                .min()
                .orElse(1);
    }

    private Stream<Entry> ends() {
        return entries.stream().flatMap(entry -> entry.isEnd() ? Stream.of(entry) : entry.next.ends());
    }

    /** A step with no target before it, whose batches went on to another step and also straight to the end. */
    Optional<Step> forkWithoutTarget() {
        return entries.stream()
                .filter(entry -> entry.step().role() != Role.TARGET)
                .flatMap(entry -> entry.next.entries.size() > 1
                                && entry.next.entries.stream().anyMatch(Entry::isEnd)
                        ? Stream.of(entry.step())
                        : entry.next.forkWithoutTarget().stream())
                .findFirst();
    }

    /** What is missing from the branches seen so far, in words. */
    Stream<String> missing() {
        return missing("");
    }

    private Stream<String> missing(String path) {
        return entries.stream().flatMap(entry -> {
            if (entry.isEnd()) {
                return entry.finished ? Stream.empty() : Stream.of("batch " + (entry.batches + 1) + " from " + path);
            }
            String here =
                    (path.isEmpty() ? "" : path + Batch.THEN) + entry.step().name();
            int silent = entry.total.outputs() - entry.next.entries.size();
            Stream<String> outputs =
                    silent > 0 ? Stream.of(silent + " of the connected outputs of " + here) : Stream.empty();
            return Stream.concat(outputs, entry.next.missing(here));
        });
    }

    private Optional<Entry> find(Visit visit) {
        return entries.stream()
                .filter(entry -> entry.step().id().equals(visit.step().id()))
                .findFirst();
    }

    private static List<Visit> rest(List<Visit> trail) {
        return trail.subList(1, trail.size());
    }
}
