package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Token.Kind;

/** Parses the statements of a template. */
final class TemplateParser {
    private static final List<String> STATEMENTS =
            List.of("if", "elif", "else", "endif", "for", "endfor", "set", "endset", "raw", "endraw");
    private static final Set<String> LACKING = Set.of(
            "macro",
            "call",
            "include",
            "import",
            "from",
            "extends",
            "block",
            "filter",
            "with",
            "autoescape",
            "do",
            "break",
            "continue",
            "print");
    private static final Set<String> CONSTANTS = Set.of("true", "false", "none", "True", "False", "None");
    // No variable can have this name, so filters on a "set" block can read the block's text under it.
    private static final String CAPTURED = "(block)";

    private final Tokens tokens;
    private final ExpressionParser expressions;

    TemplateParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens);
    }

    List<Statement> template() {
        return statementsUntil(List.of());
    }

    /** The body of the statement {@code opening}, up to the name of one of {@code closers}, the last of which ends it. */
    private List<Statement> body(Token opening, String... closers) {
        tokens.expectEnd();
        List<Statement> body = statementsUntil(List.of(closers));
        if (tokens.at(Kind.END)) {
            throw opening.span()
                    .error(
                            "this \"" + opening.text() + "\" is never closed",
                            "add {% " + closers[closers.length - 1] + " %}");
        }
        return body;
    }

    private List<Statement> statementsUntil(List<String> closers) {
        List<Statement> statements = new ArrayList<>();
        while (!tokens.at(Kind.END)) {
            Token token = tokens.next();
            if (token.kind() == Kind.TEXT) {
                statements.add((context, output) -> output.add(token.text()));
            } else if (token.kind() == Kind.OUTPUT_START) {
                statements.add(print());
            } else if (closers.stream().anyMatch(tokens::at)) {
                break;
            } else {
                statements.add(statement(closers));
            }
        }
        return statements;
    }

    private Statement statement(List<String> closers) {
        Token name = tokens.expectName("a statement such as \"if\" or \"for\"");
        Statement statement = switch (name.text()) {
            case "if" -> conditional(name);
            case "for" -> loop(name);
            case "set" -> assignment(name);
            default -> throw refusal(name, closers);
        };
        tokens.expectEnd();
        return statement;
    }

    private static InputException refusal(Token name, List<String> closers) {
        String word = name.text();
        String known = "the statements are if, for, set and raw";
        if (LACKING.contains(word)) {
            return name.span().error("the statement \"" + word + "\" is not supported", known);
        } else if (STATEMENTS.contains(word)) {
            return name.span()
                    .error(
                            "unexpected \"" + word + "\"",
                            closers.isEmpty()
                                    ? "no statement is open here"
                                    : "the open statement needs {% " + closers.get(closers.size() - 1) + " %} first");
        }
        return new InputException(Diagnostic.of("unknown statement \"" + word + "\"")
                .at(name.span().range())
                .suggesting(word, STATEMENTS, known));
    }

    private Statement print() {
        Token first = tokens.peek();
        Node node = expressions.tuple();
        Span span = tokens.since(first);
        tokens.expectEnd();
        return (context, output) -> {
            Object value = span.evaluate(() -> Results.finish(Undefined.printable(node.evaluate(context))));
            if (value != null) {
                output.add(value);
            }
        };
    }

    private Statement conditional(Token opening) {
        Node condition = expressions.tupleBeforeIf();
        List<Statement> then = body(opening, "elif", "else", "endif");
        List<Statement> otherwise = tokens.skip("elif") ? List.of(conditional(opening)) : elseBranch(opening, "endif");
        return (context, output) -> Statement.runAll(condition.holds(context) ? then : otherwise, context, output);
    }

    private List<Statement> elseBranch(Token opening, String closer) {
        List<Statement> branch = tokens.skip("else") ? body(opening, closer) : List.of();
        tokens.expect(closer);
        return branch;
    }

    private Statement loop(Token opening) {
        Target target = targets();
        tokens.expect("in");
        Node sequence = expressions.tupleBeforeIf();
        Node filter = tokens.skip("if") ? expressions.expression() : null;
        if (tokens.at("recursive")) {
            throw tokens.peek().span().error("recursive loops are not supported", "write one loop for each level");
        }
        Span span = tokens.since(opening);
        List<Statement> body = body(opening, "else", "endfor");
        return new ForLoop(target, sequence, filter, body, elseBranch(opening, "endfor"), span);
    }

    private Statement assignment(Token opening) {
        Target target = targets();
        Span span = tokens.since(opening);
        Node value = tokens.skip("=") ? expressions.tuple() : captured(opening);
        return (context, output) -> span.evaluate(() -> {
            target.assign(context, value.evaluate(context));
            return null;
        });
    }

    private Node captured(Token opening) {
        Node filtered = expressions.filtered(context -> context.get(CAPTURED));
        List<Statement> body = body(opening, "endset");
        tokens.expect("endset");
        return context -> {
            Context inner = context.inner();
            inner.set(CAPTURED, Statement.capture(body, inner));
            return filtered.evaluate(inner);
        };
    }

    private Target targets() {
        List<Target> targets = new ArrayList<>();
        do {
            targets.add(target());
        } while (tokens.skip(","));
        return targets.size() == 1 ? targets.get(0) : Target.unpacking(targets);
    }

    private Target target() {
        if (tokens.skip("(")) {
            Target inner = targets();
            tokens.expect(")");
            return inner;
        }
        Token name = tokens.expectName("a variable's name");
        if (CONSTANTS.contains(name.text())) {
            throw name.span().error("cannot assign to " + name.describe(), "choose another name");
        }
        return tokens.skip(".")
                ? Target.attribute(
                        name.text(), tokens.expectName("a name after the dot").text())
                : Target.variable(name.text());
    }
}
