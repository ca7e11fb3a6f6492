package dev.nifimapping.load;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.nifimapping.run.Json;
import dev.nifimapping.sql.Column;
import dev.nifimapping.sql.type.PostgreSqlMappings;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells whether a value that is about to be stored is the one that was. */
public final class Sameness {
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    private Sameness() {}

    /** Equal for two values if their column would hold them alike. */
    public static @Nullable Object comparable(@Nullable Object value, Column column) {
        return switch (value) {
            case null -> null;
            case BigDecimal number -> number.stripTrailingZeros();
            case byte[] bytes -> ByteBuffer.wrap(bytes);
            case String text ->
                switch (column.typeName()) {
                    case "char", "bpchar", "character", "nchar" ->
                        CharMatcher.is(' ').trimTrailingFrom(text);
                    case "uuid", "uniqueidentifier" -> Ascii.toLowerCase(PostgreSqlMappings.uuidDigits(text));
                    case "json", "jsonb" -> document(text);
                    default -> text;
                };
            default -> value;
        };
    }

    private static Object document(String text) {
        try {
            return Json.exactTree(text);
        } catch (IllegalArgumentException leftToTheDatabase) {
            return text;
        }
    }

    /** Equal for keys that a collation may take for one: they differ in letter case, accents or trailing blanks. */
    public static List<?> loosely(List<?> key) {
        return key.stream().map(Sameness::loosePart).toList();
    }

    static @Nullable Object loosePart(@Nullable Object part) {
        return part instanceof String text
                ? ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                        .replaceAll("")
                        .toUpperCase(Locale.ROOT)
                        .stripTrailing()
                : part;
    }

    /** For a key of comparable values. It is the same in any JVM. */
    public static long fingerprint(List<?> key) {
        Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
        for (Object part : key) {
            if (part instanceof ByteBuffer bytes) {
                hasher.putBytes(bytes.duplicate());
            } else {
                hasher.putUnencodedChars(String.valueOf(part));
            }
            hasher.putChar('\0');
        }
        return hasher.hash().asLong();
    }
}
