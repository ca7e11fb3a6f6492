package dev.nifimapping.records;

import dev.nifimapping.row.Field;
import dev.nifimapping.row.RejectFields;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.row.RowWriter;
import dev.nifimapping.run.Json;
import dev.nifimapping.value.Kind;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * What fields know of their zones. A Record has no place for that, so it travels in an attribute, and the next step of the
 * mapping gives it back to them. Rows that have no such attribute are {@linkplain Field#isPlain plain}.
 *
 * @param instants the fields that were written as instants, which a stock reader shows in the JVM's zone instead
 * @param clocks see {@link Field#isFromClock}
 */
public record RecordZones(Map<String, ZoneId> zones, Set<String> instants, Set<String> clocks) {
    private static final String ATTRIBUTE = "mapping.zones";

    /** For a FlowFile that had these attributes, and gets these fields from this writer. */
    public static Map<String, String> attributes(RowSchema schema, RowWriter writer, Map<String, String> before) {
        if (!before.containsKey(ATTRIBUTE) && schema.fields().stream().noneMatch(RecordZones::mayShowInstants)) {
            return Map.of();
        }
        RecordZones noted = new RecordZones(new TreeMap<>(), new TreeSet<>(), new TreeSet<>());
        for (Field field : schema.fields()) {
            if (field.zone() != null) {
                noted.zones.put(field.name(), field.zone());
                if (field.type().kind() == Kind.INSTANT && !(writer instanceof RecordRowWriter)) {
                    noted.instants.add(field.name());
                }
                if (field.isFromClock()) {
                    noted.clocks.add(field.name());
                }
            }
        }
        return Map.of(ATTRIBUTE, Json.write(noted));
    }

    private static boolean mayShowInstants(Field field) {
        return !field.isPlain()
                && !field.equals(RowOperation.FIELD)
                && !RejectFields.includes(field.name())
                && (field.type().kind().hasDate() || field.type().kind() == Kind.STRING);
    }

    /** Refuses Records whose instants a stock reader may have shown in another zone than the attribute says. */
    static void requireOwnTimestamps(RecordSchema schema, Map<String, String> attributes) throws IOException {
        String json = attributes.get(ATTRIBUTE);
        if (json == null) {
            return;
        }
        RecordZones noted = Json.read(json, RecordZones.class);
        for (RecordField field : schema.getFields()) {
            if (field.getDataType().getFieldType() == RecordFieldType.TIMESTAMP
                    && !ToRecords.TIMESTAMP.equals(field.getDataType())
                    && noted.instants.contains(field.getFieldName())) {
                noted.requireZoneOfJvm(field.getFieldName(), "reader");
            }
        }
    }

    private void requireZoneOfJvm(String field, String stockService) throws IOException {
        if (isInOtherZone(field)) {
            throw new IOException("The times of " + field + " may have shifted: they are in " + zones.get(field)
                    + ", and a stock " + stockService + " has them in the zone of NiFi's JVM. Use MappingRecordFormat"
                    + " as both the reader and the writer");
        }
    }

    private boolean isInOtherZone(String field) {
        ZoneId zone = zones.get(field);
        return zone != null && !zone.normalized().equals(ZoneId.systemDefault().normalized());
    }

    /** The same rows, with what their fields have lost on the way. */
    public static RowReader restore(RowReader rows, Map<String, String> attributes) throws IOException {
        RowSchema schema;
        try {
            schema = restored(rows, attributes.get(ATTRIBUTE));
        } catch (IOException | RuntimeException e) {
            try (rows) {
                throw e;
            }
        }
        return new RowReader() {
            @Override
            public RowSchema schema() {
                return schema;
            }

            @Override
            public @Nullable Row next() throws IOException {
                return rows.next();
            }

            @Override
            public @Nullable Row nextUndecoded() throws IOException {
                return rows.nextUndecoded();
            }

            @Override
            public void skip() throws IOException {
                rows.skip();
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    private static RowSchema restored(RowReader rows, @Nullable String json) throws IOException {
        Stream<Field> fields = rows.schema().fields().stream();
        if (json == null) {
            return new RowSchema(fields.map(Field::asPlain).toList());
        }
        RecordZones noted = Json.read(json, RecordZones.class);
        for (Field field : rows.schema().fields()) {
            if (field.type().kind() == Kind.INSTANT && field.zone() == null) {
                noted.requireZoneOfJvm(field.name(), "Avro writer");
            }
        }
        return new RowSchema(fields.map(field -> noted.restored(field, rows instanceof RecordRowReader))
                .toList());
    }

    private Field restored(Field field, boolean byRecordReader) {
        ZoneId zone = zones.get(field.name());
        if (zone == null || field.zone() != null || field.type().kind() == Kind.INSTANT) {
            return field;
        }
        boolean mayBeShownElsewhere = byRecordReader && instants.contains(field.name()) && isInOtherZone(field.name());
        return mayBeShownElsewhere
                ? field
                : new Field(field.name(), field.type(), clocks.contains(field.name()) ? Field.CLOCK : null, zone);
    }
}
