package dev.nifimapping.lookup;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Lookup;
import dev.nifimapping.row.Field;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowSchema;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A lookup as {@code :LKP.name(...)} calls it. */
public final class CalledLookup implements Lookup {
    private final LookupTable table;
    private final RowSchema arguments;
    private final int result;

    public CalledLookup(LookupTable table) {
        Search search = table.search();
        this.table = table;
        this.arguments = new RowSchema(table.definition().inputs().stream()
                .map(input -> argument(input, search))
                .toList());
        this.result = search.columns()
                .indexOf(table.definition().returned().getFirst().column());
    }

    private static Field argument(String input, Search search) {
        Search.Test test = search.tests().stream()
                .filter(candidate -> candidate.comparison().input().equalsIgnoreCase(input))
                .findFirst()
                .orElseThrow();
        return new Field(
                input,
                test.domain().type(),
                null,
                search.columns().field(test.column()).zone());
    }

    /** The lookup as it is known before its database is asked: enough to check an expression, not to run one. */
    public static Lookup unread() {
        return context -> {
            throw new IllegalStateException("The lookup has not been read");
        };
    }

    @Override
    public Optional<List<Field>> parameters() {
        return Optional.of(arguments.fields());
    }

    @Override
    public Optional<Field> result() {
        return Optional.of(table.search().columns().field(result));
    }

    @Override
    public Function<Row, @Nullable Object> open(Context context) {
        Function<Row, Row> prober = table.search().prober(arguments);
        return given -> {
            Row match = table.find(prober.apply(given));
            return match == null ? null : match.get(result);
        };
    }
}
