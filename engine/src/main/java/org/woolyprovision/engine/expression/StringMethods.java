package org.woolyprovision.engine.expression;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The methods of strings. */
final class StringMethods {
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
        methods.add("startswith", "prefix", call -> hasAffix(call, "prefix", String::startsWith));
        methods.add("endswith", "suffix", call -> hasAffix(call, "suffix", String::endsWith));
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
        methods.add(
                "find",
                "sub",
                call -> position(call.inputString(), call.inputString().indexOf(call.string("sub"))));
        methods.add(
                "rfind",
                "sub",
                call -> position(call.inputString(), call.inputString().lastIndexOf(call.string("sub"))));
        methods.add(
                "join",
                "items",
                call -> call.items("items").stream()
                        .map(item -> Types.string(item, "what is joined"))
                        .collect(Collectors.joining(call.inputString())));
        methods.add("format", "* **", call -> BraceFormat.apply(call.inputString(), call.rest(), call.named()));
        methods.add("ljust", "width fill?", call -> call.inputString() + padding(call));
        methods.add("rjust", "width fill?", call -> padding(call) + call.inputString());
        methods.add(
                "center", "width fill?", call -> Strings.center(call.inputString(), call.whole("width"), fill(call)));
        methods.add("zfill", "width", StringMethods::fillWithZeros);
        methods.add("isdigit", "", call -> allAre(call, Character::isDigit));
        methods.add("isalpha", "", call -> allAre(call, Character::isLetter));
        methods.add("isalnum", "", call -> allAre(call, Character::isLetterOrDigit));
        methods.add("isspace", "", call -> allAre(call, Strings::isSpace));
        methods.add("islower", "", call -> isLower(call.inputString()));
        methods.add("isupper", "", call -> isUpper(call.inputString()));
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

    /** An index of Java's as Python counts it. */
    static long position(String text, int index) {
        return index < 0 ? -1 : text.codePointCount(0, index);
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
        return affixes.stream().anyMatch(affix -> test.test(call.inputString(), Types.string(affix, "a " + name)));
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
