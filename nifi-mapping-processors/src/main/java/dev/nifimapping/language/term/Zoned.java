package dev.nifimapping.language.term;

import dev.nifimapping.row.Field;
import dev.nifimapping.value.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Dates in the language have no zone. This says which instants those of a term stand for.
 *
 * @param zone the one in which they are shown
 * @param instants gives the instants themselves, unless the dates are computed. In an hour that the zone repeats, nothing
 *     else tells them
 * @param fromClock see {@link Field#isFromClock}
 */
public record Zoned(ZoneId zone, @Nullable Evaluator instants, boolean fromClock) {
    /** The dates that show a term's instants. */
    static Term showing(Term instants, ZoneId zone, boolean fromClock) {
        return instants.map(instants.type(), instant -> Values.shown((Instant) instant, zone))
                .with(new Zoned(zone, instants.evaluator(), fromClock));
    }

    /** A clock's time, which it shows in this zone. */
    public static Term clock(Term times, ZoneId zone) {
        Term instants = times.map(times.type(), time -> ((ZonedDateTime) time).toInstant());
        return times.map(times.type(), time -> ((ZonedDateTime) time).toLocalDateTime())
                .with(new Zoned(zone, instants.evaluator(), true));
    }

    /** The term's instants, or null if they are not known for every value. */
    public static @Nullable Term instantsOf(Term term) {
        Evaluator instants = term.zoned() == null ? null : term.zoned().instants;
        return instants == null ? null : new Term(term.position(), term.type(), instants);
    }

    public static @Nullable ZoneId zoneOf(Term term) {
        return term.zoned() == null ? null : term.zoned().zone;
    }

    public static boolean isFromClock(Term term) {
        return term.zoned() != null && term.zoned().fromClock;
    }

    /** A computed date is left as it is, since the day that it was cut to may be what counts. */
    static Term shownIn(Term term, @Nullable ZoneId zone) {
        Term instants = instantsOf(term);
        return instants == null || zone == null ? term : showing(instants, zone, isFromClock(term));
    }

    /** Instants that meet in a call or a comparison are shown in one zone: that of a computed date, or else the first. */
    public static List<Term> aligned(List<Term> operands) {
        List<Term> zoned =
                operands.stream().filter(operand -> operand.zoned() != null).toList();
        if (zoned.size() < 2) {
            return operands;
        }
        ZoneId zone = zoneOf(Collections.min(zoned, Comparator.comparing(operand -> instantsOf(operand) != null)));
        return operands.stream().map(operand -> shownIn(operand, zone)).toList();
    }

    /** A clock that is chosen in place of a field takes that field's precision, and so fits where the field does. */
    public static Term withoutClockDigits(Term result, List<Term> operands) {
        List<Term> others = operands.stream()
                .filter(operand -> operand.sort() == Sort.DATE && !isFromClock(operand))
                .filter(operand ->
                        !(operand.constantValue() instanceof LocalDateTime time && time.equals(Ports.cut(time, 0))))
                .toList();
        if (result.sort() != Sort.DATE
                || operands.stream().noneMatch(Zoned::isFromClock)
                || others.stream().allMatch(Term::isConstant)) {
            return result;
        }
        Type type = Term.union(others, "dates");
        return type.scale() < result.type().scale()
                ? result.map(type, time -> Ports.cut((LocalDateTime) time, type.scale()))
                : result;
    }

    /** A date that is computed from dates of one zone, and from constants, is in that zone. */
    public static Term computed(Term result, List<Term> operands) {
        if (result.sort() != Sort.DATE || result.zoned() != null) {
            return result;
        }
        List<Term> dates = operands.stream()
                .filter(operand -> operand.sort() == Sort.DATE && !operand.isConstant())
                .toList();
        List<Optional<ZoneId>> zones = dates.stream()
                .map(operand -> Optional.ofNullable(zoneOf(operand)).map(ZoneId::normalized))
                .distinct()
                .toList();
        return zones.size() == 1
                ? zones.getFirst()
                        .map(zone ->
                                result.with(new Zoned(zone, null, dates.stream().allMatch(Zoned::isFromClock))))
                        .orElse(result)
                : result;
    }
}
