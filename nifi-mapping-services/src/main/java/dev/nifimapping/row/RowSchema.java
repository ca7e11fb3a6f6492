package dev.nifimapping.row;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields of a batch's rows, in order. */
public record RowSchema(List<Field> fields) {
    public RowSchema {
        fields = List.copyOf(fields);
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.name())) {
                throw new IllegalArgumentException("Two fields are named " + field.name() + "; rename one of them");
            }
        }
    }

    public static RowSchema of(Field... fields) {
        return new RowSchema(List.of(fields));
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The field with exactly this name, else the only one that has it in another letter case, else -1. */
    public int indexOf(String name) {
        List<String> names = names();
        if (names.contains(name)) {
            return names.indexOf(name);
        }
        List<String> alike = names.stream().filter(name::equalsIgnoreCase).toList();
        return alike.size() == 1 ? names.indexOf(alike.getFirst()) : -1;
    }

    /** Roughly the bytes of memory that a row takes. */
    public long weigh(Row row) {
        long bytes = 0;
        for (int index = 0; index < fields.size(); index++) {
            Object value = row.get(index);
            bytes += 32 + (value instanceof String text ? text.length() : value instanceof byte[] raw ? raw.length : 0);
        }
        return bytes;
    }

    /** This schema with the field in place of its namesake, or else at the end. */
    public RowSchema with(Field field) {
        List<Field> changed = new ArrayList<>(fields);
        int index = indexOf(field.name());
        if (index < 0) {
            changed.add(field);
        } else {
            changed.set(index, field);
        }
        return new RowSchema(changed);
    }
}
