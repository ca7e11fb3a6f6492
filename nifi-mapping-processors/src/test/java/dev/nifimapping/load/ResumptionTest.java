package dev.nifimapping.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.row.Row;
import dev.nifimapping.run.Json;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs of more chunks than are remembered, with one row in each. */
class ResumptionTest {
    private final List<Long> table = new ArrayList<>();
    private final List<Long> written = new ArrayList<>();

    private final Plan.Writer writer = new Plan.Writer() {
        @Override
        public Plan.Write prepare(List<Change> changes) {
            return outcome -> changes.forEach(change -> written.add(change.position()));
        }

        @Override
        public List<Plan.Finding> find(List<Change> changes) {
            return changes.stream()
                    .map(change -> new Plan.Finding(change, change.position(), table.contains(change.position())))
                    .toList();
        }

        @Override
        public boolean keepsOnlyLastChanges() {
            return false;
        }

        @Override
        public boolean keepsDatedChanges() {
            return false;
        }
    };

    @Test
    void chunksAfterTheThousandthAreWrittenAgainByEveryRetry() throws SQLException {
        Resumption.Saved failed = run(Resumption.Saved.NONE, 1002);
        assertThat(written).hasSize(1002);

        Resumption.Saved failedAgain = run(failed, 1003);
        assertThat(written).containsExactly(1001L, 1002L, 1003L);

        table.remove(1000L);
        run(failedAgain, 1004);
        assertThat(written).containsExactly(1000L, 1001L, 1002L, 1003L, 1004L);
    }

    private Resumption.Saved run(Resumption.Saved before, int chunks) throws SQLException {
        written.clear();
        Resumption resumption = new Resumption(before.restart());
        for (long row = 1; row <= chunks; row++) {
            List<Change> chunk = List.of(new Change(row, Action.INSERT, Row.of(row)));
            Outcome.Builder outcome = new Outcome.Builder();
            if (resumption.cameBefore(1, row)) {
                resumption.skip(writer, chunk, row, change -> false, outcome);
            } else {
                writer.prepare(chunk).perform(outcome);
            }
            resumption.note(chunk, row, 1, row, outcome);
        }
        table.addAll(written);
        return Json.read(Json.write(resumption.save()), Resumption.Saved.class);
    }
}
