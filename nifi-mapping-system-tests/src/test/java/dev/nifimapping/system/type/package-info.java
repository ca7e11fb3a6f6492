/** Values on their way between databases, zones and record formats. */
@NullMarked
package dev.nifimapping.system.type;

import org.jspecify.annotations.NullMarked;
