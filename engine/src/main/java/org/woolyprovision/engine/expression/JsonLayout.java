package org.woolyprovision.engine.expression;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/**
 * Writes JSON byte for byte as Python's {@code json.dumps} does, so that a file written by Ansible shows no diff.
 *
 * @param indent what indents one level; null for a single line
 */
record JsonLayout(@Nullable String indent, boolean sortKeys, boolean asciiOnly, String comma, String colon) {

    String write(@Nullable Object value) {
        StringBuilder json = new StringBuilder();
        write(value, 0, json);
        return json.toString();
    }

    private void write(@Nullable Object value, int depth, StringBuilder json) {
        if (value == null || value instanceof Boolean || Types.isWhole(value)) {
            json.append(value);
        } else if (value instanceof Number number) {
            double real = number.doubleValue();
            json.append(Double.isFinite(real) ? PythonText.real(real) : Double.toString(real));
        } else if (value instanceof String text) {
            string(text, json);
        } else if (value instanceof Moment || value instanceof LocalDate) {
            string(value.toString().replace(' ', 'T'), json);
        } else if (value instanceof Elapsed) {
            string(value.toString(), json);
        } else if (value instanceof Collection<?> items) {
            members(items, "[]", depth, json, item -> write(item, depth + 1, json));
        } else if (value instanceof Map<?, ?> map) {
            List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
            if (sortKeys) {
                entries.sort((first, second) -> Comparison.order(first.getKey(), second.getKey()));
            }
            members(entries, "{}", depth, json, entry -> {
                string(String.valueOf(entry.getKey()), json);
                write(entry.getValue(), depth + 1, json.append(colon));
            });
        } else {
            throw new InputException("cannot write " + Types.describe(value) + " as JSON", "leave it out");
        }
    }

    private <T> void members(
            Collection<T> members, String brackets, int depth, StringBuilder json, Consumer<T> writer) {
        json.append(brackets.charAt(0));
        String separator = "";
        for (T member : members) {
            json.append(separator).append(newLine(depth + 1));
            writer.accept(member);
            separator = comma;
        }
        json.append(members.isEmpty() ? "" : newLine(depth)).append(brackets.charAt(1));
    }

    private String newLine(int depth) {
        return indent == null ? "" : "\n" + indent.repeat(depth);
    }

    private void string(String text, StringBuilder json) {
        json.append('"');
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            int named = "\"\\\n\r\t\b\f".indexOf(character);
            if (named >= 0) {
                json.append('\\').append("\"\\nrtbf".charAt(named));
            } else if (character < ' ' || (asciiOnly && character > '~')) {
                json.append('\\').append('u').append(HexFormat.of().toHexDigits(character));
            } else {
                json.append(character);
            }
        }
        json.append('"');
    }
}
