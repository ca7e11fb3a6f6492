/** How runs end, and what an operator can do with them. */
@NullMarked
package dev.nifimapping.system.run;

import org.jspecify.annotations.NullMarked;
