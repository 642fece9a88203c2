package org.woolyprovision.core.control;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.text.Numerals;
import org.woolyprovision.engine.text.Truth;
import org.woolyprovision.engine.yaml.Yaml;

/** The types of an argument specification. Each takes all that Ansible can convert to it. */
final class OptionTypes {

    private OptionTypes() {}

    /** Empty if the value cannot be had as that type. */
    static Optional<Object> converted(String type, @Nullable Object value) {
        boolean single = value != null && !(value instanceof List) && !(value instanceof Map);
        String text = value == null ? "" : Values.text(value);
        return switch (type) {
            case "str", "path" -> Optional.of(text);
            case "raw" -> Optional.of(Objects.requireNonNullElse(value, text));
            case "bool" -> Truth.of(text).map(Object.class::cast);
            case "int" ->
                number(value, text)
                        .filter(number -> number.stripTrailingZeros().scale() <= 0)
                        .map(BigDecimal::longValue);
            case "float" -> number(value, text).map(BigDecimal::doubleValue);
            case "list" ->
                single
                        ? Optional.of(List.of(text.split(",", -1)))
                        : Optional.ofNullable(value).filter(List.class::isInstance);
            case "dict" ->
                value instanceof String
                        ? mapping(text)
                        : Optional.ofNullable(value).filter(Map.class::isInstance);
            case "json", "jsonarg" ->
                value instanceof String || (value != null && !single) ? Optional.of(text) : Optional.empty();
            case "bytes", "bits" ->
                Optional.<Object>of(text)
                        .filter(size -> text.matches("\\s*\\d*\\.?\\d+\\s*(?i:[bkmgtpezy][a-z]*)?\\s*"));
            default ->
                throw new InputException(
                        "an argument cannot have the type \"" + type + "\"",
                        "use str, path, raw, bool, int, float, list, dict, json, jsonarg, bytes or bits");
        };
    }

    private static Optional<BigDecimal> number(@Nullable Object value, String text) {
        try {
            return Optional.of(
                    value instanceof Boolean flag ? BigDecimal.valueOf(flag ? 1 : 0) : Numerals.decimal(text));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static Optional<Object> mapping(String text) {
        if (text.startsWith("{")) {
            return new Diagnostics()
                    .attempt(() -> Yaml.value(text, "an argument"))
                    .filter(Map.class::isInstance);
        }
        Map<String, String> pairs = new LinkedHashMap<>();
        Matcher pair =
                Pattern.compile("([^\\s,=]+)=(\"[^\"]*\"|'[^']*'|[^\\s,]*)").matcher(text);
        while (pair.find()) {
            pairs.put(pair.group(1), pair.group(2).replaceAll("^[\"']|[\"']$", ""));
        }
        return pairs.isEmpty() ? Optional.empty() : Optional.of(pairs);
    }
}
