package org.woolyprovision.engine.expression;

import java.util.List;
import org.woolyprovision.engine.diagnostic.InputException;

/** The parsers' position in a list of tokens, the last of which is the end. */
final class Tokens {
    private final List<Token> tokens;
    private int position;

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
}
