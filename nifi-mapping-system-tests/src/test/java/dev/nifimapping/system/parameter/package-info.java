/** Parameters, variables and process flows. */
@NullMarked
package dev.nifimapping.system.parameter;

import org.jspecify.annotations.NullMarked;
