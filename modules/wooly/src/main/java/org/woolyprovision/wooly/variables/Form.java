package org.woolyprovision.wooly.variables;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Values;

/**
 * What a variable's value must look like. A number or a flag may come as text, as from {@code -e} or an INI file.
 *
 * @param limits of a number, or the choices
 */
record Form(String kind, List<String> limits) {

    private static final String WORD = "[^\\s,\"'\\\\#]+";
    private static final String URL = "[a-z]+://" + WORD;
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final String NETWORK = "(" + OCTET + "\\.){3}" + OCTET + "(/(3[0-2]|[12]?\\d))?"
            + "|(?=.*:.*:)(?!.*::.*::)[\\p{XDigit}:]{2,39}(/(12[0-8]|1[01]\\d|[1-9]?\\d))?";
    private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    /** What to give in place of a value that does not fit. */
    Optional<String> remedy(Object value) {
        return switch (kind) {
            case "flag" -> one(value, "(?i)true|false|yes|no|on|off|1|0", "give true or false");
            case "number" -> number(value);
            case "share" ->
                one(value, "[1-9]\\d{0,8}|([1-9]\\d?|100)%", "give a number of nodes, or a share such as 25%");
            case "choice" -> one(value, String.join("|", limits), "choose from " + String.join(", ", limits));
            case "text", "secret" -> one(value, ".*", "give one line of text");
            // These go into a unit file, a mount option and LD_PRELOAD, none of which can quote.
            case "path" -> one(value, "(/[\\w.+@-]+)+/?", "give an absolute path of letters, digits and . _ + @ -");
            case "name" -> one(value, "[a-zA-Z0-9][\\w.-]*", "use letters, digits and . _ -");
            // Slurm would read a type that starts with a digit as the count.
            case "type" ->
                one(value, "[a-zA-Z][\\w.-]*", "start with a letter, and go on with letters, digits and . _ -");
            case "partition" ->
                one(
                        value,
                        "(?i)|(?!default$)\\w[\\w.-]*",
                        "use letters, digits and . _ -, and another name than DEFAULT");
            case "address" -> one(value, "[\\w.:-]+", "give a host's name or address");
            case "uuid" -> one(value, UUID, "give a UUID, as uuidgen prints it");
            case "url" -> one(value, "https?://" + WORD, "give an address such as http://HOST:PORT");
            case "urls" -> each(value, URL, "list addresses such as nats://HOST:4222");
            case "words" -> each(value, WORD, "give a list of names, without blanks or quotes");
            case "networks" ->
                each(value, NETWORK, "list addresses or networks, such as 10.0.0.0/24; names will not do");
            case "gpus" ->
                items(value).isEmpty()
                        ? Optional.of("name at least one GPU, or unset it for all")
                        : each(value, "\\d{1,4}|GPU-" + UUID, "list indices or UUIDs, as \"nvidia-smi -L\" shows them");
            case "mapping" -> pairs(value, ".+", ".+", "give a mapping of names to values");
            case "keys" ->
                // YAML would turn the vendor's OFF into false.
                value instanceof Map<?, ?> keys && keys.values().stream().anyMatch(Boolean.class::isInstance)
                        ? Optional.of("put values such as OFF, yes and true in quotes")
                        : pairs(
                                value,
                                "[A-Za-z]\\w*",
                                ".*",
                                "give a mapping of the vendor's keys to values of one line");
            case "checksums" ->
                pairs(value, ".+", "\\p{XDigit}{64}", "map each library's name to what sha256sum prints");
            default -> throw new IllegalStateException("no form is called " + kind);
        };
    }

    /** An address may hold a password. */
    boolean mayBeShown() {
        return !Set.of("secret", "url", "urls", "keys").contains(kind);
    }

    /** A list may also be written as one text with commas. */
    static List<String> items(@Nullable Object value) {
        Stream<?> items = value instanceof List<?> list
                ? list.stream()
                : Stream.ofNullable(value)
                        .flatMap(text -> Stream.of(Values.text(text).split(",", -1)));
        return items.map(item -> Values.text(item).strip()).toList();
    }

    private Optional<String> number(Object value) {
        long least = Long.parseLong(limits.get(0));
        Optional<Long> most = limits.stream().skip(1).findFirst().map(Long::valueOf);
        String text = Values.text(value);
        return text.matches("\\d{1,9}")
                        && Long.parseLong(text) >= least
                        && Long.parseLong(text) <= most.orElse(Long.MAX_VALUE)
                ? Optional.empty()
                : Optional.of("give a whole number "
                        + most.map(limit -> "between " + least + " and " + limit)
                                .orElse("from " + least) + ", without a unit");
    }

    private static Optional<String> one(Object value, String pattern, String remedy) {
        return fits(value, pattern) ? Optional.empty() : Optional.of(remedy);
    }

    private static Optional<String> each(Object value, String pattern, String remedy) {
        return items(value).stream().allMatch(item -> item.matches(pattern)) ? Optional.empty() : Optional.of(remedy);
    }

    private static Optional<String> pairs(Object value, String keys, String values, String remedy) {
        return value instanceof Map<?, ?> map
                        && map.entrySet().stream()
                                .allMatch(pair -> fits(pair.getKey(), keys) && fits(pair.getValue(), values))
                ? Optional.empty()
                : Optional.of(remedy);
    }

    private static boolean fits(@Nullable Object value, String pattern) {
        return value != null
                && !(value instanceof Map || value instanceof List)
                && Values.text(value).matches(pattern);
    }
}
