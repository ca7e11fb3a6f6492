package dev.nifimapping.run;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One version of the state of all instances. Their entries lie in one map, as {@code [instance] key}, or the bare key for
 * the default one.
 *
 * @param instances the same entries by instance, and without its name in their keys
 * @param bytes the size of the entries
 */
record MappingState(Map<String, String> entries, SortedMap<String, Map<String, String>> instances, long bytes) {
    private static final String VERSION_KEY = "format";
    private static final String VERSION = "1";
    private static final String PREFIX_END = "] ";
    /** NiFi's providers allow 65,535 bytes a string, and an overflow can damage the local one for every component. */
    private static final int ENTRY_LIMIT = 60_000;
    /** ZooKeeper and Kubernetes allow 1 MiB. */
    private static final int TOTAL_LIMIT = 1_000_000;

    /** Leaves room for the runs and summaries of the instances that there are. */
    private static final int NEW_INSTANCE_LIMIT = 700_000;

    static MappingState parse(Map<String, String> entries) {
        requireVersion(entries);
        SortedMap<String, Map<String, String>> instances = new TreeMap<>();
        entries.forEach((key, value) -> {
            int start = ownKeyStart(key);
            if (!key.equals(VERSION_KEY)) {
                instances
                        .computeIfAbsent(
                                start == 0 ? "" : key.substring(1, start - PREFIX_END.length()),
                                name -> new HashMap<>())
                        .put(key.substring(start), value);
            }
        });
        instances.replaceAll((name, own) -> Collections.unmodifiableMap(own));
        return new MappingState(
                entries,
                instances,
                entries.entrySet().stream()
                        .mapToLong(entry -> size(entry.getKey(), entry.getValue()))
                        .sum());
    }

    /** One instance's entries, which cannot be changed. */
    Map<String, String> of(String instance) {
        return instances.getOrDefault(instance, Map.of());
    }

    /** The next version, with one instance's entries replaced. */
    MappingState with(String instance, Map<String, String> own) {
        String prefix = prefix(instance);
        Map<String, String> all = new HashMap<>(entries);
        long total = bytes + (all.put(VERSION_KEY, VERSION) == null ? size(VERSION_KEY, VERSION) : 0);
        for (Map.Entry<String, String> old : of(instance).entrySet()) {
            all.remove(prefix + old.getKey());
            total -= size(prefix + old.getKey(), old.getValue());
        }
        for (Map.Entry<String, String> entry : own.entrySet()) {
            int size = size(prefix + entry.getKey(), entry.getValue());
            checkArgument(
                    size <= ENTRY_LIMIT,
                    "The mapping's state cannot hold an entry of %s bytes; the limit is %s. Keep the values of variables short",
                    size,
                    ENTRY_LIMIT);
            all.put(prefix + entry.getKey(), entry.getValue());
            total += size;
        }
        int limit = of(instance).isEmpty() ? NEW_INSTANCE_LIMIT : TOTAL_LIMIT;
        checkArgument(
                total <= limit,
                "The mapping's state would grow past %s bytes. Spread its instances over several Mapping Variable Services",
                limit);
        SortedMap<String, Map<String, String>> next = new TreeMap<>(instances);
        next.compute(instance, (name, old) -> own.isEmpty() ? null : Map.copyOf(own));
        return new MappingState(all, next, total);
    }

    private static int size(String key, String value) {
        return key.getBytes(UTF_8).length + value.getBytes(UTF_8).length;
    }

    private static void requireVersion(Map<String, String> entries) {
        if (!entries.isEmpty() && !VERSION.equals(entries.get(VERSION_KEY))) {
            throw new StateException("The mapping's state has format " + entries.get(VERSION_KEY)
                    + ", and this release reads format " + VERSION + ". Install the release that wrote it");
        }
    }

    private static String prefix(String instance) {
        return instance.isEmpty() ? "" : "[" + instance + PREFIX_END;
    }

    private static int ownKeyStart(String key) {
        return key.startsWith("[") ? key.lastIndexOf(PREFIX_END) + PREFIX_END.length() : 0;
    }
}
