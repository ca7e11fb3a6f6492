package dev.nifimapping.load;

/** What a target does with one row. */
public enum Action {
    INSERT,
    UPDATE,
    /** Update, else insert. */
    UPSERT,
    DELETE,
    REJECT,
    /** An insert that an earlier run may have made, so it replaces the row with its key. No row asks for this. */
    REINSERT;

    boolean upserts() {
        return this == UPSERT || this == REINSERT;
    }

    boolean updates() {
        return this == UPDATE || upserts();
    }
}
