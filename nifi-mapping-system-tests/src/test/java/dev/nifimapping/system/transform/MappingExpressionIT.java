package dev.nifimapping.system.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.MappingExpression;
import dev.nifimapping.processors.MappingRouter;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.MockStep;
import java.util.List;
import java.util.Map;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;

class MappingExpressionIT {
    private static final Map<String, String> COUNTER = Map.of("Ports", "variable n integer = n + 1\noutput seq = n");

    @BeforeEach
    void createSales(Database database) {
        Chain.createSales(database);
    }

    @DatabaseTest(Engine.H2)
    void variablePortsAndRunningFunctionsGoOnAcrossBatchesAndStartAgainInEachRun(Database database) {
        Chain chain = new Chain(database).through(new MappingExpression(), Map.of("Ports", """
                variable before = last_shop
                variable last_shop string = shop
                output previous = before
                output total = CUME(amount)
                """));
        List<String> expected = List.of("|10.00", "north|30.50", "south|30.50", "north|30.50", "NULL|35.50");

        assertThat(chain.rows("previous", "total")).isEqualTo(expected);
        assertThat(chain.rows("previous", "total")).isEqualTo(expected);
    }

    @DatabaseTest(Engine.H2)
    void aBatchWaitsForTheOnesBeforeIt(Database database) {
        Chain chain = new Chain(database);
        chain.add(new MappingExpression(), COUNTER);
        List<MockFlowFile> batches = chain.end().source.sink("success");
        chain.run();

        for (MockFlowFile batch : batches.reversed()) {
            assertThat(chain.output("id")).isEmpty();
            chain.step().enqueue(batch);
            chain.mapping.drain();
        }

        chain.ending.succeeded();
        assertThat(chain.output("id", "seq")).containsExactly("1|1", "2|2", "3|3", "4|4", "5|5");
    }

    @DatabaseTest(Engine.H2)
    void aBatchThatComesTwiceFailsTheRun(Database database) {
        Chain chain = new Chain(database).through(new MappingExpression(), COUNTER);
        chain.source.connect("success", chain.step());

        assertThat(chain.run().failed()).contains("the variable port n", "came twice");
    }

    @DatabaseTest(Engine.H2)
    void lostMemoryFailsTheRunAndTheNextStartsOver(Database database) {
        Chain chain = new Chain(database).through(new MappingExpression(), COUNTER);
        chain.source.trigger();
        chain.step().trigger();

        ((MappingExpression) chain.step().runner().getProcessor()).forgetRuns();
        chain.mapping.drain();

        assertThat(chain.ending.failed()).contains("no longer has the variable port n");
        assertThat(chain.rows("seq")).containsExactly("1", "2", "3", "4", "5");
    }

    @DatabaseTest(Engine.H2)
    void twoBranchesAreRefusedOnlyWhereRowsDependOnEarlierOnes(Database database) {
        Chain chain = new Chain(database, Map.of("$$Most", "variable integer max"));
        MockStep router =
                chain.source.connect("success", chain.mapping.add(new MappingRouter(), Map.of("odd", "id % 2")));
        router.connect("odd", chain.add(new MappingExpression(), COUNTER));
        router.connect("default", chain.end().step());

        assertThat(chain.run().failed()).contains("two branches lead here", "odd", "default");

        chain.step()
                .set(Map.of(
                        "Ports",
                        "variable twice = id * 2\nvariable unread = SETMAXVARIABLE($$Most, id)\noutput seq = twice"));
        assertThat(chain.rows("seq")).containsExactlyInAnyOrder("2", "4", "6", "8", "10");
        assertThat(chain.mapping.state()).containsEntry("$$Most", "5");
    }

    @DatabaseTest(Engine.H2)
    void aRowInErrorLeavesVariablesAsTheyWere(Database database) {
        Chain chain = new Chain(
                        database,
                        Map.of(
                                "$$Rows",
                                "variable integer count = 100",
                                "$$Last",
                                "variable integer max",
                                "$$Least",
                                "variable integer min = 0"))
                .through(new MappingExpression(), Map.of("Ports", """
                        variable n integer = n + 1
                        output seq = n
                        output counted = SETCOUNTVARIABLE($$Rows)
                        output last = SETVARIABLE($$Last, id)
                        output least = SETMINVARIABLE($$Least, -id)
                        output checked = IIF(IN(id, 2, 5), ERROR('no'), 1)
                        """));

        assertThat(chain.rows("id", "seq", "counted")).containsExactly("1|1|101", "3|2|102", "4|3|103");
        assertThat(chain.rejected()).containsExactly("2|no", "5|no");
        assertThat(chain.mapping.state()).containsAllEntriesOf(Map.of("$$Rows", "103", "$$Last", "4", "$$Least", "-4"));
    }

    @DatabaseTest(Engine.H2)
    void aBatchThatIsRetriedCountsOnce(Database database) {
        database.execute("CREATE TABLE tgt (id INT PRIMARY KEY, seq INT, counted INT, total DECIMAL(8,2), found INT)");
        Chain chain = new Chain(database, Map.of("$$Rows", "variable integer count"));
        String lookup = chain.lookup(Map.of(
                "Table Name", "src", "Lookup Condition", "id = wanted", "Return Columns", "id", "Cache Size", "1 B"));
        chain.source.connect(
                "success",
                chain.add(
                        new MappingExpression(),
                        Map.of(":LKP.find", lookup, "Pass Fields Through", "false", "Ports", """
                variable n integer = n + 1
                output id
                output seq = n
                output counted = SETCOUNTVARIABLE($$Rows)
                output total = CUME(id)
                output found = IIF(id % 2 = 0, :LKP.find(id), 0)
                """)));
        chain.into("tgt").source.trigger();
        chain.step().trigger();

        // The second row of the second batch needs the database.
        chain.mapping.pool().use(database.withLogin(database.user(), "wrong"));
        chain.step().trigger();
        assertThat(chain.step().bulletins()).singleElement().asString().contains("will try again");
        chain.mapping.pool().use(database);
        chain.ending.await().succeeded();
        assertThat(database.rows("SELECT * FROM tgt ORDER BY id"))
                .containsExactly("1|1|1|1.00|0", "2|2|2|3.00|2", "3|3|3|6.00|0", "4|4|4|10.00|4", "5|5|5|15.00|0");
        assertThat(chain.mapping.state()).containsEntry("$$Rows", "5");
    }

    @DatabaseTest(Engine.H2)
    void highPrecisionAndTheDateFormatApply(Database database) {
        Chain chain = new Chain(database)
                .through(
                        new MappingExpression(),
                        Map.of(
                                "Ports",
                                "output sum = 0.1 + 0.2\noutput day date = '31.01.2024'",
                                "Date Format",
                                "DD.MM.YYYY"));

        assertThat(chain.rows("sum", "day")).containsOnly("0.3|2024-01-31");
        chain.step().set(Map.of("High Precision", "false"));
        assertThat(chain.rows("sum")).containsOnly("0.30000000000000004");
    }
}
