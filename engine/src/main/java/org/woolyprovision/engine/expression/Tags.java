package org.woolyprovision.engine.expression;

import java.util.Comparator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The patterns that find the tags of one {@link Syntax}.
 *
 * @param start has a group for each kind of tag, and {@code sign} for the white space control after it
 * @param raw what follows the start of a statement that opens raw text
 */
record Tags(Pattern start, Pattern raw, Pattern endRaw, Pattern endComment, Pattern endStatement, Pattern endOutput) {
    private record Opening(String group, String before, String text) {}

    static Tags of(UnaryOperator<String> option, boolean trimBlocks) {
        String start = Stream.of(
                        new Opening("output", "", option.apply("variable_start_string")),
                        new Opening("line", "^[ \\t\\x0b]*", option.apply("line_statement_prefix")),
                        new Opening("remark", "(?:^|(?<=\\S))[^\\S\\n]*", option.apply("line_comment_prefix")),
                        new Opening("comment", "", option.apply("comment_start_string")),
                        new Opening("statement", "", option.apply("block_start_string")))
                .sorted(Comparator.comparingInt(opening -> -opening.text().length()))
                .map(opening -> "(?<" + opening.group() + ">"
                        + (opening.text().isEmpty() ? "(?!)" : opening.before() + Pattern.quote(opening.text())) + ")")
                .collect(Collectors.joining("|", "(?md)(?:", ")(?<sign>[-+]?)"));
        String blockEnd = Pattern.quote(option.apply("block_end_string"));
        String outputEnd = Pattern.quote(option.apply("variable_end_string"));
        return new Tags(
                Pattern.compile(start),
                Pattern.compile("\\s*raw\\s*(?:-" + blockEnd + "\\s*|" + blockEnd + ")"),
                Pattern.compile(Pattern.quote(option.apply("block_start_string")) + "(?<sign>[-+]?)\\s*endraw\\s*"
                        + closing(blockEnd, trimBlocks)),
                Pattern.compile(closing(Pattern.quote(option.apply("comment_end_string")), trimBlocks)),
                Pattern.compile(closing(blockEnd, trimBlocks)),
                Pattern.compile("-" + outputEnd + "\\s*|" + outputEnd));
    }

    private static String closing(String end, boolean trimBlocks) {
        return "(?:\\+" + end + "|-" + end + "\\s*|" + end + (trimBlocks ? "\\n?)" : ")");
    }
}
