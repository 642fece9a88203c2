package org.woolyprovision.engine.expression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Filters that lay text out: in a comment, or within a width. */
final class LayoutFilters {
    private static final String BLANKS = "[ \\t\\n\\x0b\\f\\r]";
    private static final Pattern WORD = Pattern.compile("_+|(?:(?!_).)+".replace("_", BLANKS));
    // Python also breaks after a hyphen between letters, and around a dash of several hyphens.
    private static final Pattern SYLLABLE = Pattern.compile(
            "(?U)_+|(?<=P)-{2,}(?=\\w)|(?:(?!_).)+?(?:-(?:(?<=L{2}-)|(?<=L-L-))(?=L-?L)|(?=_|\\z)|(?<=P)(?=-{2,}\\w))"
                    .replace("_", BLANKS)
                    .replace("P", "[\\w!\"'\\&.,?]")
                    .replace("L", "[^\\d\\W]"));

    private record Style(String beginning, String decoration, String end) {}

    private LayoutFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "comment",
                "style? / decoration? beginning? end? prefix? postfix? prefix_count? postfix_count? newline?",
                LayoutFilters::comment);
        filters.add("truncate", "length? killwords? end? leeway?", LayoutFilters::truncate);
        filters.add(
                "wordcount",
                "",
                call -> Pattern.compile("(?U)\\w+")
                        .matcher(call.text())
                        .results()
                        .count());
        filters.add("wordwrap", "width? break_long_words? wrapstring? break_on_hyphens?", call -> {
            String newline = call.get("wrapstring") == null ? "\n" : call.string("wrapstring");
            return Strings.lines(call.inputString(), false).stream()
                    .map(line -> String.join(newline, wrap(call, line)))
                    .collect(Collectors.joining(newline));
        });
    }

    private static String comment(Call call) {
        Style style = switch (call.choice("style", "plain", "erlang", "c", "cblock", "xml")) {
            case "erlang" -> new Style("", "% ", "");
            case "c" -> new Style("", "// ", "");
            case "cblock" -> new Style("/*", " * ", " */");
            case "xml" -> new Style("<!--", " - ", "-->");
            default -> new Style("", "# ", "");
        };
        String newline = call.string("newline", "\n");
        String decoration = call.string("decoration", style.decoration());
        String bare = decoration.stripTrailing();
        String beginning = call.string("beginning", style.beginning());
        String end = call.string("end", style.end());
        String prefix = call.string("prefix", bare);
        String above = prefix.isEmpty() || prefix.equals(newline) ? prefix : prefix + newline;
        String body = decoration + call.inputString().replace(newline, newline + decoration);
        return (beginning.isEmpty() ? "" : beginning + newline)
                + Arithmetic.apply(above, "*", call.whole("prefix_count", 1))
                + body.replace(decoration + newline, bare + newline)
                + Arithmetic.apply(newline + call.string("postfix", bare), "*", call.whole("postfix_count", 1))
                + (end.isEmpty() ? "" : newline + end);
    }

    private static String truncate(Call call) {
        String text = call.inputString();
        String end = call.string("end", "...");
        long length = call.whole("length", 255);
        long leeway = call.get("leeway") == null ? 5 : call.whole("leeway");
        if (length < Strings.length(end) || leeway < 0) {
            throw call.error("has no room for its ending", "give a greater length, and no negative leeway");
        } else if (Strings.length(text) - leeway <= length) {
            return text;
        }
        String kept = text.substring(0, text.offsetByCodePoints(0, (int) length - Strings.length(end)));
        return (call.flag("killwords") || !kept.contains(" ") ? kept : kept.substring(0, kept.lastIndexOf(' '))) + end;
    }

    private static List<String> wrap(Call call, String paragraph) {
        long width = call.whole("width", 79);
        if (width < 1) {
            throw call.error("needs a width of 1 or more", "check the width");
        }
        boolean atHyphens = Types.isTruthy(call.get("break_on_hyphens", true));
        Deque<String> pieces = (atHyphens ? SYLLABLE : WORD)
                .matcher(paragraph)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<String> lines = new ArrayList<>();
        while (!pieces.isEmpty()) {
            if (!lines.isEmpty() && pieces.getFirst().isBlank()) {
                pieces.pop();
            }
            Deque<String> line = new ArrayDeque<>();
            long room = width;
            while (!pieces.isEmpty() && Strings.length(pieces.getFirst()) <= room) {
                room -= Strings.length(pieces.getFirst());
                line.add(pieces.pop());
            }
            if (!pieces.isEmpty() && Strings.length(pieces.getFirst()) > width) {
                if (Types.isTruthy(call.get("break_long_words", true))) {
                    line.add(takeHead(pieces, (int) room, atHyphens));
                } else if (line.isEmpty()) {
                    line.add(pieces.pop());
                }
            }
            if (!line.isEmpty() && line.getLast().isBlank()) {
                line.removeLast();
            }
            if (!line.isEmpty()) {
                lines.add(String.join("", line));
            }
        }
        return lines;
    }

    /** Takes as much of an overlong word as fits. */
    private static String takeHead(Deque<String> pieces, int room, boolean atHyphens) {
        String word = pieces.pop();
        int end = word.offsetByCodePoints(0, room);
        int hyphen = word.lastIndexOf('-', end - 1);
        if (atHyphens && hyphen > 0 && !word.substring(0, hyphen).matches("-*")) {
            end = hyphen + 1;
        }
        pieces.push(word.substring(end));
        return word.substring(0, end);
    }
}
