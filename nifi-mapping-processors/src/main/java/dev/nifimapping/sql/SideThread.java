package dev.nifimapping.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Works on a connection while the caller works on rows, or the database and NiFi would take turns. */
public final class SideThread implements AutoCloseable {
    private final Database database;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();

    public SideThread(Database database) {
        this.database = database;
    }

    /** The caller leaves the connection alone until it has the {@link #result}. */
    public <T> Future<T> begin(Callable<T> work) {
        return thread.submit(work);
    }

    /** Waits for another thread's work, and throws its fault as it was. */
    public static <T extends @Nullable Object> T result(Future<T> work) throws SQLException, IOException {
        try {
            return work.get();
        } catch (ExecutionException e) {
            Throwable fault = requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(fault);
            Throwables.throwIfInstanceOf(fault, SQLException.class);
            throw new IOException(fault);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    public static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("The work was interrupted");
    }

    /** Returns once the connection is free. */
    @Override
    public void close() throws SQLException {
        try (thread) {
            // A terminated task must not wait for a statement that may never return.
            if (Thread.currentThread().isInterrupted()) {
                database.connection().abort(Runnable::run);
            }
        }
    }
}
