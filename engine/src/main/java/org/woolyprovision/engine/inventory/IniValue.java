package org.woolyprovision.engine.inventory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.text.Numerals;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;
import org.woolyprovision.engine.yaml.YamlNode.Scalar;
import org.woolyprovision.engine.yaml.YamlNode.Sequence;

/**
 * Types a value in an INI inventory. As in Ansible, what is a Python literal has that literal's type and all else is
 * text: {@code True} is a boolean and {@code true} is not.
 */
final class IniValue {
    private static final int MAX_DEPTH = 100;
    private static final String DIGITS = "\\d(?:_?\\d)*+";
    private static final String EXPONENT = "[eE][-+]?" + DIGITS;
    private static final Pattern FLOAT = Pattern.compile(
            "[-+]?(?:(?:D\\.(?:D)?|\\.D)(?:X)?|DX)".replace("D", DIGITS).replace("X", EXPONENT));
    private static final Pattern INTEGER = Pattern.compile(
            "([-+]?)(?:0[xX]((?:_?\\p{XDigit})++)|0[oO]((?:_?[0-7])++)|0[bB]((?:_?[01])++)|([1-9](?:_?\\d)*+|0(?:_?0)*+))");
    private static final int[] RADIX_OF_GROUP = {0, 0, 16, 8, 2, 10};
    private static final Pattern CONSTANT = Pattern.compile("True|False|None");
    private static final Pattern STRING =
            Pattern.compile("([rRuUbB]?)(?:'((?:[^'\\\\]++|\\\\.)*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\")");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|([\\\\'\"abfnrtv]))");

    private final String text;
    private final SourceRange place;
    private int position;
    private boolean literal = true;

    private IniValue(String text, SourceRange place) {
        this.text = text;
        this.place = place;
    }

    static YamlNode parse(String text, SourceRange place) {
        IniValue reader = new IniValue(text, place);
        YamlNode value = reader.tuple("", 0);
        return reader.literal && !text.isBlank() && !text.strip().startsWith("#")
                ? value
                : new Scalar(text, text, false, place);
    }

    /** Values up to {@code closer}; a single one with no comma after it stands for itself. */
    private YamlNode tuple(String closer, int depth) {
        List<YamlNode> items = new ArrayList<>();
        boolean comma = items(closer, () -> items.add(value(depth + 1)));
        return items.size() == 1 && !comma ? items.get(0) : new Sequence(items, place);
    }

    /** Reads items that commas separate, and tells whether one follows the last. */
    private boolean items(String closer, Runnable item) {
        boolean comma = true;
        while (literal && !(closer.isEmpty() ? atEnd() : take(closer))) {
            literal = comma;
            item.run();
            comma = take(",");
        }
        return comma;
    }

    private YamlNode value(int depth) {
        literal &= depth < MAX_DEPTH;
        if (take("(")) {
            return tuple(")", depth);
        }
        if (take("[")) {
            List<YamlNode> items = new ArrayList<>();
            items("]", () -> items.add(value(depth + 1)));
            return new Sequence(items, place);
        }
        if (take("{")) {
            Map<String, Entry> entries = new LinkedHashMap<>();
            items("}", () -> {
                if (value(depth + 1) instanceof Scalar key && take(":")) {
                    entries.put(key.text(), new Entry(key.text(), place, value(depth + 1)));
                } else {
                    literal = false;
                }
            });
            return new Mapping(entries, place);
        }
        return scalar();
    }

    private Scalar scalar() {
        Optional<Matcher> string = match(STRING);
        if (string.isPresent()) {
            StringBuilder joined = new StringBuilder();
            while (string.isPresent()) {
                String body = Objects.requireNonNullElse(
                        string.get().group(2), string.get().group(3));
                joined.append(string.get().group(1).equalsIgnoreCase("r") ? body : unescape(body));
                string = match(STRING);
            }
            return scalar(joined.toString());
        }
        return match(CONSTANT)
                .map(found -> scalar(
                        found.group().equals("None") ? null : found.group().equals("True")))
                .or(() -> match(FLOAT)
                        .map(found -> scalar(Double.valueOf(found.group().replace("_", "")))))
                .or(() -> match(INTEGER).map(this::integer))
                .orElseGet(this::notALiteral);
    }

    private Scalar scalar(@Nullable Object value) {
        return new Scalar(String.valueOf(value), value, false, place);
    }

    private Scalar notALiteral() {
        literal = false;
        return scalar(text);
    }

    private Scalar integer(Matcher found) {
        if (Numerals.isTooLong(found.group())) {
            return notALiteral();
        }
        int group = 2;
        while (found.group(group) == null) {
            group++;
        }
        BigInteger number = new BigInteger(found.group(1) + found.group(group).replace("_", ""), RADIX_OF_GROUP[group]);
        return number.bitLength() < Long.SIZE ? scalar(number.longValue()) : notALiteral();
    }

    private static String unescape(String body) {
        return ESCAPE.matcher(body).replaceAll(escape -> {
            int character;
            if (escape.group(4) != null) {
                character = "\\'\"\007\b\f\n\r\t\013".charAt("\\'\"abfnrtv".indexOf(escape.group(4)));
            } else if (escape.group(1) != null) {
                character = Integer.parseInt(escape.group(1), 8);
            } else {
                character = Integer.parseInt(escape.group().substring(2), 16);
            }
            return Matcher.quoteReplacement(Character.toString(character));
        });
    }

    private Optional<Matcher> match(Pattern pattern) {
        skipBlanks();
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher);
    }

    private boolean take(String token) {
        skipBlanks();
        boolean found = text.startsWith(token, position);
        position += found ? token.length() : 0;
        return found;
    }

    private boolean atEnd() {
        skipBlanks();
        return position == text.length() || text.charAt(position) == '#';
    }

    private void skipBlanks() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }
}
