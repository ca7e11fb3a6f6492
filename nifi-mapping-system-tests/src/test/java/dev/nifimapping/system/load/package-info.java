/** The two targets, and how they recover. */
@NullMarked
package dev.nifimapping.system.load;

import org.jspecify.annotations.NullMarked;
