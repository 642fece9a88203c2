package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Token.Kind;

/** Parses what operators work on: a literal or a name, with its attributes, subscripts, calls, filters and tests. */
final class OperandParser {
    private static final Node NONE = new Node.Constant(null);

    private static final Set<String> MAKE_ROUTINES =
            Set.of("macro", "call", "import", "block", "recursive", "joiner", "cycler");

    private final Tokens tokens;
    private final ExpressionParser expressions;

    private final boolean isCondition;
    // A file may be included, and then call the macros of the one that includes it.
    private final boolean mayHaveRoutines;
    private int openLookups;

    OperandParser(Tokens tokens, ExpressionParser expressions, boolean isCondition) {
        this.isCondition = isCondition;
        this.mayHaveRoutines = tokens.peek().span().source().isFile() || tokens.mention(MAKE_ROUTINES);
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
            return string();
        } else if (tokens.skip("(")) {
            Node inner = tokens.at(")") ? context -> new Internal.Tuple(List.of()) : expressions.tuple();
            tokens.expect(")");
            return inner;
        } else if (tokens.skip("[")) {
            List<Node> items = new ArrayList<>();
            tokens.separated("]", () -> items.add(expressions.expression()));
            return context -> new Internal.LiteralList(Node.evaluateAll(items, context));
        } else if (tokens.skip("{")) {
            return mapping(token);
        }
        throw tokens.unexpected("a value");
    }

    private Node string() {
        Token first = tokens.peek();
        boolean isEvaluated = isCondition || (openLookups > 0 && tokens.atLoneValue());
        StringBuilder joined = new StringBuilder();
        while (tokens.at(Kind.STRING)) {
            joined.append(tokens.next().text());
        }
        String text = joined.toString();
        if (!isEvaluated || !Template.hasMarkup(text)) {
            return new Node.Constant(text);
        }
        return tokens.orPostponed(first.span(), () -> {
            Template inner = Template.parse(text, first.span().range());
            return context -> {
                try {
                    return inner.evaluate(context.scope());
                } catch (UndefinedException e) {
                    return Undefined.of(() -> e);
                }
            };
        });
    }

    private Node call(@Nullable Node owner, Token name) {
        int lookups = owner == null && LookupCall.FUNCTIONS.contains(name.text()) ? 1 : 0;
        openLookups += lookups;
        Arguments arguments = arguments();
        openLookups -= lookups;
        if (lookups > 0) {
            return tokens.orPostponed(name.span(), () -> LookupCall.checked(name.text(), arguments, name.span()));
        }
        if (mayHaveRoutines) {
            return new LateCall(owner, name.text(), arguments, name.span());
        }
        return owner == null
                ? invocation(Library.FUNCTIONS, name.text(), NONE, arguments, name.span())
                : invocation(Library.METHODS, name.text(), owner, arguments, name.span());
    }

    private Node invocation(Library library, String name, Node input, Arguments arguments, Span span) {
        return tokens.orPostponed(span, () -> Invocation.checked(library.get(name), input, arguments, span));
    }

    private Node name(Token name) {

        if (tokens.at("(")) {
            return call(null, name);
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
        tokens.separated("}", () -> {
            Node key = expressions.expression();
            tokens.expect(":");
            entries.add(Map.entry(key, expressions.expression()));
        });
        Span span = tokens.since(first);
        return context -> span.evaluate(() -> {
            Map<String, Object> map = new Internal.LiteralMap();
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
            return call(owner, name);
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

    Node filter(Node input) {
        Token first = tokens.peek();
        String name = dottedName("a filter's name");
        Span span = tokens.since(first);
        return invocation(Library.FILTERS, name, input, tokens.at("(") ? arguments() : Arguments.of(), span);
    }

    private Node test(Node input) {
        boolean negated = tokens.skip("not");
        Token first = tokens.peek();
        String name = dottedName("a test's name");
        Span span = tokens.since(first);
        Arguments arguments =
                tokens.at("(") ? arguments() : atBareArgument() ? Arguments.of(operand()) : Arguments.of();
        Node node = invocation(Library.TESTS, name, input, arguments, span);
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

    private Arguments arguments() {
        return Arguments.parse(tokens, expressions::expression);
    }
}
