/** What every component shows in NiFi: documentation, Verify, counters, provenance, bulletins and state. */
@NullMarked
package dev.nifimapping.system.canvas;

import org.jspecify.annotations.NullMarked;
