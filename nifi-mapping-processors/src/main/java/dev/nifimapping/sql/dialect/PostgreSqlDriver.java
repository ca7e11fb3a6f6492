package dev.nifimapping.sql.dialect;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;

/** What pgJDBC offers beyond JDBC. The driver is the user's and in the pool's class loader, hence the reflection. */
record PostgreSqlDriver(Connection connection, Class<?> connectionApi, Class<?> statementApi, Method parameterStatus) {
    /** Empty if the pool hides the driver, if it is another or older than 42.2.6, or if it is set to send all values as text. */
    static Optional<PostgreSqlDriver> behind(Connection connection) {
        ClassLoader pool = connection.getClass().getClassLoader();
        try {
            Class<?> api = Class.forName("org.postgresql.PGConnection", false, pool);
            return connection.isWrapperFor(api) && bindsValues(connection.unwrap(api), api)
                    ? Optional.of(new PostgreSqlDriver(
                            connection,
                            api,
                            Class.forName("org.postgresql.PGStatement", false, pool),
                            api.getMethod("getParameterStatus", String.class)))
                    : Optional.empty();
        } catch (ReflectiveOperationException | SQLException e) {
            return Optional.empty();
        }
    }

    private static boolean bindsValues(Object connection, Class<?> api) throws ReflectiveOperationException {
        return !api.getMethod("getPreferQueryMode")
                .invoke(connection)
                .toString()
                .equals("SIMPLE");
    }

    /** A setting that the server tells the driver of whenever it changes. */
    String reported(String setting) throws SQLException {
        try {
            return String.valueOf(parameterStatus.invoke(connection.unwrap(connectionApi), setting));
        } catch (ReflectiveOperationException e) {
            throw asSqlException(e);
        }
    }

    /** JDBC's own way would make text of an array of times or decimals. */
    Array array(PostgreSqlWireType element, byte[] binary) throws SQLException {
        try {
            ClassLoader driver = connectionApi.getClassLoader();
            return Class.forName("org.postgresql.jdbc.PgArray", true, driver)
                    .asSubclass(Array.class)
                    .getConstructor(
                            Class.forName("org.postgresql.core.BaseConnection", true, driver), int.class, byte[].class)
                    .newInstance(connection.unwrap(connectionApi), element.arrayOid, binary);
        } catch (ReflectiveOperationException e) {
            throw asSqlException(e);
        }
    }

    void copyIn(String sql, ByteSource source) throws SQLException {
        try (InputStream data = source.openStream()) {
            Object copy = connectionApi.getMethod("getCopyAPI").invoke(connection.unwrap(connectionApi));
            copy.getClass().getMethod("copyIn", String.class, InputStream.class).invoke(copy, sql, data);
        } catch (ReflectiveOperationException | IOException e) {
            throw asSqlException(e);
        }
    }

    /** It needs a statement prepared on the server, which prepareThreshold=0 forbids for the sake of a pooling proxy. */
    void useBinaryTransfer(PreparedStatement statement) throws SQLException {
        try {
            Object own = statement.unwrap(statementApi);
            if (!statementApi.getMethod("getPrepareThreshold").invoke(own).equals(0)) {
                statementApi.getMethod("setPrepareThreshold", int.class).invoke(own, -1);
            }
        } catch (ReflectiveOperationException e) {
            throw asSqlException(e);
        }
    }

    private static SQLException asSqlException(Exception e) {
        return e.getCause() instanceof SQLException thrown
                ? thrown
                : new SQLException("The driver's own API failed", e);
    }
}
