package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** The filters and tests for URLs, HTML and XML. */
final class WebFilters {
    private static final Pattern URL =
            Pattern.compile("(?s)(?:([A-Za-z][-+.A-Za-z0-9]*):)?(?://([^/?#]*))?([^?#]*)(?:\\?([^#]*))?(?:#(.*))?");
    private static final Pattern AUTHORITY =
            Pattern.compile("(?s)(?:([^:]*)(?::(.*))?@)?(?:\\[([^]@]*)]|([^:@]*))(?::([^@]*))?");
    private static final Pattern ENTITY = Pattern.compile("&(?:#(\\d{1,6})|#[xX](\\p{XDigit}{1,5})|([A-Za-z]\\w*));");
    private static final Map<String, String> ENTITIES =
            Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", "\u00a0");
    private static final int LAST_PORT = 65535;

    private WebFilters() {}

    static void addFilters(Library filters) {
        filters.add("escape e forceescape", "", call -> escape(call.text()));
        filters.add("safe", "", Call::text);
        filters.add("striptags", "", WebFilters::stripTags);
        filters.add("xmlattr", "autospace?", WebFilters::attributes);
        filters.add("urlencode", "", WebFilters::encode);
        filters.add(
                "urldecode",
                "",
                call -> Pattern.compile("(?:%\\p{XDigit}{2})++")
                        .matcher(call.inputString().replace('+', ' '))
                        .replaceAll(run -> Matcher.quoteReplacement(
                                new String(HexFormat.of().withPrefix("%").parseHex(run.group()), UTF_8))));
        filters.add("urlsplit", "query?", call -> {
            Map<String, Object> parts = split(call.inputString());
            return call.flag("query")
                    ? parts.get(call.choice("query", parts.keySet().toArray(String[]::new)))
                    : parts;
        });
    }

    static void addTests(Library tests) {
        tests.add("uri", "schemes?", WebFilters::isUri);
        tests.add(
                "url",
                "schemes?",
                call -> isUri(call)
                        && (!part(call.text(), 2).isEmpty()
                                || scheme(call.text()).equals("file")));
        tests.add(
                "urn",
                "",
                call -> call.input() instanceof String text && scheme(text).equals("urn"));
    }

    private static boolean isUri(Call call) {
        return call.input() instanceof String text
                && (!call.flag("schemes") || Comparison.contains(call.get("schemes"), scheme(text)));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("'", "&#39;")
                .replace("\"", "&#34;");
    }

    private static String stripTags(Call call) {
        String text = call.text().replaceAll("(?s)<!--.*?-->", "").replaceAll("<[^>]*>", "");
        return ENTITY.matcher(String.join(" ", Strings.split(text, null, -1))).replaceAll(entity -> {
            String character = entity.group(3) != null
                    ? ENTITIES.get(entity.group(3))
                    : Character.toString(
                            entity.group(1) != null
                                    ? Integer.parseInt(entity.group(1))
                                    : Integer.parseInt(entity.group(2), 16));
            if (character == null) {
                throw call.error("does not know the entity " + entity.group(), "replace it first, with \"| replace\"");
            }
            return Matcher.quoteReplacement(character);
        });
    }

    private static String attributes(Call call) {
        List<String> attributes = new ArrayList<>();
        call.inputMap().forEach((name, value) -> {
            if (name.matches("(?s).*[\\s/>=].*")) {
                throw call.error("got a key that cannot name an attribute", "leave out blanks, \"/\", \">\" and \"=\"");
            } else if (value != null && !(value instanceof Undefined)) {
                attributes.add(escape(name) + "=\"" + escape(Values.text(value)) + "\"");
            }
        });
        return (!attributes.isEmpty() && Types.isTruthy(call.get("autospace", true)) ? " " : "")
                + String.join(" ", attributes);
    }

    private static String encode(Call call) {
        if (!(call.input() instanceof Map || call.input() instanceof List)) {
            return quote(call.input()).replace("%2F", "/");
        }
        List<String> fields = new ArrayList<>();
        for (Object item : call.input() instanceof Map ? MappingFilters.pairs(call.inputMap()) : call.inputList()) {
            if (!(item instanceof List<?> pair) || pair.size() != 2) {
                throw Types.mismatch("each item of " + call.inputTitle(), "a pair", item);
            }
            fields.add(quote(pair.get(0)) + "=" + quote(pair.get(1)));
        }
        return String.join("&", fields).replace("%20", "+");
    }

    private static String quote(@Nullable Object value) {
        StringBuilder quoted = new StringBuilder();
        for (byte octet : Bytes.of(value)) {
            boolean safe = octet > 0 && (Character.isLetterOrDigit(octet) || "_.-~".indexOf(octet) >= 0);
            quoted.append(
                    safe
                            ? Character.toString(octet)
                            : "%" + HexFormat.of().withUpperCase().toHexDigits(octet));
        }
        return quoted.toString();
    }

    private static String part(String url, int group) {
        Matcher parts = URL.matcher(url.stripLeading().replaceAll("[\\t\\r\\n]", ""));
        return parts.matches() ? Objects.requireNonNullElse(parts.group(group), "") : "";
    }

    private static String scheme(String url) {
        return part(url, 1).toLowerCase(Locale.ROOT);
    }

    private static Map<String, Object> split(String url) {
        Matcher authority = AUTHORITY.matcher(part(url, 2));
        String port = authority.matches() ? Objects.requireNonNullElse(authority.group(5), "") : "none";
        if (!port.matches("\\d{0,5}") || Integer.parseInt("0" + port) > LAST_PORT) {
            throw new InputException(
                    "this URL has a bad port", "give a number up to 65535, and put an IPv6 address in brackets");
        }
        String host = authority.group(authority.group(3) != null ? 3 : 4);
        Map<String, Object> parts = new LinkedHashMap<>();
        parts.put("fragment", part(url, 5));
        parts.put("hostname", host.isEmpty() ? null : host.toLowerCase(Locale.ROOT));
        parts.put("netloc", part(url, 2));
        parts.put("password", authority.group(2));
        parts.put("path", part(url, 3));
        parts.put("port", port.isEmpty() ? null : Long.valueOf(port));
        parts.put("query", part(url, 4));
        parts.put("scheme", scheme(url));
        parts.put("username", authority.group(1));
        return parts;
    }
}
