package dev.nifimapping.run;

import org.jspecify.annotations.Nullable;

/**
 * A batch's passage through a step.
 *
 * @param outputs how many of the step's outputs each got a batch of this number
 * @param mark what a source or target needs to go on after this batch in another run, if it can
 */
public record Visit(
        Step step, int outputs, Tally tally, @Nullable String mark) {
    public Visit(Step step, int outputs, Tally tally) {
        this(step, outputs, tally, null);
    }

    public Visit(Step step, Tally tally) {
        this(step, 1, tally);
    }
}
