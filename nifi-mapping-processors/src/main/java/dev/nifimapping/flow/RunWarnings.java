package dev.nifimapping.flow;

import dev.nifimapping.run.Run;
import dev.nifimapping.service.MappingVariableService;
import org.apache.nifi.logging.ComponentLog;

/** Raises bulletins that name their mapping and run, and show no sensitive value. */
public record RunWarnings(ComponentLog log, MappingVariableService mapping, Run run) {
    public void warn(String message) {
        log.warn(
                "In {}, {}: {}",
                mapping.mappingName(),
                run,
                mapping.runs().secrets().redact(message));
    }
}
