package org.woolyprovision.engine.expression;

import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The methods of strings. */
final class StringMethods {
    private static final Pattern CASED = Pattern.compile("[\\p{Lu}\\p{Ll}\\p{Lt}]+");

    private StringMethods() {}

    static void addTo(Library methods) {
        methods.add("lower", "", call -> call.inputString().toLowerCase(Locale.ROOT));
        methods.add("upper", "", call -> call.inputString().toUpperCase(Locale.ROOT));
        methods.add("capitalize", "", call -> Strings.capitalize(call.inputString()));
        methods.add("strip", "chars?", call -> Strings.strip(call.inputString(), call.get("chars"), true, true));
        methods.add("lstrip", "chars?", call -> Strings.strip(call.inputString(), call.get("chars"), true, false));
        methods.add("rstrip", "chars?", call -> Strings.strip(call.inputString(), call.get("chars"), false, true));
        methods.add("split", "sep? maxsplit?", StringMethods::split);
        methods.add("rsplit", "sep? maxsplit?", StringMethods::splitFromEnd);
        methods.add(
                "splitlines",
                "keepends?",
                call -> new Internal.OwnList(Strings.lines(call.inputString(), call.flag("keepends"))));
        methods.add("partition", "sep", call -> partition(call, true));
        methods.add("rpartition", "sep", call -> partition(call, false));
        methods.add("startswith", "prefix start? end?", call -> hasAffix(call, "prefix", String::startsWith));
        methods.add("endswith", "suffix start? end?", call -> hasAffix(call, "suffix", String::endsWith));
        methods.add(
                "removeprefix",
                "prefix",
                call -> call.inputString().replaceFirst("\\A" + Pattern.quote(call.string("prefix")), ""));
        methods.add(
                "removesuffix",
                "suffix",
                call -> call.inputString().replaceFirst(Pattern.quote(call.string("suffix")) + "\\z", ""));
        methods.add(
                "replace",
                "old new count?",
                call -> Strings.replace(
                        call.inputString(), call.string("old"), call.string("new"), call.whole("count", -1)));
        methods.add("find", "sub start? end?", call -> find(call, "sub", true));
        methods.add("rfind", "sub start? end?", call -> find(call, "sub", false));
        methods.add("rindex", "sub start? end?", call -> {
            long index = find(call, "sub", false);
            if (index < 0) {
                throw call.error("did not find the value", "check with \"in\" first");
            }
            return index;
        });
        methods.add(
                "join",
                "items",
                call -> Limits.join(
                        call.items("items").stream().map(item -> Types.string(item, "what is joined")),
                        call.inputString()));
        methods.add("format", "* **", call -> BraceFormat.apply(call.inputString(), call.rest(), call.named()));
        methods.add("ljust", "width fill?", call -> call.inputString() + padding(call));
        methods.add("rjust", "width fill?", call -> padding(call) + call.inputString());
        methods.add(
                "center", "width fill?", call -> Strings.center(call.inputString(), call.whole("width"), fill(call)));
        methods.add("zfill", "width", StringMethods::fillWithZeros);
        methods.add(
                "format_map",
                "mapping",
                call -> BraceFormat.apply(
                        call.inputString(), List.of(), Types.map(call.get("mapping"), "what fills the format")));
        methods.add("expandtabs", "tabsize?", StringMethods::expandTabs);
        addLetters(methods);
        addBytes(methods);
    }

    private static void addLetters(Library methods) {
        methods.add("title", "", call -> title(call.inputString()));
        methods.add(
                "casefold",
                "",
                call -> call.inputString().toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
        methods.add(
                "swapcase",
                "",
                call -> call.inputString()
                        .codePoints()
                        .mapToObj(Character::toString)
                        .map(letter ->
                                isUpper(letter) ? letter.toLowerCase(Locale.ROOT) : letter.toUpperCase(Locale.ROOT))
                        .collect(Collectors.joining()));
        methods.add(
                "istitle",
                "",
                call -> CASED.matcher(call.inputString()).find()
                        && title(call.inputString()).equals(call.inputString()));
        methods.add("isdigit isdecimal", "", call -> allAre(call, Character::isDigit));
        methods.add("isnumeric", "", call -> call.inputString().matches("\\p{N}+"));
        methods.add("isidentifier", "", call -> call.inputString().matches("[\\p{L}_][\\p{L}\\p{Nd}_]*"));
        methods.add("isascii", "", call -> call.inputString().matches("\\p{ASCII}*"));
        methods.add("isalpha", "", call -> allAre(call, Character::isLetter));
        methods.add("isalnum", "", call -> allAre(call, Character::isLetterOrDigit));
        methods.add("isspace", "", call -> allAre(call, Strings::isSpace));
        methods.add("islower", "", call -> isLower(call.inputString()));
        methods.add("isupper", "", call -> isUpper(call.inputString()));
    }

    private static void addBytes(Library methods) {
        methods.add(
                "encode",
                "encoding?",
                call -> Bytes.holding(Bytes.encode(call.inputString(), call.string("encoding", "utf-8"))));
        methods.add("decode", "encoding?", call -> Bytes.decode(bytes(call), call.string("encoding", "utf-8")));
        methods.add("hex", "", call -> HexFormat.of().formatHex(bytes(call)));
    }

    private static byte[] bytes(Call call) {
        if (!(call.input() instanceof Bytes)) {
            throw call.error("belongs to bytes, not to " + Types.describe(call.input()), "only .encode() gives bytes");
        }
        return Bytes.of(call.input());
    }

    private static String title(String text) {
        return CASED.matcher(text).replaceAll(word -> Strings.capitalize(word.group()));
    }

    private static String expandTabs(Call call) {
        long size = call.whole("tabsize", 8);
        StringBuilder expanded = new StringBuilder();
        long column = 0;
        for (int character : call.inputString().codePoints().toArray()) {
            String piece = character != '\t'
                    ? Character.toString(character)
                    : size < 1 ? "" : Strings.padding("", size - column % size, " ");
            Limits.characters(expanded.append(piece).length());
            column = character == '\n' || character == '\r' ? 0 : column + Strings.length(piece);
        }
        return expanded.toString();
    }

    private static String window(Call call) {
        return Types.string(ContainerMethods.window(call), call.inputTitle());
    }

    static List<Object> split(Call call) {
        String separator = call.get("sep") == null ? null : separator(call);
        return new Internal.OwnList(Strings.split(call.inputString(), separator, call.whole("maxsplit", -1)));
    }

    static boolean isLower(String text) {
        return text.codePoints().anyMatch(Character::isLowerCase)
                && text.codePoints().noneMatch(Character::isUpperCase);
    }

    static boolean isUpper(String text) {
        return text.codePoints().anyMatch(Character::isUpperCase)
                && text.codePoints().noneMatch(Character::isLowerCase);
    }

    /** Where the argument {@code name} first or last stands in the input, as Python counts; -1 for nowhere. */
    static long find(Call call, String name, boolean first) {
        String text = window(call);
        int index = first ? text.indexOf(call.string(name)) : text.lastIndexOf(call.string(name));
        return index < 0 ? -1 : (long) ContainerMethods.skipped(call) + text.codePointCount(0, index);
    }

    private static List<Object> splitFromEnd(Call call) {
        String separator = call.get("sep") == null ? null : Strings.reverse(separator(call));
        List<String> parts = Strings.split(Strings.reverse(call.inputString()), separator, call.whole("maxsplit", -1));
        parts.replaceAll(Strings::reverse);
        Collections.reverse(parts);
        return new Internal.OwnList(parts);
    }

    private static List<Object> partition(Call call, boolean atFirst) {
        String text = call.inputString();
        String separator = separator(call);
        int index = atFirst ? text.indexOf(separator) : text.lastIndexOf(separator);
        if (index < 0) {
            return new Internal.Tuple(atFirst ? List.of(text, "", "") : List.of("", "", text));
        }
        return new Internal.Tuple(
                List.of(text.substring(0, index), separator, text.substring(index + separator.length())));
    }

    private static String separator(Call call) {
        if (call.string("sep").isEmpty()) {
            throw call.error("got an empty separator", "use \"| list\" to get the characters");
        }
        return call.string("sep");
    }

    private static boolean hasAffix(Call call, String name, BiPredicate<String, String> test) {
        List<?> affixes = call.get(name) instanceof Internal.Tuple several ? several : List.of(call.string(name));
        return affixes.stream().anyMatch(affix -> test.test(window(call), Types.string(affix, "a " + name)));
    }

    private static String padding(Call call) {
        return Strings.padding(call.inputString(), call.whole("width"), fill(call));
    }

    private static String fill(Call call) {
        String fill = call.string("fill", " ");
        if (Strings.length(fill) != 1) {
            throw call.error("fills with exactly one character", "give one, or leave it out for blanks");
        }
        return fill;
    }

    private static String fillWithZeros(Call call) {
        String text = call.inputString();
        int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        return text.substring(0, sign) + Strings.padding(text, call.whole("width"), "0") + text.substring(sign);
    }

    private static boolean allAre(Call call, IntPredicate test) {
        return !call.inputString().isEmpty() && call.inputString().codePoints().allMatch(test);
    }
}
