package org.woolyprovision.engine.expression;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Filters that work on the text of a path, as Python's {@code os.path} does. */
final class PathFilters {
    private static final Pattern DRIVE =
            Pattern.compile("(?s)^(?:[\\\\/]{2}[^\\\\/]*(?:[\\\\/][^\\\\/]*)?|[^\\\\/]:)?");

    private PathFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "basename",
                "",
                call -> call.inputString().substring(call.inputString().lastIndexOf('/') + 1));
        filters.add("dirname", "", call -> directory(call.inputString(), "/"));
        filters.add("splitext", "", call -> splitExtension(call.inputString()));
        filters.add("path_join", "", call -> call.input() instanceof String path ? path : join(call.inputList()));
        filters.add("normpath", "", call -> normal(call.inputString()));
        filters.add("relpath", "start?", call -> relative(call.inputString(), call.string("start", ".")));
        filters.add("commonpath", "", PathFilters::common);
        filters.add("win_splitdrive", "", call -> Internal.Tuple.pair(drive(call), afterDrive(call)));
        filters.add("win_dirname", "", call -> drive(call) + directory(afterDrive(call), "/\\"));
        filters.add("win_basename", "", call -> afterDrive(call).replaceFirst("(?s).*[\\\\/]", ""));
    }

    private static String drive(Call call) {
        return call.inputString()
                .substring(0, call.inputString().length() - afterDrive(call).length());
    }

    private static String afterDrive(Call call) {
        return DRIVE.matcher(call.inputString()).replaceFirst("");
    }

    private static String directory(String path, String separators) {
        String head = path.substring(
                0, separators.chars().map(path::lastIndexOf).max().orElseThrow() + 1);
        String trimmed = Strings.strip(head, separators, false, true);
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

    static String join(List<?> parts) {
        String path = "";
        for (Object item : parts) {
            String part = Types.string(item, "a part of a path");
            path = part.startsWith("/") ? part : path.isEmpty() || path.endsWith("/") ? path + part : path + "/" + part;
        }
        return path;
    }

    static String absolute(String path) {
        return join(List.of(Path.of("").toAbsolutePath().toString(), path));
    }

    static List<String> names(String path) {
        return Stream.of(path.split("/"))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
    }

    private static String normal(String path) {
        String root = path.matches("(?s)//(?!/).*") ? "//" : path.startsWith("/") ? "/" : "";
        Deque<String> kept = new ArrayDeque<>();
        for (String name : names(path)) {
            if (name.equals("..")
                    && (kept.isEmpty() ? !root.isEmpty() : !kept.getLast().equals(".."))) {
                kept.pollLast();
            } else {
                kept.add(name);
            }
        }
        return root.isEmpty() && kept.isEmpty() ? "." : root + String.join("/", kept);
    }

    private static String relative(String path, String start) {
        List<String> to = names(normal(absolute(path)));
        List<String> from = names(normal(absolute(start)));
        int shared = shared(from, to);
        return normal("../".repeat(from.size() - shared) + String.join("/", to.subList(shared, to.size())));
    }

    private static String common(Call call) {
        List<String> paths = call.inputList().stream()
                .map(path -> Types.string(path, "a path"))
                .toList();
        if (paths.stream().map(path -> path.startsWith("/")).distinct().count() != 1) {
            throw call.error("needs paths that are all absolute or all relative", "check the list");
        }
        List<String> common = names(paths.get(0));
        for (String path : paths) {
            common = common.subList(0, shared(common, names(path)));
        }
        return (paths.get(0).startsWith("/") ? "/" : "") + String.join("/", common);
    }

    private static int shared(List<String> first, List<String> second) {
        int differs = Arrays.mismatch(first.toArray(), second.toArray());
        return differs < 0 ? first.size() : differs;
    }
}
