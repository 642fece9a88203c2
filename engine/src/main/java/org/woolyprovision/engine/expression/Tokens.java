package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;

/** The parsers' position in a list of tokens, the last of which is the end. */
final class Tokens {
    private final List<Token> tokens;
    private int position;
    private final List<InputException> postponed = new ArrayList<>();

    Tokens(List<Token> tokens) {
        this.tokens = tokens;
    }

    Token peek() {
        return tokens.get(position);
    }

    Token peekSecond() {
        return tokens.get(Math.min(position + 1, tokens.size() - 1));
    }

    Token next() {
        Token token = peek();
        position = Math.min(position + 1, tokens.size() - 1);
        return token;
    }

    /** From the start of {@code first} to the end of the token that was read last. */
    Span since(Token first) {
        return first.span().to(tokens.get(Math.max(0, position - 1)).span());
    }

    boolean at(String word) {
        return peek().is(word);
    }

    boolean at(Token.Kind kind) {
        return peek().kind() == kind;
    }

    boolean skip(String word) {
        boolean found = at(word);
        if (found) {
            position++;
        }
        return found;
    }

    void expect(String word) {
        if (!skip(word)) {
            throw unexpected("\"" + word + "\"");
        }
    }

    Token expectName(String what) {
        if (!at(Token.Kind.NAME)) {
            throw unexpected(what);
        }
        return next();
    }

    void expectEnd() {
        if (!at(Token.Kind.TAG_END) && !at(Token.Kind.END)) {
            throw unexpected("the end of the expression");
        }
        next();
    }

    InputException unexpected(String wanted) {
        String remedy = "look for a missing operator, comma, quote or bracket here";
        if (at("=")) {
            remedy = "to compare, write \"==\"";
        }
        return peek().span().error("expected " + wanted + ", but found " + peek().describe(), remedy);
    }

    int position() {
        return position;
    }

    /** The names among the tokens that were read since the position {@code start}. */
    Set<String> namesSince(int start) {
        return names(tokens.subList(start, position));
    }

    /** Whether one of {@code words} is among all the names, those of filters aside. */
    boolean mention(Set<String> words) {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.kind() == Token.Kind.NAME
                    && words.contains(token.text())
                    && (i == 0 || !tokens.get(i - 1).is("|"))) {
                return true;
            }
        }
        return false;
    }

    private static Set<String> names(List<Token> some) {
        return some.stream()
                .filter(token -> token.kind() == Token.Kind.NAME)
                .map(Token::text)
                .collect(Collectors.toSet());
    }

    /** Whether the next token is a whole argument, item or value, with no operator beside it. */
    boolean atLoneValue() {
        return position > 0
                && Stream.of("(", "[", ",", ":", "=").anyMatch(tokens.get(position - 1)::is)
                && Stream.of(")", "]", ",", "}").anyMatch(peekSecond()::is);
    }

    /** Reads items with commas between them, and then {@code closing}. */
    void separated(String closing, Runnable item) {
        while (!skip(closing)) {
            item.run();
            if (!skip(",") && !at(closing)) {
                throw unexpected("\",\" or \"" + closing + "\"");
            }
        }
    }

    /**
     * The node that {@code maker} gives. If it refuses, that is an error of the whole text, unless the place turns out to
     * be in a branch: then, as in Jinja, it is one only when it is reached.
     */
    Node orPostponed(Span span, Supplier<Node> maker) {
        try {
            return span.locate(maker);
        } catch (InputException e) {
            postponed.add(e);
            return context -> {
                throw e;
            };
        }
    }

    /** A mark for {@link #branchSince}. */
    int mark() {
        return postponed.size();
    }

    /** Says that what was read since {@code mark} may never be reached. */
    void branchSince(int mark) {
        postponed.subList(mark, postponed.size()).clear();
    }

    void throwPostponed() {
        if (!postponed.isEmpty()) {
            throw postponed.get(0);
        }
    }
}
