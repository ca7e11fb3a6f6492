package dev.nifimapping.system.run;

import static dev.nifimapping.system.mock.Load.IDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import dev.nifimapping.sql.SqlFaults;
import dev.nifimapping.sql.TimeLimit;
import dev.nifimapping.system.database.CommitProxy;
import dev.nifimapping.system.database.CommitProxy.Loss;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.mock.Load;
import dev.nifimapping.system.mock.MockStep;
import dev.nifimapping.system.server.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;

/** Statements that never return. The Run Timeout is short only while one is stuck. */
class StuckRunsIT {
    private static final String GIVEN_UP = "kept timing out for longer than the Run Timeout";

    private Database database;
    private Load load;

    @BeforeEach
    void createTables(Database database) {
        this.database = database;
        Load.createTables(database, "id INT");
        database.execute("INSERT INTO src VALUES (1), (2)");
        load = Load.query(database, "SELECT * FROM src ORDER BY id");
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aLockOnTheTargetFailsTheRunAndTheNextGoesOn() throws SQLException {
        load.source.trigger();
        load.strategy.trigger();

        assertThat(failureWhileLocked("tgt", load.target::trigger))
                .contains("DataDrivenTarget", GIVEN_UP, "raise the Run Timeout");

        assertNextRunLoads();
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aLockOnTheSourceFailsTheRunAndTheNextGoesOn() throws SQLException {
        assertThat(failureWhileLocked("src", load.source::trigger)).contains("ParameterizedSourceQualifier", GIVEN_UP);

        assertNextRunLoads();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aLockThatPostSqlWaitsForFailsTheRun() throws SQLException {
        load.target.set(Map.of("Post SQL", "DELETE FROM src"));
        List.of(load.source, load.strategy, load.target).forEach(MockStep::trigger);

        assertThat(failureWhileLocked("src", load.ending.step()::trigger)).contains("Post SQL failed", GIVEN_UP);
        assertThat(database.rows("SELECT id FROM src")).hasSize(2);
    }

    @DatabaseTest({Engine.POSTGRESQL, Engine.MARIADB})
    void aBatchOnAConnectionThatFallsSilentIsTriedOnAnother() {
        load.run().succeeded();
        load.source.trigger();
        load.strategy.trigger();

        try (CommitProxy proxy = new CommitProxy(database)) {
            load.mapping.pool().use(proxy.database());
            load.mapping.set("Run Timeout", "500 ms");
            CompletableFuture<Boolean> silent = new CompletableFuture<>();
            CompletableFuture<Boolean> givenUp = new CompletableFuture<>();
            proxy.cutCommit(
                    Loss.ANSWER,
                    () -> {
                        repeatUntil(silent::isDone, load.target::trigger);
                        givenUp.complete(true);
                    },
                    () -> {
                        silent.complete(true);
                        givenUp.join();
                    });
            assertThat(load.target.bulletins()).last().asString().contains("will try again");
        }
        load.mapping.pool().use(database);
        load.mapping.set("Run Timeout", "1 hour");

        assertThat(load.ending.await().succeeded()).containsEntry("inserted", 2);
        assertThat(database.rows(IDS)).containsExactly("1", "1", "2", "2");
    }

    @DatabaseTest(Engine.H2)
    void aPoolThatHangsIsAnOutageAndGetsItsConnectionBack() {
        CompletableFuture<Connection> late = new CompletableFuture<>();

        assertThatThrownBy(() -> dev.nifimapping.sql.Database.borrow(late::join, new TimeLimit(Duration.ZERO)))
                .matches(SqlFaults::isPassing)
                .matches(fault -> !TimeLimit.isTimeOut(fault));

        CompletableFuture<String> call = new CompletableFuture<>();
        late.complete(Reflection.newProxy(Connection.class, (proxy, method, none) -> call.complete(method.getName())));
        assertThat(call).succeedsWithin(Wait.LIMIT).isEqualTo("close");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void theConnectionGoesBackWithItsOwnTimeOuts() throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            Connection pooled = Reflection.newProxy(
                    Connection.class,
                    (proxy, method, arguments) ->
                            method.getName().equals("close") ? null : method.invoke(connection, arguments));

            try (var borrowed = dev.nifimapping.sql.Database.borrow(() -> pooled, new TimeLimit(Duration.ofHours(1)))) {
                borrowed.rollback();
                assertThat(borrowed.strings("SHOW lock_timeout")).containsExactly("1h");
                assertThat(connection.getNetworkTimeout()).isPositive();
            }

            connection.rollback();
            assertThat(connection.getNetworkTimeout()).isZero();
            assertThat(statement
                            .executeQuery("SELECT WHERE current_setting('lock_timeout') = '0'")
                            .next())
                    .isTrue();
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aConnectionWhoseSetupFailsGoesBackWithItsOwnTimeOut() throws SQLException {
        try (Connection connection = database.connect()) {
            Connection pooled =
                    Reflection.newProxy(Connection.class, (proxy, method, arguments) -> switch (method.getName()) {
                        case "close" -> null;
                        case "setAutoCommit" -> throw new SQLException("refused");
                        default -> method.invoke(connection, arguments);
                    });

            assertThatThrownBy(
                            () -> dev.nifimapping.sql.Database.borrow(() -> pooled, new TimeLimit(Duration.ofHours(1))))
                    .hasMessage("refused");
            assertThat(connection.getNetworkTimeout()).isZero();
        }
    }

    @DatabaseTest(Engine.H2)
    void aDriverWithNoTimeOutHasItsSilentSocketClosedAndItsConnectionGivenBack() throws IOException, SQLException {
        CompletableFuture<Boolean> givenBack = new CompletableFuture<>();
        try (Connection connection = database.connect();
                ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
            Connection pooled =
                    Reflection.newProxy(Connection.class, (proxy, method, arguments) -> switch (method.getName()) {
                        case "close" -> givenBack.complete(true);
                        case "getAutoCommit" -> socket.getInputStream().read();
                        default -> method.invoke(connection, arguments);
                    });

            assertThatThrownBy(() -> dev.nifimapping.sql.Database.borrow(() -> pooled, new TimeLimit(Duration.ZERO)))
                    .matches(TimeLimit::isTimeOut)
                    .matches(SqlFaults::isPassing);
            assertThat(givenBack).succeedsWithin(Wait.LIMIT);
            Wait.until("the socket to close", socket::isClosed, socket::toString);
        }
    }

    /** H2 computes a lazy result as it is fetched, so the server falls silent in the middle of this one. */
    @DatabaseTest(Engine.H2)
    void aFetchThatHangsInADriverWithNoTimeOutIsGivenUp() throws SQLException {
        database.execute("CREATE ALIAS PAUSE DETERMINISTIC FOR 'java.lang.Thread.sleep(long)'");
        Connection pooled = database.connect();
        List<Long> read = new ArrayList<>();

        assertThatThrownBy(() -> {
                    try (var watched =
                            dev.nifimapping.sql.Database.borrow(() -> pooled, new TimeLimit(Duration.ofSeconds(3)))) {
                        watched.execute("SET LAZY_QUERY_EXECUTION TRUE");
                        watched.rows(
                                "SELECT x, PAUSE(CASE x WHEN 250 THEN 20000 ELSE 0 END) FROM SYSTEM_RANGE(1, 300)",
                                row -> read.add(row.getLong(1)));
                    }
                })
                .matches(TimeLimit::isTimeOut);
        assertThat(read).hasSize(200);
    }

    private String failureWhileLocked(String table, Runnable attempt) throws SQLException {
        load.mapping.set("Run Timeout", "1 sec");
        // As NiFi does once the service is enabled again.
        assertThat(load.target.validationErrors()).isEmpty();
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("LOCK TABLE " + table + (database.engine() == Engine.MARIADB ? " WRITE" : ""));
            repeatUntil(() -> load.mapping.state().containsKey("last run"), attempt);
            return load.ending.await().failed();
        } finally {
            load.mapping.set("Run Timeout", "1 hour");
        }
    }

    private void repeatUntil(BooleanSupplier done, Runnable attempt) {
        Wait.until(
                "an attempt to be given up",
                () -> {
                    attempt.run();
                    return done.getAsBoolean();
                },
                () -> load.mapping.state().toString());
    }

    private void assertNextRunLoads() {
        // The source may still be pausing.
        repeatUntil(() -> load.mapping.state().containsKey("open run"), load.source::trigger);
        assertThat(load.ending.await().succeeded()).containsEntry("inserted", 2);
        assertThat(database.rows(IDS)).containsExactly("1", "2");
    }
}
