package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.expression.Token.Kind;

/** Parses what operators work on: a literal or a name, with its attributes, subscripts, calls, filters and tests. */
final class OperandParser {
    private static final Node NONE = new Node.Constant(null);

    private final Tokens tokens;
    private final ExpressionParser expressions;

    OperandParser(Tokens tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    Node operand() {
        Node node = primary();
        while (true) {
            Token first = tokens.peek();
            if (tokens.skip(".")) {
                node = attribute(node);
            } else if (tokens.skip("[")) {
                node = subscript(node, first);
            } else {
                return node;
            }
        }
    }

    Node filtersAndTests(Node input) {
        Node node = input;
        while (true) {
            if (tokens.skip("|")) {
                node = filter(node);
            } else if (tokens.skip("is")) {
                node = test(node);
            } else {
                return node;
            }
        }
    }

    private Node primary() {
        Token token = tokens.peek();
        if (tokens.at(Kind.NAME)) {
            return name(tokens.next());
        } else if (tokens.at(Kind.NUMBER)) {
            return new Node.Constant(
                    token.span().locate(() -> Literals.number(tokens.next().text())));
        } else if (tokens.at(Kind.STRING)) {
            StringBuilder joined = new StringBuilder();
            while (tokens.at(Kind.STRING)) {
                joined.append(tokens.next().text());
            }
            return new Node.Constant(joined.toString());
        } else if (tokens.skip("(")) {
            Node inner = tokens.at(")") ? context -> new Internal.Tuple(List.of()) : expressions.tuple();
            tokens.expect(")");
            return inner;
        } else if (tokens.skip("[")) {
            List<Node> items = new ArrayList<>();
            separated("]", () -> items.add(expressions.expression()));
            return context -> new Internal.OwnList(Node.evaluateAll(items, context));
        } else if (tokens.skip("{")) {
            return mapping(token);
        }
        throw tokens.unexpected("a value");
    }

    private Node name(Token name) {
        if (tokens.at("(") && LookupCall.FUNCTIONS.contains(name.text())) {
            return LookupCall.checked(name.text(), arguments(), name.span());
        }
        if (tokens.at("(")) {
            Builtin function = name.span().locate(() -> Library.FUNCTIONS.get(name.text()));
            return Invocation.checked(function, NONE, arguments(), name.span());
        }
        return switch (name.text()) {
            case "true", "True" -> new Node.Constant(true);
            case "false", "False" -> new Node.Constant(false);
            case "none", "None" -> NONE;
            default -> context -> name.span().evaluate(() -> context.get(name.text()));
        };
    }

    private Node mapping(Token first) {
        List<Map.Entry<Node, Node>> entries = new ArrayList<>();
        separated("}", () -> {
            Node key = expressions.expression();
            tokens.expect(":");
            entries.add(Map.entry(key, expressions.expression()));
        });
        Span span = tokens.since(first);
        return context -> span.evaluate(() -> {
            Map<String, Object> map = new Internal.OwnMap();
            entries.forEach(entry -> map.put(
                    Types.key(entry.getKey().value(context)), entry.getValue().evaluate(context)));
            return map;
        });
    }

    private Node attribute(Node owner) {
        if (tokens.at(Kind.NUMBER)) {
            Token index = tokens.peek();
            Node key = primary();
            return context -> index.span().evaluate(() -> Access.item(owner.evaluate(context), key.value(context)));
        }
        Token name = tokens.expectName("a name after the dot");
        if (tokens.at("(")) {
            Builtin method = name.span().locate(() -> Library.METHODS.get(name.text()));
            return Invocation.checked(method, owner, arguments(), name.span());
        }
        return context -> name.span().evaluate(() -> Access.attribute(owner.evaluate(context), name.text()));
    }

    private Node subscript(Node owner, Token first) {
        Node start = tokens.at(":") ? NONE : expressions.expression();
        if (!tokens.skip(":")) {
            tokens.expect("]");
            Span span = tokens.since(first);
            return context -> span.evaluate(() -> Access.item(owner.evaluate(context), start.value(context)));
        }
        Node stop = tokens.at(":") || tokens.at("]") ? NONE : expressions.expression();
        Node step = tokens.skip(":") && !tokens.at("]") ? expressions.expression() : NONE;
        tokens.expect("]");
        Span span = tokens.since(first);
        return context -> span.evaluate(() ->
                Access.slice(owner.evaluate(context), start.value(context), stop.value(context), step.value(context)));
    }

    private Node filter(Node input) {
        Token first = tokens.peek();
        String name = dottedName("a filter's name");
        Span span = tokens.since(first);
        Builtin filter = span.locate(() -> Library.FILTERS.get(name));
        return Invocation.checked(filter, input, tokens.at("(") ? arguments() : Invocation.Arguments.of(), span);
    }

    private Node test(Node input) {
        boolean negated = tokens.skip("not");
        Token first = tokens.peek();
        String name = dottedName("a test's name");
        Span span = tokens.since(first);
        Builtin test = span.locate(() -> Library.TESTS.get(name));
        Invocation.Arguments arguments = tokens.at("(")
                ? arguments()
                : atBareArgument() ? Invocation.Arguments.of(operand()) : Invocation.Arguments.of();
        Node node = Invocation.checked(test, input, arguments, span);
        return negated ? context -> !node.holds(context) : node;
    }

    /** A test's one argument needs no parentheses: {@code x is divisibleby 3}. */
    private boolean atBareArgument() {
        if (tokens.at(Kind.NAME)) {
            return !tokens.at("else") && !tokens.at("or") && !tokens.at("and");
        }
        return tokens.at(Kind.STRING) || tokens.at(Kind.NUMBER) || tokens.at("[") || tokens.at("{");
    }

    private String dottedName(String what) {
        StringBuilder name = new StringBuilder(tokens.expectName(what).text());
        while (tokens.skip(".")) {
            name.append('.').append(tokens.expectName(what).text());
        }
        return name.toString();
    }

    private Invocation.Arguments arguments() {
        List<Node> positional = new ArrayList<>();
        Map<String, Node> named = new LinkedHashMap<>();
        tokens.expect("(");
        separated(")", () -> {
            Token first = tokens.peek();
            if (first.is("*") || first.is("**")) {
                throw first.span()
                        .error(
                                "unpacking arguments with \"" + first.text() + "\" is not supported",
                                "list the arguments one by one");
            } else if (first.kind() == Kind.NAME && tokens.peekSecond().is("=")) {
                tokens.next();
                tokens.next();
                if (named.put(first.text(), expressions.expression()) != null) {
                    throw first.span().error("argument \"" + first.text() + "\" is given twice", "remove one");
                }
            } else if (named.isEmpty()) {
                positional.add(expressions.expression());
            } else {
                throw first.span()
                        .error("an argument without a name follows one with a name", "move it forward, or name it");
            }
        });
        return new Invocation.Arguments(positional, named);
    }

    private void separated(String closing, Runnable item) {
        while (!tokens.skip(closing)) {
            item.run();
            if (!tokens.skip(",") && !tokens.at(closing)) {
                throw tokens.unexpected("\",\" or \"" + closing + "\"");
            }
        }
    }
}
