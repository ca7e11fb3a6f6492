package dev.nifimapping.system.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.processors.UpdateStrategy;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.util.MockFlowFile;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

/** A file as the data of a run, read by NiFi's own readers. */
class FileRowsIT {
    private static final Map<String, String> INFERRED = Map.of();
    private static final Map<String, String> HEADER = Map.of("schema-access-strategy", "csv-header-derived");
    private static final Map<String, String> TYPED =
            Map.of("schema-access-strategy", "schema-text-property", "schema-text", """
            {"type": "record", "name": "r", "fields": [
              {"name": "id", "type": "long"}, {"name": "code", "type": ["null", "string"]},
              {"name": "amount", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 20, "scale": 2}]}]}
            """);

    private static final Map<String, String> TYPED_CSV = ImmutableMap.<String, String>builder()
            .putAll(TYPED)
            .put("Skip Header Line", "true")
            .buildOrThrow();

    private Database database;
    private List<MockFlowFile> rejected = new ArrayList<>();

    @BeforeEach
    void createTable(Database database) {
        this.database = database;
        database.execute("CREATE TABLE tgt (id BIGINT, code VARCHAR(9), amount DECIMAL(20,2), paid BOOLEAN)");
    }

    private Ending load(ControllerService reader, Map<String, String> properties, String file) {
        return load(reader, properties, file, null);
    }

    /** With an expression, UpdateStrategy reads the file. Without one, the target does. */
    private Ending load(
            ControllerService reader, Map<String, String> properties, String file, @Nullable String expression) {
        database.execute("DELETE FROM tgt");
        MockMapping mapping = new MockMapping(database, Map.of());
        Map<String, String> reading = Map.of("Record Reader", mapping.addService(reader, properties));
        MockStep start = mapping.add(new StartRun(), Map.of());
        MockStep target = mapping.add(new DataDrivenTarget(), Map.of("Table Name", "tgt"));
        MockStep first = target;
        if (expression != null) {
            first = mapping.add(new UpdateStrategy(), Map.of("Update Strategy Expression", expression));
            first.connect("success", target);
        }
        start.connect("success", first.set(reading));
        rejected = first.sink("rejected");
        Ending ending = new Ending(mapping, Map.of());
        target.connect("success", ending.step());
        start.enqueue(file.getBytes(UTF_8), Map.of());
        mapping.drain();
        return ending;
    }

    private List<String> loaded() {
        return database.rows("SELECT id, code, amount FROM tgt ORDER BY id");
    }

    @DatabaseTest(Engine.H2)
    void inferredTypesAlterNoValue() {
        for (String parser : List.of("commons-csv", "jackson-csv", "fast-csv")) {
            String file = "id,code,amount\n1,007,1000000.01\n2,1.50,123456789012345678.99\n3,,\n4,1e3,-1\n";

            load(
                            new CSVReader(),
                            Map.of("csv-reader-csv-parser", parser),
                            file,
                            "IIF(amount < -1, DD_REJECT, DD_INSERT)")
                    .succeeded();

            assertThat(loaded())
                    .as(parser)
                    .containsExactly("1|007|1000000.01", "2|1.50|123456789012345678.99", "3|NULL|NULL", "4|1e3|-1.00");
        }
    }

    @DatabaseTest(Engine.H2)
    void aCsvRowWithTooManyOrTooFewValuesIsRejected() {
        for (Map<String, String> schema : List.of(HEADER, TYPED_CSV)) {
            for (String expression : new @Nullable String[] {null, "DD_INSERT"}) {
                load(new CSVReader(), schema, "id,code,amount\n1,a,1\n2,b,1,250\n3,7\n,,\n4,d,\n", expression)
                        .succeeded();

                assertThat(loaded()).containsExactly("1|a|1.00", "4|d|NULL");
                assertThat(Rows.of(rejected, "id", "_reject_reason"))
                        .containsExactly(
                                "2|The row has more values than the file has columns: [2, b, 1, 250]",
                                "3|The row has fewer values than the file has columns: [3, 7]");
            }
        }
    }

    @DatabaseTest(Engine.H2)
    void aValueThatIsNotOfItsTypeIsRejectedWithItsText() {
        load(new CSVReader(), TYPED_CSV, "id,code,amount\n1,a,n/a\n2,b,2\n").succeeded();
        assertThat(loaded()).containsExactly("2|b|2.00");
        assertThat(Rows.of(rejected, "code", "_reject_reason"))
                .singleElement()
                .asString()
                .contains("a|amount: ", "n/a");

        load(new JsonTreeReader(), TYPED, """
                {"id": 1.5, "code": "a"}
                {"id": 2, "code": {"x": 1}}
                {"id": "three", "code": "c"}
                {"id": 4, "code": "", "amount": 0.1}
                """).succeeded();
        assertThat(loaded()).containsExactly("4||0.10");
        assertThat(Rows.of(rejected, "id", "code")).containsExactly("NULL|a", "2|NULL", "NULL|c");
    }

    @DatabaseTest(Engine.H2)
    void whereTheReaderCannotGoOnTheErrorSaysWhereAndQuotesNothing() {
        String json = "{\"id\": 1}\n{\"id\": 2}\n{\"id\": secret}\n{\"id\": 4}\n";
        String csv = "id,code,amount\n1,a,1\n2,\"secret,2\n3,c,3\n";

        assertThat(List.of(
                        load(new JsonTreeReader(), TYPED, json).failed(),
                        load(new JsonTreeReader(), INFERRED, json).failed(),
                        load(new CSVReader(), HEADER, csv).failed(),
                        load(new CSVReader(), INFERRED, csv).failed()))
                .allSatisfy(reason -> assertThat(reason).contains("at line 3").doesNotContain("secret"));
        assertThat(load(new CSVReader(), INFERRED, "id,code\n1\n").failed()).contains("fewer values", "From Header");
        assertThat(loaded()).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void aSpreadsheetsSpellingIsReadOrRejected() {
        load(new CSVReader(), INFERRED, "\uFEFFid,paid,\r\n1,TRUE,\r\n2,f,\r\n1.23457E+11,no,\r\n,,\r\n")
                .succeeded();

        assertThat(database.rows("SELECT id, paid FROM tgt ORDER BY id")).containsExactly("1|TRUE", "2|FALSE");
        assertThat(Rows.of(rejected, "_reject_reason"))
                .singleElement()
                .asString()
                .contains("spreadsheet");
    }

    @DatabaseTest(Engine.H2)
    void aWrongSeparatorOrCharacterSetIsNamed() {
        assertThat(load(new CSVReader(), INFERRED, "id;code\n1;a\n").failed()).contains("Value Separator");

        load(new CSVReader(), Map.of("csvutils-character-set", "US-ASCII"), "id,code\n1,a\n2,ü\n")
                .succeeded();

        assertThat(loaded()).containsExactly("1|a|NULL");
        assertThat(Rows.of(rejected, "_reject_reason"))
                .singleElement()
                .asString()
                .contains("Character Set");
    }
}
