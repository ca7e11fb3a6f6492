package dev.nifimapping.system.manual;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.nifimapping.system.server.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Markdown page of the manual, or a component's additional details. */
record Page(Path file, String text) {
    private static final Path DOCS = Checkout.ROOT.resolve("docs");

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>();
        for (String place : List.of(
                "README.md",
                "CHANGELOG.md",
                "CONTRIBUTING.md",
                "docs",
                "nifi-mapping-services/src/main/resources",
                "nifi-mapping-processors/src/main/resources")) {
            try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve(place))) {
                for (Path file : files.filter(path -> path.toString().endsWith(".md"))
                        .sorted()
                        .toList()) {
                    pages.add(read(file));
                }
            }
        }
        return pages;
    }

    static Page read(Path file) throws IOException {
        return new Page(file, Files.readString(file));
    }

    static Page detailsOf(Class<?> component) throws IOException {
        return Iterables.getOnlyElement(all().stream()
                .filter(page -> page.file.getParent().endsWith(component.getName()))
                .toList());
    }

    /** The rows of its table of properties. A row may set several, with commas between the names and the values. */
    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        for (String row : matches("(?s)\\| Property \\|[^\\n]*\\n[^\\n]*\\n(.*?)\\n\\n")
                .getFirst()
                .lines()
                .toList()) {
            List<String> cells = Splitter.on('|').trimResults().splitToList(row.replace("`", ""));
            List<String> names = Splitter.on(", ").splitToList(cells.get(1));
            List<String> values = Splitter.on(", ").limit(names.size()).splitToList(cells.get(2));
            IntStream.range(0, names.size()).forEach(n -> properties.put(names.get(n), values.get(n)));
        }
        return properties;
    }

    boolean isInDocs() {
        return file.startsWith(DOCS);
    }

    List<String> links() {
        return matches("\\]\\((?!https?:)([^)\\s]+)\\)");
    }

    List<String> anchors() {
        return matches("(?m)^#+ (.+)$").stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** The fenced blocks that are marked with this kind. */
    List<String> examples(String kind) {
        return matches("(?ms)^```" + kind + "\n(.*?)\n```$");
    }

    private List<String> matches(String regex) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Override
    public String toString() {
        return Checkout.ROOT.relativize(file).toString();
    }
}
