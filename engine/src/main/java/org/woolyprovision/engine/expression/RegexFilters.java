package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Filters that take a regular expression. */
final class RegexFilters {
    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\(?:g<(\\w+)>|([1-9]\\d?))");

    private RegexFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "regex_replace",
                "pattern replacement? ignorecase? multiline? count? mandatory_count?",
                RegexFilters::replace);
        filters.add("regex_search", "regex * ignorecase? multiline?", RegexFilters::search);
        filters.add("regex_findall", "regex multiline? ignorecase?", RegexFilters::findAll);
        filters.add(
                "regex_escape",
                "re_type?",
                call -> call.text()
                        .replaceAll(
                                call.choice("re_type", "python", "posix_basic").equals("python")
                                        ? "[-()\\[\\]{}?*+|^$\\\\.&~#\\s]"
                                        : "[\\].\\[^$*\\\\]",
                                "\\\\$0"));
    }

    private static String replace(Call call) {
        PythonRegex regex = PythonRegex.of(call);
        String replacement = call.string("replacement", "");
        long most = call.whole("count", 0);
        Matcher match = regex.matcher(call.text());
        StringBuilder replaced = new StringBuilder();
        long done = 0;
        for (; (most == 0 || done < most) && match.find(); done++) {
            match.appendReplacement(replaced, Matcher.quoteReplacement(regex.expand(replacement, match)));
            Limits.characters(replaced.length());
        }
        long wanted = call.whole("mandatory_count", 0);
        if (wanted != 0 && wanted != done) {
            throw call.error(
                    "had to match " + wanted + " times, and matched " + done, "check the pattern and the text");
        }
        return match.appendTail(replaced).toString();
    }

    private static @Nullable Object search(Call call) {
        PythonRegex regex = PythonRegex.of(call);
        Matcher match = regex.matcher(call.text());
        boolean found = match.find();
        List<Object> groups = new ArrayList<>();
        for (Object argument : call.rest()) {
            Matcher reference = GROUP_REFERENCE.matcher(Values.text(argument));
            if (!reference.matches()) {
                throw call.error(
                        "takes only groups after the pattern",
                        "write '\\1' or '\\g<name>'; in a condition or a .j2 file, double the backslash");
            }
            groups.add(found ? regex.group(match, reference.group(reference.group(1) != null ? 1 : 2)) : null);
        }
        return !found ? null : groups.isEmpty() ? match.group() : groups;
    }

    private static List<Object> findAll(Call call) {
        Matcher match = PythonRegex.of(call).matcher(call.text());
        List<Object> found = new ArrayList<>();
        while (match.find()) {
            List<Object> groups = new Internal.Tuple(List.of());
            for (int group = 1; group <= match.groupCount(); group++) {
                groups.add(Objects.requireNonNullElse(match.group(group), ""));
            }
            found.add(groups.isEmpty() ? match.group() : groups.size() == 1 ? groups.get(0) : groups);
        }
        return found;
    }
}
