package dev.nifimapping.sql;

import java.sql.SQLException;

/** How a change to one row of a table can matter to a change to another, whose key differs in Java. */
public enum Coupling {
    /** It cannot, so they give the same table in any order. */
    NONE,
    /** Only by making it fail: through a further unique index, or another table's foreign key. */
    CONSTRAINTS,
    /** Only if the database takes the keys for equal, as a collation may. The key is the primary key. */
    KEYS,

    /** In both of those ways. The key must have a unique index. */
    KEYS_AND_CONSTRAINTS,

    /** In any way, as far as is known: triggers, or a foreign key to itself. */
    ANY;

    /** Whether keys that differ in Java are known to differ in the database. */
    public boolean hasExactKeys() {
        return this == NONE || this == CONSTRAINTS;
    }

    /** What the coupling on an exact primary key comes to on a key that may be neither. */
    public Coupling forKey(boolean primary, boolean exact) {
        if (this == ANY) {
            return ANY;
        }
        if (primary && this == NONE) {
            return exact ? NONE : KEYS;
        }
        return exact ? CONSTRAINTS : KEYS_AND_CONSTRAINTS;
    }

    /** Reads a catalog query that gives NONE, CONSTRAINTS or no row. */
    public static Coupling ask(Database database, String sql, Object... parameters) throws SQLException {
        return database.strings(sql, parameters).stream()
                .map(name -> valueOf(name.strip()))
                .findFirst()
                .orElse(ANY);
    }
}
