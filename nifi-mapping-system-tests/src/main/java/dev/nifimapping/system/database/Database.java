package dev.nifimapping.system.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** A login to one database. Each call uses a connection of its own, in auto-commit mode. */
public record Database(Engine engine, String url, String user, String password) {
    static final String ADMINISTRATOR = "mapping";
    static final String PASSWORD = "mapping-secret";

    static Database asAdministrator(Engine engine, String url) {
        return new Database(engine, url, ADMINISTRATOR, PASSWORD);
    }

    public Database withUrl(String other) {
        return new Database(engine, other, user, password);
    }

    /** Adds options of the driver, such as {@code a=1}, to the URL. */
    public Database withOptions(String options) {
        return withUrl(url + (engine == Engine.H2 ? ";" : url.contains("?") ? "&" : "?") + options);
    }

    public Database withLogin(String otherUser, String otherPassword) {
        return new Database(engine, url, otherUser, otherPassword);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url, user, password);
    }

    public void execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(engine.productName() + ": " + e.getMessage(), e);
        }
    }

    /** Returns each row as the driver's text for its values, such as {@code 1|Ada|NULL}. */
    public List<String> rows(String query) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(rowText(result));
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(engine.productName() + ": " + e.getMessage(), e);
        }
    }

    public boolean isReachable() {
        try (Connection connection = connect()) {
            return connection.isValid(0);
        } catch (SQLException down) {
            return false;
        }
    }

    private static String rowText(ResultSet result) throws SQLException {
        var text = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            text.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
        }
        return text.toString();
    }
}
