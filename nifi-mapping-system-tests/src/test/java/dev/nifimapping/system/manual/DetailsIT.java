package dev.nifimapping.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.IncrementalExtract;
import dev.nifimapping.processors.ParameterizedSourceQualifier;
import dev.nifimapping.processors.SlowlyChangingDimension;
import dev.nifimapping.service.StandardMappingVariableService;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.mock.Read;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Sets up the service, sources and targets as the tables on their pages say, and checks what those promise. */
class DetailsIT {
    private Database database;

    @BeforeEach
    void keep(Database database) {
        this.database = database;
    }

    @DatabaseTest(Engine.H2)
    void theServiceReadsTheCustomersFile(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("acme.prm"), "[Sales.WF:wf_load.ST:s_orders]\n$$State=VA");
        database.execute("CREATE TABLE tgt (state CHAR(2), since TIMESTAMP)");
        Map<String, String> service = properties(StandardMappingVariableService.class);
        service.replace("Parameter Directory", folder.toString());
        Load load = Load.query(database, service, "SELECT '$$State' AS state, $$LastUpdate AS since");

        load.trigger(load.source, Map.of("customer", "acme")).succeeded();

        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("VA|2020-01-01 00:00:00");
    }

    @DatabaseTest(Engine.H2)
    void theSourceQualifierJoins() throws IOException {
        database.execute("""
                CREATE TABLE customers AS SELECT 7 AS id, 'Ada' AS name;
                CREATE TABLE orders (id INT, customer_id INT, state CHAR(2), total INT);
                INSERT INTO orders VALUES (3, 8, 'MD', 30), (2, 7, 'VA', 20), (1, 7, 'MD', 10)""");
        Read read = new Read(
                database, Map.of("$$State", "parameter string = MD"), properties(ParameterizedSourceQualifier.class));

        assertThat(read.rows("ID", "TOTAL", "CUSTOMER")).containsExactly("1|10.00|Ada", "3|30.00|NULL");
    }

    @DatabaseTest(Engine.H2)
    void theIncrementalSourceKeepsACopy() throws IOException {
        database.execute("""
                CREATE SCHEMA warehouse;
                CREATE TABLE orders (id INT PRIMARY KEY, created_at DATE, updated_at DATE);
                CREATE TABLE warehouse.orders (id INT PRIMARY KEY, created_at DATE, updated_at DATE);
                INSERT INTO orders VALUES (1, '2023-01-01', NULL), (2, '2023-01-01', '2024-02-01'), (3, '2024-01-01', NULL);
                INSERT INTO warehouse.orders (id) VALUES (4)""");
        Load load = Load.incremental(database).flagging("DD_UPDATE");
        load.source.set(properties(IncrementalExtract.class));
        load.target.set(Map.of("Table Name", "warehouse.orders"));

        load.run().succeeded();

        assertThat(database.rows("SELECT id FROM warehouse.orders ORDER BY id")).containsExactly("2", "3");
    }

    @DatabaseTest(Engine.H2)
    void theTargetMapsItsFields() throws IOException {
        database.execute("""
                CREATE TABLE tgt (id INT PRIMARY KEY, city VARCHAR, amount DECIMAL(12,2));
                INSERT INTO tgt (id) VALUES (1);
                CREATE TABLE src (cust_no INT, src_city VARCHAR, amount DECIMAL(9,3), status VARCHAR, tmp_rank INT);
                INSERT INTO src VALUES (1, NULL, NULL, 'GONE', 1), (2, 'Oslo', 1.005, 'NEW', 2)""");
        Load load = Load.table(database);
        load.target.set(properties(DataDrivenTarget.class));

        load.run().succeeded();

        assertThat(database.rows("SELECT * FROM tgt")).containsExactly("2|Oslo|1.01");
    }

    @DatabaseTest(Engine.H2)
    void theDimensionHasTwoVersions() throws IOException {
        database.execute("""
                CREATE TABLE dim (emp_key INT PRIMARY KEY, emp_no INT, name VARCHAR, salary INT, valid_from DATE,
                    valid_to DATE, is_current CHAR(1));
                CREATE TABLE src (emp_no INT, name VARCHAR, salary INT, changed_on DATE);
                INSERT INTO src VALUES (101, 'Ada', 1000, '2024-01-01'), (101, 'Ada L.', 1500, '2024-01-02')""");
        MockMapping mapping = new MockMapping(database, Map.of());
        MockStep source = mapping.add(new ParameterizedSourceQualifier(), Map.of("Table Name", "src"));
        MockStep dimension = mapping.add(new SlowlyChangingDimension(), properties(SlowlyChangingDimension.class));
        Ending ending = new Ending(mapping, Map.of());
        source.connect("success", dimension.set(Map.of("Table Name", "dim"))).connect("success", ending.step());

        for (int run = 1; run <= 2; run++) {
            mapping.run(source);
            ending.succeeded();
            assertThat(database.rows("SELECT * FROM dim ORDER BY emp_key"))
                    .containsExactly(
                            "1|101|Ada L.|1000|2024-01-01|2024-01-02|N", "2|101|Ada L.|1500|2024-01-02|NULL|Y");
        }
    }

    private static Map<String, String> properties(Class<?> component) throws IOException {
        return Page.detailsOf(component).properties();
    }
}
