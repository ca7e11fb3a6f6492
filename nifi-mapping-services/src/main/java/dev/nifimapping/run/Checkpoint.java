package dev.nifimapping.run;

import java.util.Map;
import java.util.Set;

/**
 * A batch up to which every branch of a run has delivered. It is no saved value: only the next run of its round uses it.
 *
 * @param startValues a key for those of the run
 * @param source the source's mark on that batch
 * @param targets the marks of the bundle's targets, by branch
 * @param branches each way from the source to a step
 * @param variables the values that the batches so far have given
 */
record Checkpoint(
        String startValues,
        String source,
        Map<String, String> targets,
        Set<String> branches,
        Map<String, String> variables) {
    /** The batch that is to be the next checkpoint, with the ledger of the batches up to it. */
    record Candidate(long batch, Ledger ledger) {
        Candidate with(Batch received) {
            return received.number() <= batch ? new Candidate(batch, ledger.with(received)) : this;
        }
    }

    /** Whether the batch has come from the same source by another way, which then lacks the earlier rows. */
    boolean overlooks(Batch batch) {
        return branches.contains(Batch.branch(batch.trail().subList(0, 1))) && !branches.contains(batch.branch());
    }
}
