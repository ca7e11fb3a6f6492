package dev.nifimapping.language.function;

import static dev.nifimapping.language.function.Definition.function;
import static dev.nifimapping.language.function.Parameter.date;
import static dev.nifimapping.language.function.Parameter.prepared;
import static dev.nifimapping.language.function.Parameter.whole;

import dev.nifimapping.language.date.DatePart;
import dev.nifimapping.language.term.Type;
import dev.nifimapping.language.term.Zoned;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that compute with dates. */
final class DateFunctions {
    private static final Parameter PART = prepared("part", DatePart::named);

    static final List<Definition> ALL = List.of(
            function("ADD_TO_DATE", date("date"), PART, whole("amount"))
                    .help(
                            "Adds an amount of the part, of either sign. A day that the new month lacks becomes its last.")
                    .planned(call ->
                            call.strict(changedType(call), a -> part(a, 1).add(a.date(0), a.whole(2)))),
            function("DATE_DIFF", date("first"), date("second"), PART)
                    .help(
                            "The first date minus the second, in the part, with a fraction. Part of a month counts in the length of the later date's month.")
                    .strict(Type.DOUBLE, a -> part(a, 2).difference(a.date(0), a.date(1))),
            function("DATE_COMPARE", date("first"), date("second"))
                    .help("-1, 0 or 1 as the first date is earlier than, equal to or later than the second.")
                    .strict(Type.INTEGER, a -> (long) Integer.signum(a.date(0).compareTo(a.date(1)))),
            function("GET_DATE_PART", date("date"), PART)
                    .help("The whole part: 'YY' is the full year, 'D' the day of the month and 'HH12' from 0 to 23.")
                    .strict(Type.INTEGER, a -> part(a, 1).get(a.date(0))),
            function("SET_DATE_PART", date("date"), PART, whole("value"))
                    .help("The date with one part changed. An impossible date is a row error.")
                    .planned(call ->
                            call.strict(changedType(call), a -> part(a, 1).set(a.date(0), a.whole(2)))),
            function("LAST_DAY", date("date"))
                    .help("The last day of the date's month, at the same time of day.")
                    .planned(call -> call.strict(
                            Type.date(call.argument(0).type().scale()),
                            a -> DatePart.requireInRange(a.date(0)).with(TemporalAdjusters.lastDayOfMonth()))),
            function(
                            "MAKE_DATE_TIME",
                            whole("year"),
                            whole("month"),
                            whole("day"),
                            whole("hour").optional(),
                            whole("minute").optional(),
                            whole("second").optional(),
                            whole("nanosecond").optional())
                    .help("A date from its parts. NULL if the year, month or day is; a NULL part of the time is 0.")
                    .planned(call -> call.lenient(call.size() > 6 ? Type.NANO_DATE : Type.DATE, DateFunctions::make)),
            function("ROUND", date("date"), PART.optional())
                    .help(
                            "Rounds to the part, by default the day: up from July, the 16th, noon, or half of a smaller part.")
                    .planned(call -> call.strict(cutType(call), a -> part(a, 1).round(a.date(0)))),
            function("TRUNC", date("date"), PART.optional())
                    .help("Resets everything smaller than the part, by default the day.")
                    .planned(call -> call.strict(cutType(call), a -> part(a, 1).truncate(a.date(0)))),
            function("SYSTIMESTAMP", PART.optional())
                    .help("The clock's time, to 'SS', 'MS', 'US' (the default) or 'NS'.")
                    .planned(call -> Zoned.clock(
                            call.strictPerRow(call.size() == 0 ? Type.DATE : partType(call, 0), DateFunctions::now),
                            ZoneId.systemDefault())));

    private DateFunctions() {}

    private static ZonedDateTime now(Arguments a) {
        ZonedDateTime now = a.context().now();
        return now.with((a.has(0) ? part(a, 0) : DatePart.MICROSECOND).truncate(now.toLocalDateTime()));
    }

    private static DatePart part(Arguments a, int index) {
        return a.has(index) ? (DatePart) a.get(index) : DatePart.DAY;
    }

    private static Type partType(Call call, int index) {
        boolean coarse = index >= call.size()
                || (call.argument(index).constantValue() instanceof DatePart part && part != DatePart.NANOSECOND);
        return coarse ? Type.DATE : Type.NANO_DATE;
    }

    private static Type changedType(Call call) {
        return partType(call, 1).union(call.argument(0).type());
    }

    private static Type cutType(Call call) {
        return Type.date(
                Math.min(partType(call, 1).scale(), call.argument(0).type().scale()));
    }

    private static @Nullable LocalDateTime make(Arguments a) {
        if (!a.has(0) || !a.has(1) || !a.has(2)) {
            return null;
        }
        int[] parts =
                IntStream.range(0, 7).map(i -> Math.toIntExact(a.whole(i, 0))).toArray();
        return DatePart.requireInRange(
                LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]));
    }
}
