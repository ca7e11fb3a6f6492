package dev.nifimapping.records;

import com.google.common.primitives.Bytes;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.value.NonFinite;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import dev.nifimapping.value.Values;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * Maps rows to Records. What a Record type would alter travels as text: an unsized decimal, a time of day, and an instant
 * whose field has no zone to show it in.
 */
final class ToRecords {
    /** NiFi's default format in another spelling, by which these timestamps are told from a stock reader's. */
    static final DataType TIMESTAMP = RecordFieldType.TIMESTAMP.getDataType("yyyy-MM-dd' 'HH:mm:ss");

    private final RowSchema rows;
    private final RecordSchema schema;

    ToRecords(RowSchema rows) {
        this.rows = rows;
        this.schema = new SimpleRecordSchema(rows.fields().stream()
                .map(field ->
                        new RecordField(field.name(), dataType(field.asShown().type())))
                .toList());
    }

    RecordSchema schema() {
        return schema;
    }

    Record record(Row row) {
        Map<String, @Nullable Object> values = LinkedHashMap.newLinkedHashMap(rows.size());
        for (int index = 0; index < rows.size(); index++) {
            Object value = row.get(index);
            RecordField field = schema.getField(index);
            values.put(
                    field.getFieldName(),
                    value == null ? null : recordValue(rows.field(index).shown(value), field));
        }
        return new MapRecord(schema, values);
    }

    private static DataType dataType(ValueType type) {
        return switch (type.kind()) {
            case BOOLEAN -> RecordFieldType.BOOLEAN.getDataType();
            case SMALLINT, INTEGER -> RecordFieldType.INT.getDataType();
            case BIGINT -> RecordFieldType.LONG.getDataType();
            case DECIMAL ->
                type.precision() == 0
                        ? RecordFieldType.STRING.getDataType()
                        : RecordFieldType.DECIMAL.getDecimalDataType(type.precision(), type.scale());
            case REAL -> RecordFieldType.FLOAT.getDataType();
            case DOUBLE -> RecordFieldType.DOUBLE.getDataType();
            case BINARY -> RecordFieldType.ARRAY.getArrayDataType(RecordFieldType.BYTE.getDataType());
            case DATE -> RecordFieldType.DATE.getDataType();
            case DATETIME -> TIMESTAMP;
            case STRING, TIME, INSTANT -> RecordFieldType.STRING.getDataType();
        };
    }

    private static Object recordValue(Object value, RecordField field) {
        return switch (field.getDataType().getFieldType()) {
            case STRING -> Values.text(value);
            case DECIMAL -> NonFinite.refuse(value);
            case INT -> Math.toIntExact((Long) value);
            case DATE -> unaltered(value, java.sql.Date.valueOf((LocalDate) value), field);
            case TIMESTAMP -> unaltered(value, Timestamp.valueOf((LocalDateTime) value), field);
            case ARRAY -> Bytes.asList((byte[]) value).toArray();
            default -> value;
        };
    }

    /** The java.sql classes move a time that the JVM's zone or the Julian calendar skips. */
    private static Object unaltered(Object value, Object converted, RecordField field) {
        if (!FromRecords.rowValue(converted).equals(value)) {
            throw new ValueException(field.getFieldName() + " holds a time that does not exist in the time zone of"
                    + " NiFi's JVM, so a Record cannot carry it; unset Record Writer, or run NiFi in UTC");
        }
        return converted;
    }
}
