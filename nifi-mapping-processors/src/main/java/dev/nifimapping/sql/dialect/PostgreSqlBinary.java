package dev.nifimapping.sql.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import dev.nifimapping.sql.type.PostgreSqlMappings;
import dev.nifimapping.value.NonFinite;
import dev.nifimapping.value.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Values in the binary form that the server need not parse. A time that is out of range stays so, and is refused. */
final class PostgreSqlBinary {
    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long DAY_SECONDS = 86_400;
    private static final long MICROS = 1_000_000;
    /** A numeric has digits of base 10,000. */
    private static final int GROUP = 4;

    private static final short NEGATIVE = 0x4000;
    private static final int USUAL_VALUE_BYTES = 16;

    private ByteBuffer buffer;

    PostgreSqlBinary(int expectedValues) {
        buffer = ByteBuffer.allocate(expectedValues * USUAL_VALUE_BYTES);
    }

    /** Begins an array of one dimension, which may hold NULLs and counts from 1. */
    static PostgreSqlBinary array(PostgreSqlWireType element, int length) {
        PostgreSqlBinary array = new PostgreSqlBinary(length);
        array.room(5 * Integer.BYTES)
                .putInt(1)
                .putInt(1)
                .putInt(element.oid)
                .putInt(length)
                .putInt(1);
        return array;
    }

    void beginRow(int columns) {
        room(Short.BYTES).putShort((short) columns);
    }

    void add(PostgreSqlWireType type, @Nullable Object value) {
        if (value == null) {
            room(Integer.BYTES).putInt(-1);
            return;
        }
        switch (type) {
            case BOOL -> field(1).put((byte) ((Boolean) value ? 1 : 0));
            case BYTEA -> bytes((byte[]) value);
            case INT2 -> field(Short.BYTES).putShort(((Long) value).shortValue());
            case INT4 -> field(Integer.BYTES).putInt(((Long) value).intValue());
            case INT8 -> field(Long.BYTES).putLong((Long) value);
            case FLOAT4 -> field(Float.BYTES).putFloat((Float) value);
            case FLOAT8 -> field(Double.BYTES).putDouble((Double) value);
            case NUMERIC -> numeric((BigDecimal) value);
            case TEXT, BPCHAR, JSON -> bytes(((String) value).getBytes(UTF_8));
            case DATE -> field(Integer.BYTES).putInt(days((LocalDate) value));
            // Rounding up turns the last nanosecond into 24:00.
            case TIME -> field(Long.BYTES).putLong(Math.ceilDiv(((LocalTime) value).toNanoOfDay(), 1000));
            case TIMESTAMP, TIMESTAMPTZ -> field(Long.BYTES).putLong(micros(value));
            case UUID -> bytes(HexFormat.of().parseHex(PostgreSqlMappings.uuidDigits((String) value)));
            // The text follows the number of its format.
            case JSONB -> bytes(("\1" + value).getBytes(UTF_8));
        }
    }

    void addRaw(byte[] bytes, int start, int length) {
        room(length).put(bytes, start, length);
    }

    void clear() {
        buffer.clear();
    }

    byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    ByteSource asSource() {
        return ByteSource.wrap(buffer.array()).slice(0, buffer.position());
    }

    private static int days(LocalDate date) {
        return switch (Values.infinity(date)) {
            case 0 -> Math.clamp(date.toEpochDay() - EPOCH_DAY, Integer.MIN_VALUE + 1, Integer.MAX_VALUE - 1);
            case 1 -> Integer.MAX_VALUE;
            default -> Integer.MIN_VALUE;
        };
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano")
    private static long micros(Object time) {
        int infinity = Values.infinity(time);
        if (infinity != 0) {
            return infinity > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        Instant instant = time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
        long most = Long.MAX_VALUE / MICROS - 1;
        return Math.clamp(instant.getEpochSecond() - EPOCH_DAY * DAY_SECONDS, -most, most) * MICROS
                + instant.getNano() / 1000;
    }

    private void numeric(BigDecimal number) {
        NonFinite known = NonFinite.of(number);
        if (known != null) {
            // It has no digits, and a sign of its own.
            int sign = switch (known) {
                case NAN -> 0xC000;
                case INFINITY -> 0xD000;
                case NEGATIVE_INFINITY -> 0xF000;
            };
            field(4 * Short.BYTES).putInt(0).putShort((short) sign).putShort((short) 0);
            return;
        }
        int scale = Math.max(number.scale(), 0);
        int fractionGroups = Math.ceilDiv(scale, GROUP);
        String digits = number.abs().movePointRight(fractionGroups * GROUP).toPlainString();
        int groups = Math.ceilDiv(digits.length(), GROUP);
        field((4 + groups) * Short.BYTES)
                .putShort((short) groups)
                .putShort((short) (groups - fractionGroups - 1))
                .putShort(number.signum() < 0 ? NEGATIVE : 0)
                .putShort((short) scale);
        for (int end = digits.length() - (groups - 1) * GROUP; end <= digits.length(); end += GROUP) {
            buffer.putShort((short) Integer.parseInt(digits, Math.max(0, end - GROUP), end, 10));
        }
    }

    private void bytes(byte[] bytes) {
        field(bytes.length).put(bytes);
    }

    private ByteBuffer field(int length) {
        return room(Integer.BYTES + length).putInt(length);
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(buffer.capacity() * 2 + bytes).put(buffer.flip());
        }
        return buffer;
    }
}
