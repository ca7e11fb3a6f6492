package dev.nifimapping.language.operator;

import dev.nifimapping.language.Budget;
import dev.nifimapping.language.Context;
import dev.nifimapping.language.term.Evaluator;
import dev.nifimapping.language.term.Term;
import dev.nifimapping.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run of {@code ||}. NULLs are skipped, and the result is NULL only if every part is. */
public final class Concatenation implements Evaluator {
    private final Evaluator[] parts;

    /** Takes terms that give strings. */
    public Concatenation(List<Term> parts) {
        this.parts = Term.evaluators(parts);
    }

    @Override
    public @Nullable Object evaluate(Row row, Context context) {
        String[] texts = new String[parts.length];
        boolean any = false;
        long length = 0;
        for (int i = 0; i < texts.length; i++) {
            texts[i] = "";
            if (parts[i].evaluate(row, context) instanceof String text) {
                length += text.length();
                Budget.requireLength(length);
                context.budget().spend(text.length());
                texts[i] = text;
                any = true;
            }
        }
        // Unlike a StringBuilder, this copies each character once.
        return any ? String.join("", texts) : null;
    }
}
