package dev.nifimapping.flow.transformation;

import dev.nifimapping.flow.Expressions;
import dev.nifimapping.flow.LookupSource;
import dev.nifimapping.flow.MappingProcessor;
import dev.nifimapping.flow.RunValues;
import dev.nifimapping.flow.UnconnectedLookupService;
import dev.nifimapping.language.Lookup;
import dev.nifimapping.language.Scope;
import dev.nifimapping.lookup.CalledLookup;
import dev.nifimapping.lookup.LookupTable;
import dev.nifimapping.variable.StartValue;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.apache.nifi.processor.ProcessContext;

/** What a transformation is prepared with, for a run or for Verify. */
public interface Setup {
    ProcessContext context();

    RunValues values();

    default Map<String, StartValue> startValues() {
        return values().startValues();
    }

    LookupTable read(LookupSource source) throws IOException, SQLException;

    /** What the processor's expressions may use. This reads the lookups that they can call. */
    default Scope scope() throws IOException, SQLException {
        Map<String, Lookup> lookups = new HashMap<>();
        for (Map.Entry<String, UnconnectedLookupService> named :
                Expressions.lookups(context()).entrySet()) {
            lookups.put(named.getKey(), new CalledLookup(read(named.getValue().source())));
        }
        return Expressions.scope(context(), MappingProcessor.mapping(context()).declarations(), lookups)
                .withRunZone(values().zone());
    }
}
