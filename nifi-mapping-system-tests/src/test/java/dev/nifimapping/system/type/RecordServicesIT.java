package dev.nifimapping.system.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.FlowFile;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.Queue;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Service;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Rows in other formats, and stock processors among ours, in a real NiFi. */
@ExtendWith(SharedNiFi.class)
class RecordServicesIT {
    private static final Map<String, String> MICROS =
            Map.of("Timestamp Format", "yyyy-MM-dd HH:mm:ss.SSSSSS", "Date Format", "yyyy-MM-dd");
    private static final String ALL = " ORDER BY id";

    private ProcessGroup group;
    private Database database;
    private RealFlow flow;

    @BeforeEach
    void createTables(ProcessGroup group, Database database) {
        this.group = group;
        this.database = database;
        Load.createTables(
                database,
                "id INT PRIMARY KEY, code VARCHAR(9), amount NUMERIC(30,8), day DATE, ts TIMESTAMP(6), at TIMESTAMPTZ");
        database.execute("""
                INSERT INTO src VALUES
                  (1, 'a,"b', 1234567890123456789012.12345678, '2024-02-29', '2023-10-19 14:14:59.999314', '2024-10-27 01:30:00.000001Z'),
                  (2, NULL, 0.1, NULL, '2024-10-27 02:30:00.000001', NULL)""");
        flow = new RealFlow(group, database, Map.of());
    }

    private FlowFile finish(Processor last, String relationship, Map<String, String> targetProperties) {
        return flow.start(last, relationship, targetProperties).await(1).getFirst();
    }

    private FlowFile copyThrough(Service writer, Service reader) {
        Processor source =
                flow.step("ParameterizedSourceQualifier", Map.of("Table Name", "src", "Record Writer", writer.id()));
        Processor strategy = flow.step(
                "UpdateStrategy",
                Map.of(
                        "Update Strategy Expression",
                        "IIF(id > 2, DD_REJECT)",
                        "Record Reader",
                        reader.id(),
                        "Record Writer",
                        writer.id()));
        strategy.sink("rejected");
        source.connect("success", strategy);

        return finish(strategy, "success", Map.of("Record Reader", reader.id()));
    }

    private void assertCopied(FlowFile summary) {
        assertThat(database.rows("SELECT * FROM tgt" + ALL))
                .as(summary.text())
                .isEqualTo(database.rows("SELECT * FROM src" + ALL));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void jsonKeepsMicroseconds() {
        database.execute("UPDATE src SET amount = 1234567.12345678 WHERE id = 1");

        assertCopied(copyThrough(
                group.addService("JsonRecordSetWriter", MICROS), group.addService("JsonTreeReader", MICROS)));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void csvWithAnInferredSchemaKeepsEveryDigit() {
        database.execute("UPDATE src SET code = '007'");

        assertCopied(
                copyThrough(group.addService("CSVRecordSetWriter", MICROS), group.addService("CSVReader", Map.of())));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aReaderThatWouldRoundADecimalFailsTheRun() {
        FlowFile summary = copyThrough(
                group.addService("JsonRecordSetWriter", MICROS), group.addService("JsonTreeReader", MICROS));

        assertThat(summary.attribute("mapping.reason")).contains("reads the field amount as Double");
        assertThat(database.rows("SELECT * FROM tgt")).isEmpty();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void csvReadAsTextKeepsEveryDigit() {
        Service reader = group.addService("CSVReader", Map.of("schema-access-strategy", "csv-header-derived"));
        Processor source = flow.step(
                "ParameterizedSourceQualifier",
                Map.of(
                        "Table Name",
                        "src",
                        "Record Writer",
                        group.addService("CSVRecordSetWriter", MICROS).id()));

        assertCopied(finish(source, "success", Map.of("Record Reader", reader.id())));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aStockProcessorKeepsEveryDigitWithMappingRecordFormat() {
        Service format = group.addService("MappingRecordFormat", Map.of());
        Processor source = flow.step("IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "ts"));
        Processor convert =
                group.addProcessor("ConvertRecord", Map.of("Record Reader", format.id(), "Record Writer", format.id()));
        convert.autoTerminate("failure");
        source.connect("success", convert);

        assertCopied(finish(convert, "success", Map.of()));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void theStockAvroReaderDoesNotPairWithMappingRecordFormat() {
        Processor convert = convertingInstants("AvroReader", "MappingRecordFormat");
        Queue refused = convert.sink("failure");
        flow.start(convert, "success", Map.of());

        assertThat(refused.await(1)).hasSize(1);
        assertThat(database.rows("SELECT * FROM tgt")).isEmpty();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void theStockAvroWriterDoesNotPairWithMappingRecordFormat() {
        Processor convert = convertingInstants("MappingRecordFormat", "AvroRecordSetWriter");
        convert.autoTerminate("failure");

        assertThat(finish(convert, "success", Map.of()).attribute("mapping.reason"))
                .contains("The times of at may have shifted");
        assertThat(database.rows("SELECT * FROM tgt")).isEmpty();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void theStockAvroPairKeepsAnInstantToTheMillisecond() {
        Processor convert = convertingInstants("AvroReader", "AvroRecordSetWriter");
        convert.autoTerminate("failure");
        finish(convert, "success", Map.of());

        assertThat(database.rows("SELECT id FROM tgt WHERE at = '2024-10-27 01:30:00Z'"))
                .containsExactly("1");
    }

    /** The port shows its instants in UTC, which is not the zone of the JVM. */
    private Processor convertingInstants(String reader, String writer) {
        Processor source = flow.step("ParameterizedSourceQualifier", Map.of("SQL Query", "SELECT id, at FROM src"));
        Processor ports = flow.step("MappingExpression", Map.of("Ports", "output at datetime(6) = at"));
        Processor convert = group.addProcessor(
                "ConvertRecord",
                Map.of(
                        "Record Reader", group.addService(reader, Map.of()).id(),
                        "Record Writer", group.addService(writer, Map.of()).id()));
        ports.sink("rejected");
        source.connect("success", ports);
        ports.connect("success", convert);
        return convert;
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void avroFromAStockProcessorIsLoadedThroughStartRun() {
        Processor query = group.addProcessor(
                "ExecuteSQL",
                Map.of(
                        "Database Connection Pooling Service", flow.pool.id(),
                        "SQL Query", "SELECT id, code, amount, day FROM src",
                        "dbf-user-logical-types", "true"));
        query.scheduleEvery(Duration.ofHours(1));
        query.autoTerminate("failure");
        Processor start = flow.step("StartRun", Map.of());
        query.connect("success", start);

        assertThat(finish(start, "success", Map.of()).attribute("mapping.rows.inserted"))
                .isEqualTo("2");
        assertThat(database.rows("SELECT id, code, amount FROM tgt" + ALL))
                .isEqualTo(database.rows("SELECT id, code, amount FROM src" + ALL));
    }
}
