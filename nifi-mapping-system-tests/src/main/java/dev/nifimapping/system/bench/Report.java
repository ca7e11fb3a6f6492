package dev.nifimapping.system.bench;

import java.util.Locale;
import java.util.OptionalDouble;

/** Prints a table of seconds, a line at a time. */
final class Report {
    private static final String LINE = "%-44s %9s %9s %7s %10s%n";

    private Report() {}

    static void heading(String title, String extraColumn) {
        System.out.printf("%n" + LINE, title, "Stock", "Bundle", "Ratio", extraColumn);
    }

    static void line(String label, OptionalDouble stock, double bundle, OptionalDouble extra) {
        String ratio = stock.isEmpty() ? "" : String.format(Locale.ROOT, "%.1fx", stock.getAsDouble() / bundle);
        System.out.printf(LINE, label, seconds(stock), seconds(OptionalDouble.of(bundle)), ratio, seconds(extra));
    }

    private static String seconds(OptionalDouble value) {
        return value.isEmpty()
                ? ""
                : String.format(Locale.ROOT, value.getAsDouble() < 0.1 ? "%.4f s" : "%.2f s", value.getAsDouble());
    }
}
