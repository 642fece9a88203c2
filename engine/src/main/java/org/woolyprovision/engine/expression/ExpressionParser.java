package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses the operators of an expression, from the loosest to the tightest. */
final class ExpressionParser {
    private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=", "in");
    // Jinja's order, in which "~" binds tighter than "+", and "**" groups from the left.
    private static final List<Set<String>> ARITHMETIC =
            List.of(Set.of("+", "-"), Set.of("~"), Set.of("*", "/", "//", "%"), Set.of("**"));

    private final Tokens tokens;
    private final OperandParser operands;

    /** In a condition, Ansible fills in a template that stands in a string. */
    ExpressionParser(Tokens tokens, boolean isCondition) {
        this.tokens = tokens;
        this.operands = new OperandParser(tokens, this, isCondition);
    }

    Node expression() {
        Token first = tokens.peek();
        int mark = tokens.mark();
        Node node = or();
        while (tokens.skip("if")) {
            Node then = node;
            Node condition = or();
            Node otherwise =
                    tokens.skip("else") ? expression() : new Node.Constant(Undefined.missingElse(tokens.since(first)));
            tokens.branchSince(mark);
            node = context -> (condition.holds(context) ? then : otherwise).evaluate(context);
        }
        return node;
    }

    /** One expression, or several with commas that make a tuple. */
    Node tuple() {
        return tupleOf(this::expression);
    }

    /** As {@link #tuple}, where a following {@code if} belongs to the statement. */
    Node tupleBeforeIf() {
        return tupleOf(this::or);
    }

    /** One filter or more, with no bar before the first, applied to {@code input}. */
    Node filterChain(Node input) {
        return filtered(operands.filter(input));
    }

    /** The filters, if any follow, applied to {@code input}. */
    Node filtered(Node input) {
        return operands.filtersAndTests(input);
    }

    private Node tupleOf(Supplier<Node> item) {
        Node first = item.get();
        if (!tokens.at(",")) {
            return first;
        }
        List<Node> items = new ArrayList<>(List.of(first));
        while (tokens.skip(",") && !tokens.at(")") && !tokens.at(Token.Kind.TAG_END)) {
            items.add(item.get());
        }
        return context -> new Internal.Tuple(Node.evaluateAll(items, context));
    }

    private Node or() {
        Node node = and();
        while (tokens.skip("or")) {
            node = shortCircuit(node, and(), true);
        }
        return node;
    }

    private Node and() {
        Node node = not();
        while (tokens.skip("and")) {
            node = shortCircuit(node, not(), false);
        }
        return node;
    }

    private static Node shortCircuit(Node left, Node right, boolean stopsAt) {
        return context -> {
            Object value = left.evaluate(context);
            return Types.isTruthy(value) == stopsAt ? value : right.evaluate(context);
        };
    }

    private Node not() {
        if (tokens.skip("not")) {
            Node operand = not();
            return context -> !operand.holds(context);
        }
        return comparison();
    }

    private record Link(String operator, Span span, Node right) {}

    private Node comparison() {
        Node first = arithmetic(0);
        List<Link> chain = new ArrayList<>();
        while (true) {
            Token operator = tokens.peek();
            boolean notIn = operator.is("not") && tokens.peekSecond().is("in");
            if (!notIn && !atOneOf(COMPARISONS)) {
                break;
            }
            tokens.next();
            if (notIn) {
                tokens.next();
            }
            chain.add(new Link(notIn ? "not in" : operator.text(), tokens.since(operator), arithmetic(0)));
        }
        return chain.isEmpty() ? first : context -> holdsThroughout(first, chain, context);
    }

    private static boolean holdsThroughout(Node first, List<Link> chain, Context context) {
        Object previous = first.value(context);
        for (Link link : chain) {
            Object left = previous;
            Object right = link.right().value(context);
            if (!link.span().locate(() -> Comparison.holds(left, link.operator(), right))) {
                return false;
            }
            previous = right;
        }
        return true;
    }

    private Node arithmetic(int level) {
        if (level == ARITHMETIC.size()) {
            return operands.filtersAndTests(signed());
        }
        Node node = arithmetic(level + 1);
        while (atOneOf(ARITHMETIC.get(level))) {
            Token operator = tokens.next();
            Node left = node;
            Node right = arithmetic(level + 1);
            node = context -> operator.span()
                    .evaluate(() -> Arithmetic.apply(left.evaluate(context), operator.text(), right.evaluate(context)));
        }
        return node;
    }

    private Node signed() {
        if (!tokens.at("-") && !tokens.at("+")) {
            return operands.operand();
        }
        Token sign = tokens.next();
        Node operand = signed();
        return context -> sign.span().evaluate(() -> Arithmetic.signed(sign.text(), operand.value(context)));
    }

    private boolean atOneOf(Set<String> words) {
        return words.contains(tokens.peek().text()) && tokens.at(tokens.peek().text());
    }
}
