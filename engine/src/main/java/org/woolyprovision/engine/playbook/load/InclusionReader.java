package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.playbook.Included;
import org.woolyprovision.engine.playbook.Inclusion;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;

/** Reads what one include names: now if that can be done, and otherwise once for each name that hosts give it. */
final class InclusionReader {
    private static final int DEEPEST = 200;
    private static final Pattern MARKUP = Pattern.compile("\\{[{%].*[}%]}", Pattern.DOTALL);

    private final IncludeTarget target;
    private final Mapping written;
    private final SourceRange source;
    private final Context context;
    private final Map<List<String>, Supplier<Included>> byArguments = new ConcurrentHashMap<>();

    InclusionReader(IncludeTarget target, Mapping written, SourceRange source, Context context) {
        this.target = target;
        this.written = written;
        this.source = source;
        this.context = context;
    }

    Inclusion read() {
        List<String> templated = written.entries().stream()
                .filter(entry -> Names.isTemplate(entry.value()))
                .map(Entry::key)
                .toList();
        written.entries().forEach(entry -> entry.value().raw());
        if (templated.isEmpty()
                && !context.nesting().isBehind(source)
                && absence(written).isEmpty()) {
            Context inner = context.behind(source, context.loading());
            try {
                return Inclusion.of(included(written, inner));
            } finally {
                context.play().handlers().takeFrom(inner.play().handlers());
            }
        }
        if (!templated.isEmpty() || !context.nesting().isBehind(source)) {
            context.play().handlers().someAreUnknown();
        }
        List<Included> candidates = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        if (templated.equals(List.of(target.fileArgument()))
                && !context.nesting().isSpeculative()) {
            likelyNames().forEach(name -> tryOut(name, candidates, warnings));
        } else if (target instanceof IncludeTarget.OfRole && !templated.isEmpty()) {
            noteRoles();
        }
        return new Inclusion(Optional.empty(), this::choose, List.copyOf(candidates), List.copyOf(warnings));
    }

    private Supplier<Included> choose(Scope scope) {
        Mapping arguments = Names.forHost(written, scope);
        List<String> key = arguments.entries().stream()
                .map(entry -> entry.key() + "=" + entry.value().raw())
                .toList();
        // What is missing now may yet be written by a task, so only what was found is remembered.
        return () ->
                byArguments.computeIfAbsent(key, unused -> readApart(arguments)).get();
    }

    private Supplier<Included> readApart(Mapping arguments) {
        absence(arguments).ifPresent(missing -> {
            throw new Inclusion.MissingException(missing.diagnostics());
        });
        if (context.nesting().includes().size() >= DEEPEST) {
            throw written.error(
                    "includes lead to one another more than " + DEEPEST + " deep",
                    "give this one a condition that ends the recursion");
        }
        try {
            Included included = checked(arguments, context);
            return () -> included;
        } catch (InputException e) {
            return () -> {
                throw e;
            };
        }
    }

    private Included checked(Mapping arguments, Context outer) {
        Context inner = outer.behind(source, outer.loading().apart());
        Optional<Included> included = inner.problems().attempt(() -> included(arguments, inner));
        inner.problems().throwIfAny();
        return included.orElseThrow();
    }

    private Included included(Mapping arguments, Context inner) {
        List<Step> steps = target.steps(arguments, inner);
        return new Included(
                KeywordValues.literal(target.name(arguments), "the name of an include"),
                steps,
                inner.play().handlers().inOrder(),
                inner.play().roles());
    }

    private Optional<InputException> absence(Mapping arguments) {
        try {
            target.locate(arguments, context);
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(e);
        }
    }

    /** The files that fit the text around the template. Beside a playbook, too much else fits a bare ending. */
    private List<String> likelyNames() {
        String text = written.get(target.fileArgument())
                .orElseThrow()
                .asScalar("a name")
                .text();
        Matcher markup = MARKUP.matcher(text);
        if (!markup.find()) {
            return List.of();
        }
        String before = text.substring(0, markup.start());
        String after = text.substring(markup.end());
        String subfolder = before.substring(0, before.lastIndexOf('/') + 1);
        return new Diagnostics()
                        .attempt(() -> target.home(written, context))
                        .filter(home ->
                                !before.isEmpty() || !home.equals(context.play().folder()))
                        .stream()
                        .flatMap(home -> Folders.list(Folders.resolve(home, subfolder)).stream())
                        .filter(file -> !context.nesting().files().contains(file))
                        .map(file -> subfolder + Folders.nameOf(file))
                        .filter(name -> name.matches(".*\\.ya?ml") && name.startsWith(before) && name.endsWith(after))
                        .toList();
    }

    private void tryOut(String name, List<Included> candidates, List<String> warnings) {
        Map<String, YamlNode> arguments = new LinkedHashMap<>();
        written.entries().forEach(entry -> arguments.put(entry.key(), entry.value()));
        arguments.put(target.fileArgument(), StepLoader.text(name, source));
        try {
            candidates.add(checked(StepLoader.mapping(arguments, written.range()), context.speculating()));
        } catch (InputException e) {
            warnings.add("the run stops if the include at " + source + " leads to " + name + ": "
                    + e.diagnostics().get(0));
        }
    }

    /** A saved plan must go stale with a role that its dry run could not name. */
    private void noteRoles() {
        Optional<Path> named = Names.isTemplate(target.name(written))
                ? Optional.empty()
                : new Diagnostics()
                        .attempt(() ->
                                RoleFolder.find(target.name(written), context).folder());
        Stream.of(named.orElse(context.play().folder().resolve("roles")))
                .filter(Files::isDirectory)
                .forEach(InputLog::note);
    }
}
