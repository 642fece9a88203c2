package org.woolyprovision.engine.expression;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Token.Kind;

/** Cuts a template into tokens, and applies whitespace control as its {@link Syntax} says. */
final class Lexer {
    private static final Pattern END_OF_LINE = Pattern.compile("\\s*(?:\\n|\\z)");
    private static final Pattern REST_OF_LINE = Pattern.compile("[^\\n]*");
    private static final Pattern END_OF_TEXT = Pattern.compile("\\z");
    private static final String DIGITS = "\\d++(?:_\\d++)*+";
    private static final Pattern NUMBER =
            Pattern.compile("(?i)(?<!\\.)D(?:(?:\\.D)?e[-+]?D|\\.D)|0b(?:_?[01])++|0o(?:_?[0-7])++|0x(?:_?[\\da-f])++|D"
                    .replace("D", DIGITS));
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
    private static final Pattern OPERATOR = Pattern.compile("\\*\\*|//|[=!<>]=|[-+*/%~\\[\\](){}<>=.:|,]");
    private static final String USE_RAW = "close it, or put text that is not Jinja between {% raw %} and {% endraw %}";

    private final Source source;
    private final String text;
    private final Syntax syntax;
    private final List<Token> tokens = new ArrayList<>();
    private int position;

    private Lexer(Source source, String text, Syntax syntax) {
        this.source = source;
        this.text = text;
        this.syntax = syntax;
    }

    /** The tokens from {@code start} on, which is after any header. */
    static Tokens template(Source source, int start, Syntax syntax) {
        String text = source.text();
        boolean dropsNewline = text.endsWith("\n") && text.length() > start && !syntax.flag("keep_trailing_newline");
        Lexer lexer = new Lexer(source, dropsNewline ? text.substring(0, text.length() - 1) : text, syntax);
        lexer.position = start;
        lexer.readTemplate();
        return lexer.finish();
    }

    static Tokens expression(Source source) {
        Lexer lexer = new Lexer(source, source.text(), Syntax.USUAL);
        lexer.readCode(END_OF_TEXT, source.span(0, source.text().length()), true);
        return lexer.finish();
    }

    private Tokens finish() {
        tokens.add(new Token(Kind.END, "", source.span(Math.max(0, text.length() - 1), text.length())));
        return new Tokens(tokens);
    }

    private void readTemplate() {
        Tags tags = syntax.tags();
        Matcher tag = tags.start().matcher(text);
        while (tag.find(position)) {
            boolean isOutput = tag.group("output") != null;
            addText(tag.start(), tag.group("sign"), !isOutput);
            position = tag.end();
            Span opening = source.span(tag.start(), tag.start("sign"));
            if (tag.group("comment") != null) {
                position = find(tags.endComment(), opening).end();
            } else if (tag.group("remark") != null) {
                take(REST_OF_LINE);
            } else if (isOutput) {
                tokens.add(new Token(Kind.OUTPUT_START, tag.group("output"), opening));
                readCode(tags.endOutput(), opening, source.isFile());
            } else if (tag.group("statement") != null && take(tags.raw()) != null) {
                Matcher end = find(tags.endRaw(), opening);
                addText(end.start(), end.group("sign"), true);
                position = end.end();
            } else {
                tokens.add(new Token(Kind.STATEMENT_START, tag.group().strip(), opening));
                readCode(tag.group("line") != null ? END_OF_LINE : tags.endStatement(), opening, true);
            }
        }
        addText(text.length(), "", false);
    }

    private void addText(int end, String sign, boolean beforeBlock) {
        String literal = text.substring(position, end);
        if (sign.equals("-")) {
            literal = Strings.strip(literal, null, false, true);
        } else if (sign.isEmpty() && beforeBlock && syntax.flag("lstrip_blocks")) {
            int lineStart = text.lastIndexOf('\n', end - 1) + 1;
            if (lineStart >= position && text.substring(lineStart, end).chars().allMatch(Strings::isSpace)) {
                literal = text.substring(position, lineStart);
            }
        }
        if (!literal.isEmpty()) {
            tokens.add(new Token(Kind.TEXT, withNewlines(literal), source.span(position, end)));
        }
    }

    private String withNewlines(String literal) {
        return literal.replace("\n", syntax.text("newline_sequence"));
    }

    private void readCode(Pattern end, Span opening, boolean escapes) {
        // Inside a mapping, "}}" closes two mappings and not the tag.
        Deque<String> open = new ArrayDeque<>();
        while (true) {
            int start = position;
            boolean mayClose = open.isEmpty() || position == text.length() || isUnbalanced(open);
            String closing = mayClose ? take(end) : null;
            if (closing == null && position < text.length() && Strings.isSpace(text.charAt(position))) {
                position++;
                continue;
            }
            if (closing != null) {
                if (!closing.isEmpty()) {
                    tokens.add(new Token(
                            Kind.TAG_END,
                            closing.strip(),
                            source.span(
                                    start, start + Math.max(1, closing.strip().length()))));
                }
                return;
            }
            if (position == text.length()) {
                throw neverClosed(opening);
            }
            if (text.startsWith("{{", position)) {
                throw source.span(start, start + 2)
                        .error(
                                "\"{{\" inside an expression",
                                "this is an expression already: write the name without braces");
            }
            Token token = readToken(escapes);
            if (token.is("(") || token.is("[") || token.is("{")) {
                open.push(token.text());
            } else if (token.is(")") || token.is("]") || token.is("}")) {
                open.poll();
            }
            tokens.add(token);
        }
    }

    /** A tag that ends inside brackets still ends, so that the parser can say which bracket is missing. */
    private boolean isUnbalanced(Deque<String> open) {
        return !open.contains("{") && (text.startsWith("}}", position) || text.startsWith("%}", position));
    }

    private Token readToken(boolean escapes) {
        int start = position;
        char first = text.charAt(start);
        if (first == '"' || first == '\'') {
            return readString(first, escapes);
        }
        Kind kind = Character.isDigit(first)
                ? Kind.NUMBER
                : Character.isLetter(first) || first == '_' ? Kind.NAME : Kind.OPERATOR;
        String word = take(kind == Kind.NUMBER ? NUMBER : kind == Kind.NAME ? NAME : OPERATOR);
        if (word == null) {
            throw source.span(start, start + 1)
                    .error(
                            "unexpected character \"" + Character.toString(text.codePointAt(start)) + "\"",
                            first == '&' || first == '!' ? "write \"and\", \"or\" and \"not\"" : "put text in quotes");
        }
        return new Token(kind, word, source.span(start, position));
    }

    private Token readString(char quote, boolean escapes) {
        int start = position++;
        while (position < text.length() && text.charAt(position) != quote) {
            position += text.charAt(position) == '\\' ? 2 : 1;
        }
        if (position >= text.length()) {
            throw source.span(start, start + 1).error("this string is never closed", "add the closing " + quote);
        }
        String body = withNewlines(text.substring(start + 1, position++));
        Span span = source.span(start, position);
        return new Token(Kind.STRING, escapes ? span.locate(() -> Literals.unescape(body)) : body, span);
    }

    private @Nullable String take(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, text.length()).useTransparentBounds(true);
        if (!matcher.lookingAt()) {
            return null;
        }
        position = matcher.end();
        return matcher.group();
    }

    private Matcher find(Pattern end, Span opening) {
        Matcher matcher = end.matcher(text);
        if (!matcher.find(position)) {
            throw neverClosed(opening);
        }
        return matcher;
    }

    private InputException neverClosed(Span opening) {
        return opening.error("\"" + text.substring(opening.start(), opening.end()) + "\" is never closed", USE_RAW);
    }
}
