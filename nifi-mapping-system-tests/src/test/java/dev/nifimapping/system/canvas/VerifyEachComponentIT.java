package dev.nifimapping.system.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.Component;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.flow.RealFlow;
import dev.nifimapping.system.flow.Service;
import dev.nifimapping.system.flow.Verification;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.server.Checkout;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Verify passes on a sound mapping with every component in it, and names each fault that is then brought in. */
@ExtendWith(SharedNiFi.class)
class VerifyEachComponentIT {
    private static final Map<String, String> LOOKUP =
            Map.of("Table Name", "tgt", "Lookup Condition", "id = id", "Return Columns", "name AS known");

    private ProcessGroup group;
    private Database database;
    private RealFlow flow;

    @BeforeEach
    void createTables(ProcessGroup group, Database database) {
        this.group = group;
        this.database = database;
        Load.createTables(database, "id INT PRIMARY KEY, name TEXT");
        database.execute("CREATE TABLE dim (sk SERIAL PRIMARY KEY, id INT, name TEXT, live BOOLEAN)");
        flow = new RealFlow(
                group, database, Map.of("mplt.$$Rate", "parameter integer", "Parameter Sets", "[EU]\nmplt.$$Rate=1"));
        group.enableServices();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void sourcesAndTransformations() {
        check("IncrementalExtract", Map.of("Table Name", "src", "Cursor Column", "id"), "Cursor Column", "idd", "idd");
        check("ParameterizedSourceQualifier", Map.of("Table Name", "src"), "Columns", "nam", "the nearest is name");
        String strategy = "Update Strategy Expression";
        check("UpdateStrategy", Map.of(strategy, "IIF(id = 1, 2)"), strategy, "name = 1", "TO_CHAR");
        check("MappingRouter", Map.of("large", "id > 1"), "large", "nam = 'x'", "write name");
        check(
                "MappingExpression",
                Map.of("Ports", "output n = id"),
                "Ports",
                "output n = name * 2",
                "must be a number");
        check(
                "MappingAggregator",
                Map.of("Group By", "name", "Ports", "output n = SUM(id)"),
                "Group By",
                "nam",
                "write name");
        check("MappingLookup", LOOKUP, "Return Columns", "nam", "has no column nam");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void targets() {
        assertPasses(flow.step("ParameterizedSourceQualifier", Map.of("Table Name", "src")));

        Processor target =
                check("DataDrivenTarget", Map.of("Table Name", "tgt"), "Update Columns", "nam", "the nearest is name");
        Map<String, String> dimension = Map.of("Table Name", "dim", "Natural Key", "id", "Current Flag Column", "live");
        check("SlowlyChangingDimension", dimension, "Natural Key", "nam", "the nearest is name");
        target.set(Map.of("Update Columns", "id"));

        database.execute("CREATE USER verifier PASSWORD 'verifier'", "GRANT SELECT, INSERT, UPDATE ON tgt TO verifier");
        Service limited = group.addConnectionPool(database.withLogin("verifier", "verifier"));
        Service refused = group.addConnectionPool(database.withLogin("nobody_at_all", "verifier"));
        group.enableServices();
        assertFails(target, "Database Connection Pooling Service", limited.id(), "refuses DELETE on public.tgt");
        assertFails(target, "Database Connection Pooling Service", refused.id(), "nobody_at_all");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void runControlAndServices() {
        check("SetVariables", Map.of("Assignments", "SET &n = 1"), "Assignments", "SET &n = 1 / 0", "division by zero");
        check(
                "StartRun",
                Map.of("Parameter Set", "EU"),
                "Parameter Set",
                "${region:replaceNull('US')}",
                "the sets are [EU]");
        Processor end = flow.step("CompleteRun", Map.of());
        assertPasses(end);
        List<Processor> targets = Stream.of("tgt", "dim")
                .map(table -> flow.step("DataDrivenTarget", Map.of("Table Name", table)))
                .toList();
        targets.forEach(Processor::validationErrors);
        assertFails(end, "Targets", targets.getFirst().id(), "List each in Targets");

        Service lookup = group.addService("UnconnectedLookup", LOOKUP);
        lookup.set(Map.of("Database Connection Pooling Service", flow.pool.id()));
        assertPasses(lookup);
        assertFails(lookup, "Table Name", "gone", "gone does not exist");

        Service mapplet = group.addService(
                "MappletVariableService",
                Map.of("Mapping Variable Service", flow.mapping.id(), "Mapplet Name", "mplt"));
        assertPasses(mapplet);
        assertFails(mapplet, "Mapplet Name", "mptl", "declares nothing for mptl");

        Service mapping = group.addService("StandardMappingVariableService", Map.of("$$N", "parameter integer"));
        assertPasses(mapping);
        assertFails(
                mapping, "Parameter File", Checkout.TARGET.resolve("gone.prm").toString(), "does not exist");
    }

    private Processor check(String type, Map<String, String> sound, String property, String wrong, String advice) {
        Processor processor = flow.step(type, sound);
        assertPasses(processor);
        assertFails(processor, property, wrong, advice);
        return processor;
    }

    private static void assertPasses(Component component) {
        assertThat(component.verify())
                .as(component.name())
                .hasSizeGreaterThan(1)
                .allMatch(line -> line.outcome() == Verification.Outcome.SUCCESSFUL);
    }

    private static void assertFails(Component component, String property, String wrong, String advice) {
        component.set(Map.of(property, wrong));
        assertThat(component.verify())
                .as(component.name())
                .anyMatch(line -> line.outcome() == Verification.Outcome.FAILED
                        && line.explanation().contains(advice));
    }
}
