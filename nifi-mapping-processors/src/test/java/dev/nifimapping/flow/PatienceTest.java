package dev.nifimapping.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.run.Limits;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class PatienceTest {
    private static final Limits AN_HOUR = new Limits(Duration.ofHours(1), OptionalLong.empty());
    private final SQLException timeOut = new SQLTimeoutException();
    private final SQLException outage = new SQLException("refused", "08001");

    private Instant now = Instant.EPOCH;
    private final Patience<String> patience = new Patience<>(() -> now);

    @Test
    void anOutageBetweenTimeOutsDoesNotCount() {
        assertThat(givesUpAfter(0, timeOut)).isFalse();
        assertThat(givesUpAfter(600, outage)).isFalse();
        assertThat(givesUpAfter(1, timeOut)).isFalse();
    }

    @Test
    void timeOutsAddUpAcrossOutages() {
        assertThat(givesUpAfter(0, timeOut)).isFalse();
        assertThat(givesUpAfter(40, timeOut)).isFalse();
        assertThat(givesUpAfter(1, outage)).isFalse();
        assertThat(givesUpAfter(20, timeOut)).isTrue();
    }

    private boolean givesUpAfter(int minutes, SQLException fault) {
        now = now.plus(Duration.ofMinutes(minutes));
        return patience.failure(AN_HOUR, "batch", fault).isPresent();
    }
}
