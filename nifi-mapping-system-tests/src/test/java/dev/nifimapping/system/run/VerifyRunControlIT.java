package dev.nifimapping.system.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.processors.DataDrivenTarget;
import dev.nifimapping.processors.StartRun;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Ending;
import dev.nifimapping.system.mock.MockMapping;
import dev.nifimapping.system.mock.MockStep;
import java.util.Map;

/** Verify on the processors that open and end a run. */
class VerifyRunControlIT {
    @DatabaseTest(Engine.H2)
    void verifyOnStartRunShowsTheStartValuesAndOpensNoRun(Database database) {
        MockMapping mapping = new MockMapping(
                database,
                Map.of("$$N", "parameter integer", "SENSITIVE.$$Key", "hunter2", "Parameter Sets", "[EU]\n$$N=7"));
        MockStep start = mapping.add(new StartRun(), Map.of("Parameter Set", "${region}"));

        assertThat(start.verify(Map.of("region", "EU")).getFirst())
                .startsWith("SUCCESSFUL")
                .contains("$$Key='********' (initial)", "$$N='7' (parameter set: [EU], line 2)");
        assertThat(start.verify(Map.of("region", "US")).getFirst())
                .startsWith("FAILED")
                .contains(": There is no parameter set 'US'");
        assertThat(mapping.state()).isEmpty();
    }

    @DatabaseTest(Engine.H2)
    void verifyOnCompleteRunAsksForEveryTarget(Database database) {
        MockMapping mapping = new MockMapping(database, Map.of());
        mapping.add("a", new DataDrivenTarget(), Map.of("Table Name", "a"));
        MockStep end = new Ending(mapping, Map.of()).step();
        assertThat(end.verify().getFirst()).startsWith("SUCCESSFUL").contains(": A run waits for its one branch");

        mapping.add("b", new DataDrivenTarget(), Map.of("Table Name", "b"));
        assertThat(end.verify().getFirst()).startsWith("FAILED").contains(": The mapping has 2 targets");
        assertThat(end.set(Map.of("Targets", "a, b")).verify().getFirst())
                .startsWith("SUCCESSFUL")
                .contains(": A run waits for [a, b]");
    }
}
