package dev.nifimapping.sql;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** How long a pool or a database may be silent. Each row that arrives is an answer, so a long read is not cut short. */
public record TimeLimit(Duration duration) {
    /** Lets the server's own time-out come first, as its message names the cause. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** A lock in PostgreSQL and in Db2, and a cancelled statement. */
    private static final Set<String> STATES = Set.of("55P03", "57033", "57014");

    private static final Executor BORROWERS = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("Borrowing a connection").factory());

    /** Whether a database that could be reached took too long, by this limit or by one of its own. */
    public static boolean isTimeOut(Throwable fault) {
        return !(fault instanceof NoConnection)
                && Throwables.getCausalChain(fault).stream()
                        .anyMatch(link -> link instanceof SocketTimeoutException
                                || link instanceof SQLTimeoutException
                                || (link instanceof SQLException sql && hasTimeOutCode(SqlFaults.cause(sql))));
    }

    private static boolean hasTimeOutCode(SQLException e) {
        return STATES.contains(String.valueOf(e.getSQLState())) || VendorCodes.isLockTimeOut(e);
    }

    /** Asks on another thread, as a pool can hang while it tests a dead connection. */
    Lease borrow(Supplier<Connection> pool) throws SQLException {
        CompletableFuture<Connection> asked = CompletableFuture.supplyAsync(pool, BORROWERS);
        try {
            return Lease.of(asked.get(millis(), TimeUnit.MILLISECONDS), millis());
        } catch (ExecutionException e) {
            throw new NoConnection(
                    String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()), e);
        } catch (TimeoutException | InterruptedException e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            var unused = asked.thenAccept(TimeLimit::giveBack);
            throw new NoConnection("it did not answer in time", e);
        }
    }

    private static void giveBack(Connection late) {
        try {
            late.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private int millis() {
        return Ints.saturatedCast(duration.plus(GRACE).toMillis());
    }

    /** Whatever keeps the pool from giving a connection is a passing fault. */
    private static final class NoConnection extends SQLTransientConnectionException {
        NoConnection(String reason, Exception cause) {
            super("The pool gave no connection: " + reason, "08001", cause);
        }
    }
}
