package dev.nifimapping.system.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.flow.transformation.Setup;
import dev.nifimapping.flow.transformation.Transformation;
import dev.nifimapping.language.Context;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.server.Wait;
import dev.nifimapping.transform.Pass;
import dev.nifimapping.transform.Transformer;
import java.io.Closeable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.nifi.components.PropertyDescriptor;

class RunMemoryIT {
    /** Counts the runs that it holds something for. */
    private static final class Holding extends Transformation {
        private final AtomicInteger held = new AtomicInteger();

        private final class Resource implements Transformer, Closeable {
            @Override
            public Optional<String> memory() {
                return Optional.empty();
            }

            @Override
            public Pass begin(RowSchema input, Context context) {
                return Pass.of(input, (row, outputs) -> outputs.send(row));
            }

            @Override
            public void close() {
                held.decrementAndGet();
            }
        }

        @Override
        protected List<PropertyDescriptor> ownProperties() {
            return List.of();
        }

        @Override
        protected Transformer prepare(Setup setup) {
            held.incrementAndGet();
            return new Resource();
        }
    }

    @DatabaseTest(Engine.H2)
    void aRunIsPreparedOnceAndFreedWhenItHasEndedThoughNoBatchFollows(Database database) {
        Chain.createSales(database);
        Holding holding = new Holding();
        Chain chain = new Chain(database).through(holding, Map.of());
        chain.ending.step().setStopped(true);
        chain.run();
        assertThat(holding.held).hasValue(1);

        chain.ending.step().setStopped(false);
        chain.mapping.drain();
        chain.ending.succeeded();

        Wait.until("the run to be freed", () -> holding.held.get() == 0, holding.held::toString);
    }
}
