package org.woolyprovision.engine.yaml;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Says what slip most likely lies behind a parser's complaint. */
final class SyntaxErrors {
    private static final Pattern UNQUOTED_TEMPLATE = Pattern.compile("^\\s*+(?:- +)*+(?:[\\w.-]+:\\s+)?(\\{[{%])");
    private static final Pattern QUOTED_VALUE = Pattern.compile("^\\s*+(?:- +)*+(?:[\\w.-]+:\\s+)?([\"'])");
    private static final Pattern NO_BREAK_SPACE = Pattern.compile("^ *+(?:- +)*+(?:-|[\\w.-]+:)?\\u00a0");

    private SyntaxErrors() {}

    static Diagnostic unquotedTemplate(SourceRange range) {
        SourceRange braces = new SourceRange(range.file(), range.line(), range.column(), 2, range.text());
        return Diagnostic.of("a value that starts with \"{{\" or \"{%\" must be in quotes")
                .at(braces)
                .withRemedy("quote the whole value, as in: path: \"{{ folder }}/file\"");
    }

    static Diagnostic explain(ReaderException error, SourceText source) {
        String text = source.text();
        String before = text.substring(0, Math.max(0, text.indexOf(error.getCodePoint())));
        int line = (int) before.chars().filter(character -> character == '\n').count() + 1;
        return Diagnostic.of(String.format("YAML does not allow the control character U+%04X", error.getCodePoint()))
                .at(source.range(line, before.length() - before.lastIndexOf('\n'), 1)
                        .withoutText())
                .withRemedy("remove it, or write it as an escape such as \\e inside double quotes");
    }

    static Diagnostic explain(MarkedYAMLException error, SourceText source) {
        String problem = Objects.requireNonNullElse(error.getProblem(), "");
        String context = Objects.requireNonNullElse(error.getContext(), "");
        Mark mark = error.getProblemMark();
        SourceRange here = at(mark, source);
        SourceRange opened = at(Objects.requireNonNullElse(error.getContextMark(), mark), source);
        String line = source.lines().get(mark.getLine());
        Matcher template = UNQUOTED_TEMPLATE.matcher(line);
        if (problem.contains("TAB") || line.startsWith("\t")) {
            return slip("YAML does not allow a tab as indentation", here, "indent with spaces");
        }
        // The parser takes such a line for text, and may trip only on the next.
        for (int index = Math.max(0, mark.getLine() - 1); index <= mark.getLine(); index++) {
            Matcher space = NO_BREAK_SPACE.matcher(source.lines().get(index));
            if (space.find()) {
                return slip(
                        "this is a no-break space (U+00A0), as in text pasted from a web page",
                        source.range(index + 1, space.end(), 1),
                        "replace each with an ordinary space");
            }
        }
        if (template.find()) {
            return unquotedTemplate(source.range(here.line(), template.start(1) + 1, 2));
        }
        if (context.contains("quoted scalar") && problem.contains("found unexpected")) {
            return unclosedQuote(opened);
        }
        if (context.contains("double-quoted scalar")) {
            return slip(
                    "inside double quotes, this backslash starts no known escape",
                    here,
                    "double the backslash, or use single quotes");
        }
        Optional<SourceRange> runaway = runawayQuote(source, mark);
        if (runaway.isPresent()) {
            return unclosedQuote(runaway.get());
        }
        if (context.contains("flow")) {
            return slip(
                    "this bracket is not closed, or a comma is missing before line " + here.line() + ", column "
                            + here.column(),
                    opened,
                    "close it; put items that hold any of [ ] { } : ? in quotes");
        }
        return inBlock(problem, line, here, opened);
    }

    private static Diagnostic inBlock(String problem, String line, SourceRange here, SourceRange opened) {
        String before = line.substring(0, Math.min(line.length(), here.column() - 1));
        if (problem.contains("mapping values are not allowed")) {
            return before.contains(": ")
                    ? slip("a value that holds \": \" must be in quotes", here, "quote the whole value")
                    : slip(
                            "this key cannot start here",
                            here,
                            "line it up with the keys beside it, and check that the line above has \": \" after its key");
        }
        if (problem.contains("could not find expected ':'")) {
            return slip(
                    "this line is not \"key: value\"",
                    opened,
                    "put a colon and a space after the key, or indent the line if it continues a value");
        }
        if (problem.contains("cannot start any token") || problem.contains("alphabetic")) {
            return slip("a value cannot start with this character", here, "put the value in quotes");
        }
        if (before.isBlank()) {
            return slip(
                    "this line does not fit the indentation above it",
                    here,
                    "line it up with the keys or dashes that it belongs with");
        }
        if (QUOTED_VALUE.matcher(line).find()) {
            return slip("text follows the closing quote", here, "quote the whole value, with the other kind of quote");
        }
        // The parser's words may cite the text.
        return slip(
                "invalid YAML" + (here.text().isEmpty() ? "" : ": " + problem),
                here,
                "if the value is text, put it in quotes");
    }

    /** A quote left open on an earlier line ends at the first quote of this one, and the parser trips just after. */
    private static Optional<SourceRange> runawayQuote(SourceText source, Mark mark) {
        String line = source.lines().get(mark.getLine());
        String before = line.substring(0, Math.min(line.length(), mark.getColumn()));
        for (char quote : new char[] {'"', '\''}) {
            if (count(before, quote) % 2 == 0) {
                continue;
            }
            for (int index = mark.getLine() - 1; index >= 0; index--) {
                String earlier = source.lines().get(index);
                Matcher opening = QUOTED_VALUE.matcher(earlier);
                if (count(earlier, quote) % 2 == 1
                        && opening.find()
                        && opening.group(1).charAt(0) == quote) {
                    return Optional.of(source.range(index + 1, opening.start(1) + 1, 1));
                }
                if (count(earlier, quote) > 0) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    private static long count(String text, char wanted) {
        return text.chars().filter(character -> character == wanted).count();
    }

    private static Diagnostic unclosedQuote(SourceRange range) {
        return slip("this quote is not closed", range, "end the value with the same kind of quote");
    }

    private static Diagnostic slip(String summary, SourceRange range, String remedy) {
        return Diagnostic.of(summary).at(range).withRemedy(remedy);
    }

    private static SourceRange at(Mark mark, SourceText source) {
        return source.range(mark.getLine() + 1, mark.getColumn() + 1, 1);
    }
}
