package dev.nifimapping.language;

import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the compiler must know of a lookup that is called as {@code :LKP.name(...)}. */
public interface Lookup {
    /** What the arguments are converted to, in order; empty while they cannot be known. */
    default Optional<List<Field>> parameters() {
        return Optional.empty();
    }

    /** The return port; empty while it cannot be known. Compiling needs it, checking does not. */
    default Optional<Field> result() {
        return Optional.empty();
    }

    /**
     * Called once for each {@link Context} that needs the lookup. The function takes a call's arguments and gives the
     * return port's value, or null when no row matches.
     */
    Function<Row, @Nullable Object> open(Context context);
}
