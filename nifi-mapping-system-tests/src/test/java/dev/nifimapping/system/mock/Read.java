package dev.nifimapping.system.mock;

import dev.nifimapping.avro.AvroRowReader;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.system.database.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;

/** A ParameterizedSourceQualifier that feeds CompleteRun, with the batches of its last run. */
public final class Read {
    public final MockMapping mapping;
    public final MockStep source;
    public final Ending ending;
    public final List<MockFlowFile> batches;

    public Read(Database database, Map<String, String> declarations, Map<String, String> properties) {
        mapping = new MockMapping(database, declarations);
        source = mapping.add(new ParameterizedSourceQualifier(), properties);
        ending = new Ending(mapping, Map.of());
        source.connect("success", ending.step());
        batches = source.sink("success");
    }

    /** The properties are names and values in turn. */
    public static Read of(Database database, String... properties) {
        Map<String, String> all = new HashMap<>();
        for (int index = 0; index < properties.length; index += 2) {
            all.put(properties[index], properties[index + 1]);
        }
        return new Read(database, Map.of(), all);
    }

    /** Runs it, and gives the named fields of each row, or all of them. */
    public List<String> rows(String... fields) {
        batches.clear();
        mapping.run(source);
        ending.succeeded();
        return Rows.of(batches, fields.length > 0 ? fields : schema().names().toArray(String[]::new));
    }

    public String failure() {
        mapping.run(source);
        return ending.failed();
    }

    public RowSchema schema() {
        try (RowReader reader = new AvroRowReader(batches.getFirst().getContentStream())) {
            return reader.schema();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
