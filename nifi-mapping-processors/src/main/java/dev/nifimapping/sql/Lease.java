package dev.nifimapping.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.OptionalInt;

/**
 * A pool's connection, whose every answer must come within a time limit until it is given back.
 *
 * @param connection the driver's own, as NiFi's proxy would make a reflective call of every value read or bound
 * @param ownTimeout the network time-out to restore
 */
record Lease(Connection pooled, Connection connection, OptionalInt ownTimeout) implements AutoCloseable {
    /** A connection that has a shorter time-out keeps it. */
    static Lease of(Connection pooled, int millis) throws SQLException {
        Connection connection;
        try {
            connection = pooled.unwrap(Connection.class);
        } catch (SQLException | RuntimeException e) {
            try (pooled) {
                throw e;
            }
        }
        try {
            int own = connection.getNetworkTimeout();
            if (own > 0 && own <= millis) {
                return new Lease(pooled, connection, OptionalInt.empty());
            }
            connection.setNetworkTimeout(Runnable::run, millis);
            // H2's driver takes the time-out and ignores it.
            if (connection.getNetworkTimeout() > 0) {
                return new Lease(pooled, connection, OptionalInt.of(own));
            }
        } catch (SQLException | AbstractMethodError unsupported) {
            // Hive's refuses it.
        }
        Watchdog watchdog = new Watchdog(pooled, millis);
        return new Lease(watchdog.watch(pooled), watchdog.watch(connection), OptionalInt.empty());
    }

    @Override
    public void close() throws SQLException {
        try (pooled) {
            if (ownTimeout.isPresent()) {
                connection.setNetworkTimeout(Runnable::run, ownTimeout.getAsInt());
            }
        }
    }
}
