package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.shell.ShellWords;

/** Filters on text. */
final class TextFilters {
    private static final Pattern WORD = Pattern.compile("(?U)[^-\\s({\\[<]+");

    private TextFilters() {}

    static void addTo(Library filters) {
        filters.add("lower", "", call -> call.text().toLowerCase(Locale.ROOT));
        filters.add("upper", "", call -> call.text().toUpperCase(Locale.ROOT));
        filters.add("capitalize", "", call -> Strings.capitalize(call.text()));
        filters.add(
                "title",
                "",
                call -> WORD.matcher(call.text())
                        .replaceAll(word -> Matcher.quoteReplacement(Strings.capitalize(word.group()))));
        filters.add("trim", "chars?", call -> Strings.strip(call.text(), call.get("chars"), true, true));
        filters.add("center", "width?", call -> Strings.center(call.text(), call.whole("width", 80), " "));
        filters.add(
                "replace",
                "old new count?",
                call -> Strings.replace(
                        call.text(),
                        Values.text(call.get("old")),
                        Values.text(call.get("new")),
                        call.whole("count", -1)));
        filters.add("split", "sep? maxsplit?", StringMethods::split);
        filters.add("indent", "width? first? blank?", TextFilters::indent);
        filters.add("format", "* **", TextFilters::format);
        filters.add("quote", "", call -> ShellWords.quote(call.input() == null ? "" : call.text()));
    }

    private static String indent(Call call) {
        String margin = call.get("width") instanceof String text
                ? text
                : " ".repeat(Limits.characters((double) call.whole("width", 4)));
        List<String> lines = Strings.lines(call.inputString() + "\n", false);
        StringBuilder indented = new StringBuilder(call.flag("first") ? margin : "").append(lines.get(0));
        for (String line : lines.subList(1, lines.size())) {
            indented.append('\n')
                    .append(line.isEmpty() && !call.flag("blank") ? "" : margin)
                    .append(line);
        }
        return indented.toString();
    }

    private static String format(Call call) {
        if (!call.named().isEmpty() && !call.rest().isEmpty()) {
            throw call.error("got arguments both with and without names", "name all of them or none");
        }
        return PercentFormat.apply(
                call.text(), call.named().isEmpty() ? new Internal.Tuple(call.rest()) : call.named());
    }
}
