package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.shell.ShellWords;

/** Filters on text and paths. */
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
        filters.add(
                "basename",
                "",
                call -> call.inputString().substring(call.inputString().lastIndexOf('/') + 1));
        filters.add("dirname", "", call -> directory(call.inputString()));
        filters.add("splitext", "", call -> splitExtension(call.inputString()));
        filters.add("path_join", "", call -> call.input() instanceof String path ? path : joinPaths(call.inputList()));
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

    private static String directory(String path) {
        String head = path.substring(0, path.lastIndexOf('/') + 1);
        String trimmed = Strings.strip(head, "/", false, true);
        return trimmed.isEmpty() ? head : trimmed;
    }

    private static Object splitExtension(String path) {
        int dot = path.lastIndexOf('.');
        int name = path.lastIndexOf('/') + 1;
        boolean hasExtension = dot > name && path.substring(name, dot).chars().anyMatch(character -> character != '.');
        return hasExtension
                ? Internal.Tuple.pair(path.substring(0, dot), path.substring(dot))
                : Internal.Tuple.pair(path, "");
    }

    private static String joinPaths(List<?> parts) {
        String path = "";
        for (Object item : parts) {
            String part = Types.string(item, "a part of a path");
            path = part.startsWith("/") ? part : path.isEmpty() || path.endsWith("/") ? path + part : path + "/" + part;
        }
        return path;
    }
}
