package dev.nifimapping.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.MappingAggregator;
import dev.nifimapping.processors.MappingExpression;
import dev.nifimapping.processors.MappingLookup;
import dev.nifimapping.processors.MappingRouter;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.SetVariables;
import dev.nifimapping.processors.UnconnectedLookup;
import dev.nifimapping.processors.UpdateStrategy;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs each fenced example of the manual and of the components' pages, as what its fence says it is. */
class ExamplesIT {
    private static final Map<String, String> DECLARATIONS = Map.of(
            "$$LastUpdate", "variable datetime = 2020-01-01",
            "$$Until", "parameter datetime",
            "$$State", "parameter string",
            "$$Region", "parameter string",
            "$$Source", "parameter string");

    private Database database;
    private MockMapping mapping;
    private MockStep source;

    @BeforeEach
    void createTables(Database database) {
        this.database = database;
        database.execute("""
                CREATE TABLE orders (order_id INT, customer_id INT, shop VARCHAR(9), status VARCHAR(9), note VARCHAR(9),
                  amount DECIMAL(8, 2), commission DECIMAL(8, 2), currency CHAR(3), order_date DATE, created TIMESTAMP);
                INSERT INTO orders VALUES (1, 7, 'north', 'OPEN', NULL, 200, 10, 'CHF', '2024-02-01', '2019-02-01');
                CREATE TABLE rates (currency CHAR(3), valid_from DATE, rate DECIMAL(4, 2));
                INSERT INTO rates VALUES ('CHF', '2023-01-01', 1), ('CHF', '2024-01-01', 1.05), ('CHF', '2025-01-01', 2);
                CREATE TABLE stock AS SELECT 'A' AS sku, 5 AS qty;
                CREATE TABLE dept (dept_id INT PRIMARY KEY, site VARCHAR(9));
                CREATE TABLE emp (id INT, salary INT, "Net %" INT, dept_id INT REFERENCES dept);
                INSERT INTO dept VALUES (3, 'Oslo');
                INSERT INTO emp VALUES (1, 900, 70, 3)
                """);
    }

    @DatabaseTest(Engine.H2)
    void updateStrategies() throws IOException {
        for (String example : examples("update-strategy")) {
            begin(Map.of(), Map.of("Table Name", "orders"));
            assertThat(Rows.of(
                            through(new UpdateStrategy(), Map.of("Update Strategy Expression", example)),
                            "_row_operation"))
                    .containsExactly("UPDATE");
        }
    }

    @DatabaseTest(Engine.H2)
    void ports() throws IOException {
        for (String example : examples("ports")) {
            begin(Map.of(), Map.of("Table Name", "orders"));
            Map<String, String> lookup = Page.detailsOf(UnconnectedLookup.class).properties();
            lookup.put("Database Connection Pooling Service", mapping.pool().getIdentifier());
            String rate = mapping.addService(new UnconnectedLookup(), lookup);
            List<MockFlowFile> output = through(new MappingExpression(), Map.of("Ports", example, ":LKP.rate", rate));
            if (example.contains(":LKP")) {
                assertThat(Rows.of(output, "EUROS")).containsExactly("210.0000");
            } else {
                assertThat(Rows.of(output, "FIRST_OF_CUSTOMER", "RATE", "NET_AMOUNT"))
                        .containsExactly("1|0.05|200.00");
            }
        }
    }

    @DatabaseTest(Engine.H2)
    void aLookup() throws IOException {
        begin(Map.of(), Map.of("Table Name", "orders"));

        assertThat(Rows.of(
                        through(
                                new MappingLookup(),
                                Page.detailsOf(MappingLookup.class).properties()),
                        "RATE"))
                .containsExactly("1.05");
    }

    @DatabaseTest(Engine.H2)
    void aRouter() throws IOException {
        begin(Map.of(), Map.of("Table Name", "orders"));
        MockStep router = source.connect(
                "success",
                mapping.add(
                        new MappingRouter(), Page.detailsOf(MappingRouter.class).properties()));
        List<List<MockFlowFile>> groups =
                Stream.of("large", "north", "default").map(router::sink).toList();

        mapping.run(source);

        assertThat(groups).map(group -> Rows.of(group, "order_id").size()).containsExactly(1, 1, 0);
    }

    @DatabaseTest(Engine.H2)
    void aggregatorPorts() throws IOException {
        for (String example : examples("aggregator-ports")) {
            begin(Map.of(), Map.of("Table Name", "orders"));
            assertThat(Rows.of(
                            through(new MappingAggregator(), Map.of("Group By", "SHOP", "Ports", example)),
                            "TOTAL",
                            "LARGE"))
                    .containsExactly("200.00|1");
        }
    }

    @DatabaseTest(Engine.H2)
    void assignments() throws IOException {
        for (String example : examples("assignments")) {
            MockStep step =
                    new MockMapping(database, DECLARATIONS).add(new SetVariables(), Map.of("Assignments", example));
            List<MockFlowFile> passed = step.sink("success");
            step.enqueue(
                    new byte[0], Map.of("record.count", "1", "INPUT", "1", "mapping.value.LastUpdate", "2024-01-31"));
            step.trigger();
            assertThat(passed).as("%s%n%s", example, step.bulletins()).hasSize(1);
        }
    }

    @DatabaseTest(Engine.H2)
    void parameterFilesAndSets(@TempDir Path folder) throws IOException {
        Map<String, String> query = Map.of("SQL Query", "SELECT '$$State$$Source' AS place, $$LastUpdate AS since");
        for (String example : examples("parameter-file")) {
            String file =
                    Files.writeString(folder.resolve("example.prm"), example).toString();
            begin(Map.of("Parameter File", file, "Session Name", "Sales.WF:wf_load.ST:s_orders"), query);
            assertThat(Rows.of(run(source), "place", "since")).containsExactly("MD|2024-01-31 13:45:00");
        }
        for (String example : examples("parameter-sets")) {
            begin(Map.of("Parameter Sets", example, "Parameter Set", "US"), query);
            assertThat(Rows.of(run(source), "place")).containsExactly("ohio");
        }
    }

    @DatabaseTest(Engine.H2)
    void columns() throws IOException {
        for (String example : examples("columns")) {
            begin(Map.of(), Map.of("Table Name", "emp", "Joined Tables", "dept", "Columns", example));
            assertThat(Rows.of(run(source), "id", "pay", "net", "site")).containsExactly("1|900.00|70|Oslo");
        }
    }

    @DatabaseTest(Engine.H2)
    void updateOverrides() throws IOException {
        for (String example : examples("update-override")) {
            database.execute("UPDATE stock SET qty = 5");
            begin(Map.of(), Map.of("SQL Query", "SELECT 'A' AS sku, 2 AS qty"));
            through(
                    new DataDrivenTarget(),
                    Map.of("Table Name", "stock", "Treat Rows As", "Update", "Update Override", example));
            assertThat(database.rows("SELECT * FROM stock")).containsExactly("A|7");
        }
    }

    private static List<String> examples(String kind) throws IOException {
        List<String> examples = Page.all().stream()
                .flatMap(page -> page.examples(kind).stream())
                .toList();
        assertThat(examples).isNotEmpty();
        return examples;
    }

    private void begin(Map<String, String> service, Map<String, String> reading) {
        Map<String, String> properties = new HashMap<>(DECLARATIONS);
        properties.putAll(service);
        mapping = new MockMapping(database, properties);
        source = mapping.add(new ParameterizedSourceQualifier(), reading);
    }

    private List<MockFlowFile> through(Processor processor, Map<String, String> properties) {
        return run(source.connect("success", mapping.add(processor, properties)));
    }

    private List<MockFlowFile> run(MockStep last) {
        List<MockFlowFile> output = last.sink("success");
        Ending ending = new Ending(mapping, Map.of());
        last.connect("success", ending.step());
        mapping.run(source);
        ending.succeeded();
        return output;
    }
}
