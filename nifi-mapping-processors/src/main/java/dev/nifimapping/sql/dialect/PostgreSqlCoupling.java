package dev.nifimapping.sql.dialect;

import dev.nifimapping.sql.Coupling;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import java.sql.SQLException;
import java.util.List;

/** Finds the {@link Coupling} of a table, with all its partitions. */
final class PostgreSqlCoupling {
    private static final String COLUMNS = """
            SELECT attname, attnum = ANY (indkey),
                   atttypid::regtype::text ~ '^(smallint|integer|bigint|uuid|date|timestamp with(out)? time zone)$'
                   OR atttypid = 'numeric'::regtype AND atttypmod > 0
                   OR atttypid IN ('text'::regtype, 'varchar'::regtype, 'bpchar'::regtype) AND collisdeterministic
            FROM pg_attribute LEFT JOIN pg_index ON indrelid = attrelid AND indisprimary
            LEFT JOIN pg_collation ON pg_collation.oid = attcollation
            WHERE attrelid = ?::regclass AND attnum > 0
            """;

    /**
     * Calls of users' functions and operators by checks and defaults. A type of the user's may hold any domain. Following
     * it down takes a recursive query, whose estimated cost has the server spend some 50 ms on compiling it.
     */
    private static final String USERS_CALLS = """
            SELECT FROM pg_depend call, (
                SELECT ARRAY(SELECT oid FROM pg_constraint WHERE conrelid = ANY (tables) UNION ALL
                             SELECT oid FROM pg_attrdef WHERE adrelid = ANY (tables)) AS own OFFSET 0) expressions
            WHERE refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass)
              AND classid IN ('pg_constraint'::regclass, 'pg_attrdef'::regclass, 'pg_type'::regclass)
              AND objid = ANY (own || ARRAY(
                SELECT atttypid FROM pg_attribute WHERE attrelid = ANY (tables) UNION ALL
                SELECT oid FROM pg_constraint WHERE contypid <> 0 AND EXISTS (
                  SELECT FROM pg_depend WHERE objid = ANY (tables || own) AND refclassid = 'pg_type'::regclass
                    AND classid IN ('pg_class'::regclass, 'pg_constraint'::regclass, 'pg_attrdef'::regclass))))
              AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = call.refclassid AND objid = call.refobjid AND deptype = 'e')
            """;

    /**
     * The table and its partitions as one array, unless it is a view, or has heirs, rules, row security or a foreign key
     * to itself. Nor may it call a user's function, which could read the table.
     */
    private static final String PLAIN_TABLES = """
            FROM (SELECT ARRAY(WITH RECURSIVE tree (member) AS (
                    SELECT ?::regclass::oid UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = member)
                  TABLE tree) AS tables OFFSET 0) partitioned
            WHERE NOT EXISTS (SELECT FROM pg_class WHERE oid = ANY (tables) AND (relhasrules OR relrowsecurity
                              OR NOT (relkind = 'p' OR relkind = 'r' AND NOT relhassubclass)))
              AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = ANY (tables)
                              AND (confrelid = conrelid OR pg_partition_root(confrelid) = pg_partition_root(conrelid)))
              AND NOT EXISTS (%s)
            """.formatted(USERS_CALLS);

    /**
     * A foreign key to columns that are not matched on is checked after a whole statement, when another row may have
     * their values. Before release 15, a partition's copy of a trigger passes for an internal one. Deletes cascade
     * only after a whole statement too, which shows if they reach a trigger or a table that this one refers to.
     */
    private static final String COUPLING = """
            SELECT CASE WHEN EXISTS (SELECT FROM pg_index WHERE indrelid = ANY (tables)
                                     AND (indisunique OR indisexclusion) AND NOT indisprimary)
                          OR EXISTS (SELECT FROM pg_constraint WHERE confrelid = ANY (tables))
                        THEN 'CONSTRAINTS' ELSE 'NONE' END
            %s
              AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = ANY (tables) AND NOT indimmediate)
              AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = ANY (tables) AND (NOT tgisinternal OR tgconstrrelid = 0))
              AND NOT EXISTS (SELECT FROM pg_constraint JOIN pg_index ON indexrelid = conindid
                              WHERE confrelid = ANY (tables) AND NOT (indisprimary AND ?))
              AND NOT EXISTS (WITH RECURSIVE cascaded (member, own) AS (
                                SELECT unnest(tables), true UNION SELECT conrelid, false
                                FROM pg_constraint JOIN cascaded ON confrelid = member AND confdeltype NOT IN ('a', 'r'))
                              SELECT FROM cascaded JOIN pg_trigger ON tgrelid = member
                              WHERE NOT own AND (NOT tgisinternal OR EXISTS (
                                SELECT FROM pg_constraint WHERE confrelid = member AND conrelid = ANY (tables))))
            """.formatted(PLAIN_TABLES);

    /**
     * A volatile trigger that fires before each row (bits 1 and 2) sees the statement's earlier rows. Any other trigger
     * on inserts (bit 4) fires too late. That does not matter to a foreign key to another table, if nothing changes it.
     * Not every login may read pg_proc.
     */
    private static final String INSERTS_IN_TURN = """
            SELECT 1 %s
              AND (SELECT bool_and(tgtype & 3 = 3 AND tgqual IS NULL AND pg_get_functiondef(tgfoid) !~ 'STABLE|IMMUTABLE')
                          OR bool_and(tgisinternal AND tgconstrrelid <> 0)
                   FROM pg_trigger WHERE tgrelid = ANY (tables) AND tgtype & 4 = 4) IS NOT FALSE
            """.formatted(PLAIN_TABLES);

    /** @param exact whether its values are equal only if they are in Java */
    private record Attribute(String name, boolean primary, boolean exact) {}

    private PostgreSqlCoupling() {}

    /** Whether one INSERT of many rows does what an INSERT of each would, even if the coupling is ANY. */
    static boolean insertsInTurn(Database database, TableName table) throws SQLException {
        return !database.strings(INSERTS_IN_TURN, database.quote(table)).isEmpty();
    }

    static Coupling of(Database database, TableName table, List<String> key) throws SQLException {
        String name = database.quote(table);
        List<Attribute> columns = database.rows(
                COLUMNS, row -> new Attribute(row.getString(1), row.getBoolean(2), row.getBoolean(3)), name);
        boolean primary = columns.stream().allMatch(column -> column.primary == key.contains(column.name));
        boolean exact = columns.stream().allMatch(column -> column.exact || !key.contains(column.name));
        // Another unique index may compare otherwise than its columns, and so let a second spelling in.
        return primary || exact
                ? Coupling.ask(database, COUPLING, name, primary).forKey(primary, exact)
                : Coupling.ANY;
    }
}
