package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Token.Kind;

/** Cuts a template into tokens, and applies whitespace control with Ansible's {@code trim_blocks}. */
final class Lexer {
    private static final Pattern TAG = Pattern.compile("\\{([{%#])([-+]?)");
    private static final Pattern RAW = Pattern.compile("\\s*raw\\s*(?:-%}\\s*|%})");
    private static final Pattern END_RAW = Pattern.compile("\\{%([-+]?)\\s*endraw\\s*(?:\\+%}|-%}\\s*|%}\\n?)");
    private static final Pattern END_COMMENT = Pattern.compile("\\+#}|-#}\\s*|#}\\n?");
    private static final Pattern END_STATEMENT = Pattern.compile("\\+%}|-%}\\s*|%}\\n?");
    private static final Pattern END_OUTPUT = Pattern.compile("-}}\\s*|}}");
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
    private final List<Token> tokens = new ArrayList<>();
    private int position;

    private Lexer(Source source, String text) {
        this.source = source;
        this.text = text;
    }

    static Tokens template(Source source) {
        String text = source.text();
        if (text.startsWith("#jinja2:")) {
            throw source.span(0, 8)
                    .error(
                            "a \"#jinja2:\" header is not supported",
                            "remove it; {%- and -%} strip the blanks around a tag");
        }
        Lexer lexer = new Lexer(source, text.endsWith("\n") ? text.substring(0, text.length() - 1) : text);
        lexer.readTemplate();
        return lexer.finish();
    }

    static Tokens expression(Source source) {
        Lexer lexer = new Lexer(source, source.text());
        lexer.readCode(END_OF_TEXT, source.span(0, source.text().length()), true);
        for (Token token : lexer.tokens) {
            // Ansible still evaluates these, with a warning, so taking them as plain text would change the answer.
            if (token.kind() == Kind.STRING && Template.hasMarkup(token.text())) {
                throw token.span()
                        .error(
                                "a string in a condition cannot hold a template",
                                "write the name without braces or quotes, and join text to it with \"~\"");
            }
        }
        return lexer.finish();
    }

    private Tokens finish() {
        tokens.add(new Token(Kind.END, "", source.span(Math.max(0, text.length() - 1), text.length())));
        return new Tokens(tokens);
    }

    private void readTemplate() {
        Matcher tag = TAG.matcher(text);
        while (tag.find(position)) {
            addText(tag.start(), tag.group(2));
            position = tag.end();
            Span opening = source.span(tag.start(), tag.end());
            if (tag.group(1).equals("#")) {
                position = find(END_COMMENT, opening).end();
            } else if (tag.group(1).equals("{")) {
                tokens.add(new Token(Kind.OUTPUT_START, "{{", opening));
                readCode(END_OUTPUT, opening, source.isFile());
            } else if (take(RAW) != null) {
                Matcher end = find(END_RAW, opening);
                addText(end.start(), end.group(1));
                position = end.end();
            } else {
                tokens.add(new Token(Kind.STATEMENT_START, "{%", opening));
                readCode(END_STATEMENT, opening, true);
            }
        }
        addText(text.length(), "");
    }

    private void addText(int end, String control) {
        String literal = text.substring(position, end);
        literal = control.equals("-") ? literal.stripTrailing() : literal;
        if (!literal.isEmpty()) {
            tokens.add(new Token(Kind.TEXT, literal, source.span(position, end)));
        }
    }

    private void readCode(Pattern end, Span opening, boolean escapes) {
        // Inside a mapping, "}}" closes two mappings and not the tag.
        int openBraces = 0;
        while (true) {
            while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
                position++;
            }
            int start = position;
            String closing = openBraces <= 0 || position == text.length() ? take(end) : null;
            if (closing != null) {
                if (!closing.isEmpty()) {
                    tokens.add(new Token(Kind.TAG_END, closing.strip(), source.span(start, start + 2)));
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
            openBraces += token.is("{") ? 1 : token.is("}") ? -1 : 0;
            tokens.add(token);
        }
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
        String body = text.substring(start + 1, position++);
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
        return opening.error(
                "\"" + text.substring(opening.start(), opening.start() + 2) + "\" is never closed", USE_RAW);
    }
}
