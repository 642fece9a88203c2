package org.woolyprovision.cli.inventory;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Json;

/** Writes what {@link InventoryView} gives as JSON, as YAML, or as a list of origins. */
public final class InventoryText {
    static final String UNSAFE = "__ansible_unsafe";

    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:true|false|yes|no|on|off|null)$)[A-Za-z_/][\\w./@+-]*|\\d+(\\.\\d+){2,}");

    private InventoryText() {}

    /** Indented by four, as Ansible's is. */
    public static List<String> json(Object value) {
        return Json.writeIndented(value)
                .lines()
                .map(line -> " ".repeat(line.length() - line.stripLeading().length()) + line)
                .toList();
    }

    public static List<String> yaml(@Nullable Object value) {
        Optional<String> word = word(value);
        if (word.isPresent()) {
            return List.of(word.get());
        }
        List<String> lines = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, member) -> {
                Optional<String> single = word(member);
                lines.add(word(key).orElseThrow() + ":"
                        + single.map(text -> " " + text).orElse(""));
                if (single.isEmpty()) {
                    yaml(member).forEach(line -> lines.add((member instanceof List ? "" : "  ") + line));
                }
            });
        } else if (value instanceof List<?> list) {
            for (Object item : list) {
                int first = lines.size();
                yaml(item).forEach(line -> lines.add((lines.size() == first ? "- " : "  ") + line));
            }
        }
        return lines;
    }

    /** Empty for what takes lines of its own. */
    private static Optional<String> word(@Nullable Object value) {
        if (value instanceof Map<?, ?> map && map.get(UNSAFE) instanceof String text) {
            return Optional.of("!unsafe " + Json.write(text));
        }
        if ((value instanceof Map<?, ?> map && !map.isEmpty()) || (value instanceof List<?> list && !list.isEmpty())) {
            return Optional.empty();
        }
        if (value instanceof Double) {
            // YAML 1.1 takes 1e+20 for text.
            return Optional.of(Json.write(value)
                    .replaceFirst("^(-?\\d+)e", "$1.0e")
                    .replace("Infinity", ".inf")
                    .replace("NaN", ".nan"));
        }
        return Optional.of(value instanceof String text && PLAIN.matcher(text).matches() ? text : Json.write(value));
    }

    public static List<String> origins(String host, Map<String, List<InventoryView.Origin>> origins) {
        List<String> lines = new ArrayList<>(List.of(host));
        origins.forEach((name, values) -> {
            lines.add("  " + name + " = " + Json.write(values.get(0).value()));
            lines.add("      from " + where(values.get(0)));
            values.stream()
                    .skip(1)
                    .forEach(lost -> lines.add("      overrides " + Json.write(lost.value()) + " from " + where(lost)));
        });
        return lines;
    }

    /** The same for a JSON document. */
    public static Map<String, Object> fields(Map<String, List<InventoryView.Origin>> origins) {
        Map<String, Object> fields = new TreeMap<>();
        origins.forEach((name, values) -> fields.put(
                name,
                values.stream()
                        .map(origin -> new Fields()
                                .with("value", Optional.ofNullable(origin.value()))
                                .with("group", origin.group())
                                .with("file", origin.place().file())
                                .with("line", origin.place().line())
                                .toMap())
                        .toList()));
        return fields;
    }

    private static String where(InventoryView.Origin origin) {
        SourceRange place = origin.place();
        return place.file()
                + (place.file().startsWith("-") ? "" : ":" + place.line())
                + origin.group().map(group -> " (group " + group + ")").orElse("");
    }
}
