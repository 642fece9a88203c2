package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Token.Kind;

/** Parses the statements of a template. */
final class TemplateParser {
    private static final List<String> STATEMENTS = List.of(
            "if", "for", "set", "raw", "with", "filter", "print", "macro", "call", "include", "import", "from",
            "extends", "block");
    private static final List<String> WORDS = Stream.concat(
                    STATEMENTS.stream().flatMap(name -> Stream.of(name, "end" + name)), Stream.of("elif", "else"))
            .toList();
    private static final Map<String, String> LACKING = Map.of(
            "do", "write {% set _ = EXPRESSION %}",
            "break", "choose the items with {% for item in items if TEST %}",
            "continue", "choose the items with {% for item in items if TEST %}",
            "autoescape", "write \"| escape\" after each value that needs it");
    private static final Set<String> CONSTANTS = Set.of("true", "false", "none", "True", "False", "None");
    // No variable can have this name, so filters on a "set" block can read the block's text under it.
    private static final String CAPTURED = "(block)";

    private final Tokens tokens;
    private final ExpressionParser expressions;

    private final ReuseParser reuse;

    TemplateParser(Tokens tokens, Syntax syntax) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens, false);
        this.reuse = new ReuseParser(tokens, expressions, this, syntax);
    }

    List<Statement> template() {
        List<Statement> statements = statementsUntil(List.of());
        tokens.throwPostponed();
        return statements;
    }

    /** The blocks that {@link #template} met, at any depth. */
    List<TemplateRun.Block> blocks() {
        return reuse.blocks();
    }

    /** The body of the statement {@code opening}, which has no branches, and the name that ends it. */
    List<Statement> closedBody(Token opening) {
        List<Statement> body = body(opening, "end" + opening.text());
        tokens.next();
        return body;
    }

    /** The body of the statement {@code opening}, up to the name of one of {@code closers}, the last of which ends it. */
    private List<Statement> body(Token opening, String... closers) {
        tokens.skip(":");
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
                statements.add(printing(new Node.Constant(token.text()), token.span()));
            } else if (token.kind() == Kind.OUTPUT_START) {
                statements.add(print());
                tokens.expectEnd();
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
            case "with" -> with(name);
            case "filter" -> printing(captured(name, expressions::filterChain), name.span());
            case "print" -> print();
            case "macro" -> reuse.macro(name);
            case "call" -> reuse.call(name);
            case "include" -> reuse.include();
            case "import" -> reuse.importAll();
            case "from" -> reuse.importSome();
            case "extends" -> reuse.extend();
            case "block" -> reuse.block(name);
            default -> throw refusal(name, closers);
        };
        tokens.expectEnd();
        return statement;
    }

    private static InputException refusal(Token name, List<String> closers) {
        String word = name.text();
        String known = "the statements are " + String.join(", ", STATEMENTS);
        String instead = LACKING.get(word);
        if (instead != null) {
            return name.span().error("the statement \"" + word + "\" is not supported", instead);
        } else if (WORDS.contains(word)) {
            return name.span()
                    .error(
                            "unexpected \"" + word + "\"",
                            closers.isEmpty()
                                    ? "no statement is open here"
                                    : "the open statement needs {% " + closers.get(closers.size() - 1) + " %} first");
        }
        return new InputException(Diagnostic.of("unknown statement \"" + word + "\"")
                .at(name.span().range())
                .suggesting(word, WORDS, known));
    }

    private Statement print() {
        Token first = tokens.peek();
        Node node = expressions.tuple();
        return printing(node, tokens.since(first));
    }

    static Statement printing(Node node, Span span) {
        return (context, output) -> {
            if (!context.page().shows(output)) {
                return;
            }
            Object value = span.evaluate(() -> Results.finish(Undefined.printable(node.evaluate(context))));
            if (value != null) {
                output.add(value);
            }
        };
    }

    private Statement conditional(Token opening) {
        int mark = tokens.mark();
        Node condition = expressions.tupleBeforeIf();
        List<Statement> then = body(opening, "elif", "else", "endif");
        List<Statement> otherwise = tokens.skip("elif") ? List.of(conditional(opening)) : elseBranch(opening, "endif");
        tokens.branchSince(mark);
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
        boolean recursive = tokens.skip("recursive");
        Span span = tokens.since(opening);
        List<Statement> body = body(opening, "else", "endfor");
        return new ForLoop(target, sequence, filter, recursive, body, elseBranch(opening, "endfor"), span);
    }

    private Statement assignment(Token opening) {
        Target target = targets();
        Span span = tokens.since(opening);
        Node value = tokens.skip("=") ? expressions.tuple() : captured(opening, expressions::filtered);
        return (context, output) -> span.evaluate(() -> {
            target.assign(context, value.evaluate(context));
            return null;
        });
    }

    private Statement with(Token opening) {
        List<Map.Entry<Target, Node>> assignments = new ArrayList<>();
        while (!tokens.at(Kind.TAG_END)) {
            if (!assignments.isEmpty()) {
                tokens.expect(",");
            }
            Target target = targets();
            tokens.expect("=");
            assignments.add(Map.entry(target, expressions.expression()));
        }
        Span span = tokens.since(opening);
        List<Statement> body = closedBody(opening);
        return (context, output) -> span.evaluate(() -> {
            Context inner = context.inner();
            assignments.forEach(
                    each -> each.getKey().assign(inner, each.getValue().evaluate(context)));
            Statement.runAll(body, inner, output);
            return null;
        });
    }

    private Node captured(Token opening, UnaryOperator<Node> filters) {
        Node filtered = filters.apply(context -> context.get(CAPTURED));
        List<Statement> body = closedBody(opening);
        return context -> {
            Context inner = context.inner();
            inner.set(CAPTURED, Statement.asValue(body, inner));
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
