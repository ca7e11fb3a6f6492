package dev.nifimapping.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowReader;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.row.RowWriter;
import dev.nifimapping.value.ValueException;
import dev.nifimapping.value.ValueType;
import dev.nifimapping.value.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroRowsTest {
    private static final RowSchema TIMES = RowSchema.of(new Field("ts", ValueType.parse("datetime(6)")));
    private static final LocalDateTime TIME = LocalDateTime.parse("1970-01-01T00:00:01.000002");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean       | true
            smallint      | -32768
            bigint        | 9223372036854775807
            decimal(38,2) | -123456789012345678901234567890123456.78
            decimal       | 0.10000000000000000000000000000000000000000001
            real          | 1.2345678
            double        | NaN
            string(9)     | ñ😀
            binary        | 00ff
            date          | 0001-01-01
            time(6)       | 23:59:59.999999
            datetime(6)   | 1969-12-31 23:59:59.999999
            datetime      | 9999-12-31 23:59:59.999999999
            instant(3)    | 2024-10-27T00:30:00.001Z
            """)
    void aValueComesBackWithItsNameAndType(String type, String text) throws IOException {
        RowSchema schema = RowSchema.of(
                new Field("1st price.€", ValueType.parse(type), "source type"),
                new Field("1st price $", ValueType.parse(type)));
        byte[] avro = write(schema, Row.of(ValueType.parse(type).fit(text), null));

        try (RowReader rows = new AvroRowReader(new ByteArrayInputStream(avro))) {
            Row row = rows.next();
            assertThat(rows.schema()).isEqualTo(schema);
            assertThat(Values.text(row.get(0))).isEqualTo(text);
            assertThat(row.get(1)).isNull();
            assertThat(rows.next()).isNull();
        }
        try (RowReader rows = new AvroRowReader(new ByteArrayInputStream(avro))) {
            Row row = rows.nextUndecoded();
            assertThat(read(write(schema, row))).map(Values::text).containsExactly(text);
            assertThat(Values.text(row.get(0))).isEqualTo(text);
            assertThat(row.get(1)).isNull();
            assertThat(rows.nextUndecoded()).isNull();
        }
    }

    @Test
    void anUndecodedRowIsWrittenAsADecodedOneIs() throws IOException {
        RowSchema schema = fields("bigint", "string", "decimal(9,2)", "double");
        Random random = new Random(7);
        byte[] avro = write(
                schema,
                Stream.generate(() -> Row.of(
                                random.nextLong(),
                                random.nextInt(5) == 0 ? null : "\u00f1".repeat(random.nextInt(400)),
                                BigDecimal.valueOf(random.nextInt(1_000_000), 2),
                                random.nextDouble()))
                        .limit(1_000)
                        .toArray(Row[]::new));
        Map<RowSchema, UnaryOperator<Row>> changes = Map.of(
                schema,
                row -> row.with(1, "changed"),
                fields("bigint", "string", "decimal(9,2)", "double", "string"),
                row -> row.with(4, "added"),
                fields("bigint", "string", "decimal(9,2)", "double", "string", "string"),
                row -> row.with(4, "added").with(5, null).with(0, 1L),
                fields("bigint", "string", "decimal(12,4)"),
                row -> row);

        for (Map.Entry<RowSchema, UnaryOperator<Row>> change : changes.entrySet()) {
            RowSchema wanted = change.getKey();
            byte[] copied = write(
                    wanted, rows(avro, true).stream().map(change.getValue()).toArray(Row[]::new));
            byte[] encoded = write(
                    wanted, rows(avro, false).stream().map(change.getValue()).toArray(Row[]::new));

            assertThat(values(wanted, copied)).hasSize(1_000).isEqualTo(values(wanted, encoded));
        }
    }

    @Test
    void anyAvroReaderSeesTheLogicalType() throws IOException {
        try (DataFileStream<GenericRecord> file = new DataFileStream<>(
                new ByteArrayInputStream(write(TIMES, Row.of(TIME))), new GenericDatumReader<>())) {
            assertThat(file.getSchema().toString()).contains("local-timestamp-micros");
            assertThat(file.next().get("ts")).isEqualTo(1_000_002L);
        }
    }

    @Test
    void aRowThatDoesNotFitLeavesTheFileWhole() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter writer = new AvroRowWriter(TIMES, out)) {
            assertThatThrownBy(() -> writer.write(Row.of(TIME.plusNanos(1)))).isInstanceOf(ValueException.class);
            writer.write(Row.of(TIME));
        }

        assertThat(read(out.toByteArray())).containsExactly(TIME);
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException {
        byte[] avro = write(TIMES, Collections.nCopies(10_000, Row.of(TIME)).toArray(Row[]::new));

        for (int length = write(TIMES).length + 4;
                length < avro.length;
                length += length < avro.length - 600 ? 499 : 1) {
            byte[] cut = Arrays.copyOf(avro, length);
            for (boolean undecoded : List.of(false, true)) {
                assertThatThrownBy(() -> rows(cut, undecoded), "cut to %d of %d bytes", length, avro.length)
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("cut short");
            }
        }
    }

    @Test
    void aDamagedValueThatOnlyTheWriterDecodesIsNamedAsSuch() throws IOException {
        RowSchema schema = fields("string", "decimal");
        byte[] avro = new String(write(schema, Row.of("a", new BigDecimal("12345.678"))), ISO_8859_1)
                .replace("12345.678", "12345x678")
                .getBytes(ISO_8859_1);
        Row changed = rows(avro, true).getFirst().with(0, "b");

        assertThatIOException().isThrownBy(() -> write(schema, changed)).withMessageContaining("damaged");
    }

    @Test
    void otherContentIsToldToUseARecordReader() {
        assertThatIOException().isThrownBy(() -> read(new byte[100])).withMessageContaining("set Record Reader");
    }

    private static byte[] write(RowSchema schema, Row... rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter writer = new AvroRowWriter(schema, out)) {
            for (Row row : rows) {
                writer.write(row);
            }
        }
        return out.toByteArray();
    }

    private static RowSchema fields(String... types) {
        return new RowSchema(IntStream.range(0, types.length)
                .mapToObj(at -> new Field("f" + at, ValueType.parse(types[at])))
                .toList());
    }

    private static List<Object> read(byte[] avro) throws IOException {
        return Lists.transform(rows(avro, false), row -> row.get(0));
    }

    private static List<List<Object>> values(RowSchema schema, byte[] avro) throws IOException {
        return Lists.transform(
                rows(avro, false),
                row -> IntStream.range(0, schema.size()).mapToObj(row::get).toList());
    }

    private static List<Row> rows(byte[] avro, boolean undecoded) throws IOException {
        List<Row> all = new ArrayList<>();
        try (RowReader rows = new AvroRowReader(new ByteArrayInputStream(avro))) {
            Row row;
            while ((row = undecoded ? rows.nextUndecoded() : rows.next()) != null) {
                all.add(row);
            }
        }
        return all;
    }
}
