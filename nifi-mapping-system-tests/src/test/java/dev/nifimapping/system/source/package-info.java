/** Whole and incremental reads of tables, queries and files. */
@NullMarked
package dev.nifimapping.system.source;

import org.jspecify.annotations.NullMarked;
