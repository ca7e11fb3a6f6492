package dev.nifimapping.sql;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the network time-out of a driver that has none. Each call that may wait for the server is made on a
 * virtual thread, whose socket closes when it is interrupted.
 */
final class Watchdog {
    private static final Set<Class<?>> WATCHED =
            Set.of(Connection.class, DatabaseMetaData.class, Statement.class, PreparedStatement.class, ResultSet.class);
    private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(1);

    private final Connection pooled;
    private final int millis;
    private volatile boolean givenUp;

    Watchdog(Connection pooled, int millis) {
        this.pooled = pooled;
        this.millis = millis;
    }

    Connection watch(Connection connection) {
        return watch(Connection.class, connection);
    }

    private <T> T watch(Class<T> type, Object target) {
        boolean hasValues = target instanceof Statement || target instanceof ResultSet;
        Fetch fetch = new Fetch();
        return Reflection.newProxy(type, (proxy, method, arguments) -> {
            boolean waits =
                    (target instanceof ResultSet rows && method.getName().equals("next"))
                            ? fetch.isDue(rows)
                            : !hasValues || waits(method.getName());
            Object result;
            try {
                result = waits
                        ? inTime(target, method, () -> method.invoke(target, arguments))
                        : method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
            }
            return result != null && WATCHED.contains(method.getReturnType())
                    ? watch(method.getReturnType(), result)
                    : result;
        });
    }

    /** Another thread for every row would be most of a read's work, so only the first of each fetch has one. */
    private static final class Fetch {
        private int inHand;

        /** A result with no fetch size is all in memory. */
        boolean isDue(ResultSet rows) throws SQLException {
            if (inHand-- > 0) {
                return false;
            }
            inHand = (rows.getFetchSize() > 0 ? rows.getFetchSize() : Integer.MAX_VALUE) - 1;
            return true;
        }
    }

    /** The other methods of a statement or result bind or read a value. */
    private static boolean waits(String method) {
        return method.equals("close") || method.startsWith("execute") || method.equals("getMetaData");
    }

    private @Nullable Object inTime(Object target, Method method, Callable<@Nullable Object> call) throws Throwable {
        if (!givenUp) {
            FutureTask<@Nullable Object> answer = new FutureTask<>(call);
            Thread caller = Thread.startVirtualThread(answer);
            try {
                return answer.get(millis, TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                throw Objects.requireNonNull(e.getCause());
            } catch (TimeoutException | InterruptedException e) {
                if (e instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                givenUp = true;
                inBackground(() -> end(target, caller));
            }
        }
        if (method.getName().equals("close")) {
            return null;
        }
        throw new SQLTimeoutException("The database gave no answer in time, so its connection was given up");
    }

    /** Cancelling frees the server's locks, if the server can still hear it. */
    private void end(Object target, Thread caller) throws SQLException, InterruptedException {
        if (target instanceof Statement statement) {
            inBackground(statement::cancel);
        }
        if (!caller.join(TIME_TO_CANCEL)) {
            caller.interrupt();
            caller.join();
        }
        try (pooled) {
            pooled.rollback();
        }
    }

    private interface Errand {
        void run() throws SQLException, InterruptedException;
    }

    /** No one waits for the outcome: a fault only means that the connection is gone already. */
    private static void inBackground(Errand errand) {
        Thread.startVirtualThread(new FutureTask<>(() -> {
            errand.run();
            return true;
        }));
    }
}
