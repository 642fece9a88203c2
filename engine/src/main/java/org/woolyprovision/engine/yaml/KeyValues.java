package org.woolyprovision.engine.yaml;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;
import org.woolyprovision.engine.yaml.YamlNode.Scalar;

/**
 * Text in Ansible's {@code key=value} form, taken apart. Spaces inside quotes or Jinja markup do not end a word.
 *
 * @param pairs every value is a string
 * @param rest the words that are no pair, with the spacing that they had
 */
public record KeyValues(Mapping pairs, Optional<Scalar> rest) {
    private static final Pattern SEPARATOR = Pattern.compile("(?<=[^\\\\])=");
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}|u\\p{XDigit}{4}|x\\p{XDigit}{2}|[\\\\'\"abfnrtv])");
    private static final List<String> OPENERS = List.of("{{", "{%", "{#");
    private static final List<String> CLOSERS = List.of("}}", "%}", "#}");

    /** Takes out the pairs whose key is wanted; the others stay in the rest. */
    public static KeyValues parse(Scalar scalar, Predicate<String> wanted) {
        if (scalar.isEncrypted()) {
            return parse(scalar.part(Encrypted.text(scalar.text(), scalar.range()), scalar.range()), wanted);
        }
        String text = scalar.text();
        Map<String, Entry> pairs = new LinkedHashMap<>();
        StringBuilder rest = new StringBuilder();
        boolean continued = false;
        int start = 0;
        while (start < text.length()) {
            char first = text.charAt(start);
            if (first == ' ' || first == '\n') {
                rest.append(continued ? ' ' : first);
                continued &= first == ' ';
                start++;
                continue;
            }
            String word = text.substring(start, endOfWord(scalar, start));
            Matcher separator = SEPARATOR.matcher(word);
            boolean pair = separator.find();
            if (word.equals("\\")) {
                continued = true;
                dropSpace(rest);
            } else if (pair && wanted.test(word.substring(0, separator.start()))) {
                add(scalar, start, word.substring(0, separator.start()), word.substring(separator.end()), pairs);
                dropSpace(rest);
            } else {
                rest.append(!pair && word.contains("=") ? unescape(word).replace("\\=", "=") : word);
            }
            start += word.length();
        }
        String words = rest.toString().stripLeading();
        return new KeyValues(
                new Mapping(Collections.unmodifiableMap(pairs), scalar.range()),
                words.isEmpty() ? Optional.empty() : Optional.of(scalar.part(words, scalar.range())));
    }

    private static void dropSpace(StringBuilder text) {
        if (!text.isEmpty() && text.charAt(text.length() - 1) == ' ') {
            text.setLength(text.length() - 1);
        }
    }

    private static void add(Scalar scalar, int start, String key, String written, Map<String, Entry> pairs) {
        String value = unescape(written).strip();
        boolean quoted = value.length() > 1
                && "\"'".indexOf(value.charAt(0)) >= 0
                && value.endsWith(value.substring(0, 1))
                && value.charAt(value.length() - 2) != '\\';
        Scalar node = scalar.part(
                quoted ? value.substring(1, value.length() - 1) : value,
                within(scalar, start + key.length() + 1, written.length()));
        pairs.put(key.strip(), new Entry(key.strip(), within(scalar, start, key.length()), node));
    }

    /** The place of a part of the text, where the text stands in its line as it is. */
    private static SourceRange within(Scalar scalar, int offset, int length) {
        SourceRange whole = scalar.range();
        int start = whole.text().indexOf(scalar.text(), whole.column() - 1);
        return start < 0
                ? whole
                : new SourceRange(whole.file(), whole.line(), start + offset + 1, Math.max(1, length), whole.text());
    }

    private static int endOfWord(Scalar scalar, int start) {
        String text = scalar.text();
        char quote = 0;
        int[] open = new int[OPENERS.size()];
        for (int index = start; index < text.length(); index++) {
            char character = text.charAt(index);
            if ((character == ' ' || character == '\n')
                    && quote == 0
                    && Arrays.stream(open).sum() == 0) {
                return index;
            }
            if ((character == '"' || character == '\'') && (index == start || text.charAt(index - 1) != '\\')) {
                if (quote == 0) {
                    quote = character;
                } else if (quote == character) {
                    quote = 0;
                }
            }
            String two = text.substring(index, Math.min(text.length(), index + 2));
            if (OPENERS.contains(two)) {
                open[OPENERS.indexOf(two)]++;
                index++;
            } else if (CLOSERS.contains(two) && open[CLOSERS.indexOf(two)] > 0) {
                open[CLOSERS.indexOf(two)]--;
                index++;
            }
        }
        if (quote != 0 || Arrays.stream(open).sum() > 0) {
            throw scalar.error(
                    (quote != 0 ? "a quote" : "a \"{{\", \"{%\" or \"{#\"") + " in this text is not closed",
                    "close it, or write a mapping in place of key=value text");
        }
        return text.length();
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            String code = escape.group(1);
            int character = code.length() > 1
                    ? Integer.parseInt(code.substring(1), 16)
                    : "\\'\"\007\b\f\n\r\t\013".charAt("\\'\"abfnrtv".indexOf(code));
            return Matcher.quoteReplacement(Character.toString(character));
        });
    }
}
