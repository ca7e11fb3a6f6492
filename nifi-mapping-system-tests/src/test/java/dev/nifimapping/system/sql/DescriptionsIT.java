package dev.nifimapping.system.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.extract.Cursor;
import dev.nifimapping.select.Selection;
import dev.nifimapping.sql.Column;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.junit.DatabaseTest;
import java.sql.SQLException;
import java.util.List;

/** What a connection remembers of its database never outlasts a change. */
class DescriptionsIT {
    @DatabaseTest
    void columnsAreKeptOnlyUntilTheTableCanHaveChanged(Database database) throws SQLException {
        database.execute("CREATE TABLE src (a INT)");
        try (var session = DialectIT.borrow(database)) {
            List<Column> first = session.columnsOf("src");
            assertThat(session.columnsOf("src")).hasSize(1).isSameAs(first);

            session.rollback();
            database.execute("ALTER TABLE src ADD b INT");
            assertThat(session.columnsOf("src")).hasSize(2);

            session.commit();
            database.execute("ALTER TABLE src ADD c INT");
            assertThat(session.columnsOf("src")).hasSize(3);

            session.execute("ALTER TABLE src ADD d INT");
            assertThat(session.columnsOf("src")).hasSize(4);
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void aCursorThatLosesItsNotNullIsReadForNulls(Database database) throws SQLException {
        database.execute("CREATE TABLE src (ts INT NOT NULL)");
        try (var session = DialectIT.borrow(database)) {
            Selection rows = Selection.ofTable(session, session.catalog().table(null, "src"), "");
            assertThat(Cursor.of(session, rows, "ts").nullable()).isFalse();
            session.rollback();
            database.execute("ALTER TABLE src ALTER ts DROP NOT NULL");
            assertThat(Cursor.of(session, rows, "ts").nullable()).isTrue();
        }
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void quotingFollowsTheSession(Database database) throws SQLException {
        try (var session = DialectIT.borrow(database)) {
            var standard = session.quoting();
            session.execute("SET standard_conforming_strings = off");
            assertThat(session.quoting()).isNotEqualTo(standard);
            session.rollback();
            assertThat(session.quoting()).isEqualTo(standard);
        }
    }
}
