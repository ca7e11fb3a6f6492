package dev.nifimapping.system.type;

import dev.nifimapping.system.database.Database;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;

/** The same MariaDB database, through sessions in other time zones. */
final class Sessions {
    private Sessions() {}

    static Database in(Database database, String zone) {
        return database.withOptions("sessionVariables=time_zone='" + zone + "'");
    }

    static Database inZurich(Database database) {
        return inZurich(database, 9001, 0);
    }

    /** Gives the server Zurich's rules, so many seconds late, under a name that tells as little as SYSTEM does. */
    static Database inZurich(Database database, int id, int late) {
        ZoneRules rules = ZoneId.of("Europe/Zurich").getRules();
        List<String> changes = new ArrayList<>();
        for (ZoneOffsetTransition change = rules.nextTransition(Instant.EPOCH);
                change.toEpochSecond() < Integer.MAX_VALUE;
                change = rules.nextTransition(change.getInstant())) {
            changes.add("(" + id + ", " + (change.toEpochSecond() + late) + ", " + (change.isGap() ? 1 : 0) + ")");
        }
        database.execute(
                "REPLACE INTO mysql.time_zone VALUES (" + id + ", 'N')",
                "REPLACE INTO mysql.time_zone_name VALUES ('Local" + id + "', " + id + ")",
                "REPLACE INTO mysql.time_zone_transition_type VALUES (" + id + ", 0, 3600, 0, 'CET'), (" + id
                        + ", 1, 7200, 1, 'CEST')",
                "REPLACE INTO mysql.time_zone_transition VALUES " + String.join(", ", changes));
        return in(database, "Local" + id);
    }
}
