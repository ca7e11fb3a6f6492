package dev.nifimapping.run;

import org.jspecify.annotations.Nullable;

/**
 * The batches that a source has let go before the end of its read.
 *
 * @param broken why the read broke off. The run fails for it once those batches are delivered, so that its checkpoint
 *     lies after all of them
 */
record Release(long batches, @Nullable String broken) {}
