package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Parses the statements by which text is used again: macros, includes, imports and inheritance. */
final class ReuseParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final TemplateParser statements;
    private final Syntax syntax;
    private final Map<String, TemplateRun.Block> blocks = new LinkedHashMap<>();

    ReuseParser(Tokens tokens, ExpressionParser expressions, TemplateParser statements, Syntax syntax) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.statements = statements;
        this.syntax = syntax;
    }

    List<TemplateRun.Block> blocks() {
        return List.copyOf(blocks.values());
    }

    Statement macro(Token opening) {
        String name = tokens.expectName("the macro's name").text();
        Macro macro = macroBody(opening, name, parameters());
        return (context, output) -> context.set(name, macro.in(context));
    }

    Statement call(Token opening) {
        List<Macro.Parameter> parameters = tokens.at("(") ? parameters() : List.of();
        Token first = tokens.peek();
        if (!(expressions.expression() instanceof LateCall call)) {
            throw tokens.since(first).error("\"call\" needs a macro to call", "write {% call NAME(ARGUMENTS) %}");
        }
        Macro caller = macroBody(opening, "caller", parameters);
        return TemplateParser.printing(call.withNamed("caller", caller::in), call.span());
    }

    private List<Macro.Parameter> parameters() {
        List<Macro.Parameter> parameters = new ArrayList<>();
        tokens.expect("(");
        tokens.separated(")", () -> {
            Token name = tokens.expectName("a parameter's name");
            Node fallback = tokens.skip("=") ? expressions.expression() : null;
            if (fallback == null && parameters.stream().anyMatch(earlier -> earlier.fallback() != null)) {
                throw name.span().error("a parameter without a default follows one with a default", "move it forward");
            }
            parameters.add(new Macro.Parameter(name.text(), fallback));
        });
        return parameters;
    }

    private Macro macroBody(Token opening, String name, List<Macro.Parameter> parameters) {
        int start = tokens.position();
        List<Statement> body = statements.closedBody(opening);
        Set<String> specials = new HashSet<>(List.of("varargs", "kwargs", "caller"));
        specials.retainAll(tokens.namesSince(start));
        parameters.forEach(parameter -> specials.remove(parameter.name()));
        return new Macro(name, parameters, specials, body);
    }

    Statement include() {
        TemplateName reference = reference();
        boolean optional = tokens.skip("ignore");
        if (optional) {
            tokens.expect("missing");
        }
        boolean withContext = withContext(true);
        return (context, output) -> (optional ? reference.find(context) : Optional.of(reference.require(context)))
                .ifPresent(template -> reference.run(template, context, withContext, output));
    }

    Statement importAll() {
        TemplateName reference = reference();
        tokens.expect("as");
        String name = tokens.expectName("a name for what is imported").text();
        boolean withContext = withContext(false);
        return (context, output) -> context.set(name, exports(reference, context, withContext));
    }

    Statement importSome() {
        TemplateName reference = reference();
        tokens.expect("import");
        Map<String, String> names = new LinkedHashMap<>();
        do {
            Token name = tokens.expectName("a name to import");
            if (name.text().startsWith("_")) {
                throw name.span().error("a name that starts with \"_\" cannot be imported", "rename it");
            }
            names.put((tokens.skip("as") ? tokens.expectName("the new name") : name).text(), name.text());
        } while (tokens.skip(",") && !tokens.peekSecond().is("context"));
        boolean withContext = withContext(false);
        return (context, output) -> {
            Map<String, Object> exports = exports(reference, context, withContext);
            names.forEach((alias, name) -> context.set(alias, Access.item(exports, name)));
        };
    }

    private static Map<String, Object> exports(TemplateName reference, Context context, boolean withContext) {
        return reference
                .run(reference.require(context), context, withContext, new Output())
                .exports();
    }

    Statement extend() {
        TemplateName reference = reference();
        return (context, output) -> reference.span().evaluate(() -> {
            context.page().extend(reference.require(context));
            return null;
        });
    }

    Statement block(Token opening) {
        Token name = tokens.expectName("the block's name");
        boolean scoped = tokens.skip("scoped");
        boolean required = tokens.skip("required");
        TemplateRun.Block block = new TemplateRun.Block(name.text(), statements.closedBody(opening), scoped, required);
        tokens.skip(name.text());
        if (blocks.put(name.text(), block) != null) {
            throw name.span().error("the block " + name.describe() + " is defined twice", "rename one");
        }
        return (context, output) -> name.span().evaluate(() -> {
            if (context.page().shows(output)) {
                context.page().print(block, context, output);
            }
            return null;
        });
    }

    private TemplateName reference() {
        Token first = tokens.peek();
        Node names = expressions.expression();
        return new TemplateName(names, syntax, tokens.since(first));
    }

    private boolean withContext(boolean usually) {
        boolean with = tokens.skip("with");
        if (!with && !tokens.skip("without")) {
            return usually;
        }
        tokens.expect("context");
        return with;
    }
}
