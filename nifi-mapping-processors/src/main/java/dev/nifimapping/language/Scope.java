package dev.nifimapping.language;

import com.google.common.collect.Sets;
import dev.nifimapping.language.date.DateFormat;
import dev.nifimapping.variable.Declarations;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;

/**
 * What an expression may refer to, and the settings that it is compiled under.
 *
 * @param highPrecision whether decimals are exact; if not, they are doubles
 * @param dateFormat how dates and text convert when no format is given
 * @param lookups by name, in any letter case
 * @param runZone the one in which SESSSTARTTIME is shown
 */
public record Scope(
        Declarations declarations,
        Set<Feature> features,
        boolean highPrecision,
        DateFormat dateFormat,
        Map<String, Lookup> lookups,
        ZoneId runZone) {
    public Scope {
        features = Set.copyOf(features);
        lookups = Map.copyOf(lookups);
    }

    /** High precision, PowerCenter's default date format, no lookups and no {@link Feature}. */
    public static Scope of(Declarations declarations) {
        return new Scope(declarations, Set.of(), true, DateFormat.DEFAULT, Map.of(), ZoneId.systemDefault());
    }

    public Scope allowing(Feature... more) {
        return new Scope(declarations, Sets.union(features, Set.of(more)), highPrecision, dateFormat, lookups, runZone);
    }

    public Scope withHighPrecision(boolean on) {
        return new Scope(declarations, features, on, dateFormat, lookups, runZone);
    }

    /** Throws a ValueException, which says how to mend it, if this is not a date format. */
    public Scope withDateFormat(String format) {
        return new Scope(declarations, features, highPrecision, DateFormat.forReading(format), lookups, runZone);
    }

    public Scope withLookups(Map<String, Lookup> named) {
        return new Scope(declarations, features, highPrecision, dateFormat, named, runZone);
    }

    public Scope withRunZone(ZoneId zone) {
        return new Scope(declarations, features, highPrecision, dateFormat, lookups, zone);
    }

    /** Refuses what was written at this position unless the feature is allowed. */
    public void require(Feature feature, String written, Position position) {
        if (!features.contains(feature)) {
            throw new MistakeException(position, written + " cannot be used here; " + feature.advice());
        }
    }
}
