package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.PlayRoles;
import org.woolyprovision.engine.playbook.Role;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.load.Context.RoleLayer;
import org.woolyprovision.engine.playbook.load.Handlers.Origin;
import org.woolyprovision.engine.yaml.YamlNode;

/** Turns a use of a role into its steps, and gives the play the role's handlers and variables. */
final class RoleLoader {
    private RoleLoader() {}

    /** An entry of a play's {@code roles}. */
    static List<Step> listed(YamlNode node, Context context) {
        RoleUse use = read(() -> RoleUse.listed(node, context), context);
        show(use, true, context);
        return steps(use, context, Origin.LISTED_ROLE, List.of(), Optional.empty());
    }

    /** An {@code import_role} or {@code include_role}, with its raw {@code vars}. */
    static List<Step> called(StepKeys arguments, Map<String, Object> variables, Context context, boolean imported) {
        RoleUse use = read(() -> RoleUse.called(arguments, context), context);
        show(use, use.choice("public", imported), context);
        List<Role> callers = context.keywords()
                .role()
                .map(caller -> KeywordReader.joined(List.of(caller), caller.callers()))
                .orElse(List.of());
        return steps(use, context, Origin.IMPORTED_ROLE, callers, Optional.of(variables));
    }

    private static RoleUse read(Supplier<RoleUse> reader, Context context) {
        try {
            return reader.get();
        } catch (InputException e) {
            context.play().handlers().someAreUnknown();
            throw e;
        }
    }

    private static void show(RoleUse use, boolean isPublic, Context context) {
        context.play()
                .shown()
                .add(new PlayRoles(
                        isPublic ? use.withDependencies(RoleUse::defaults) : Map.of(),
                        isPublic ? use.withDependencies(RoleUse::variables) : Map.of(),
                        List.of(use.role().name()),
                        use.dependencyNames().toList()));
    }

    private static List<Step> steps(
            RoleUse use,
            Context outer,
            Origin origin,
            List<Role> callers,
            Optional<Map<String, Object>> callVariables) {
        Map<String, Object> entryVariables = KeywordReader.variables(use.entry());
        RoleLayer layer = new RoleLayer(
                use.role().folder(),
                use.defaults(),
                KeywordReader.merged(List.of(use.variables(), entryVariables)),
                use.parameters());
        List<Step> steps = new ArrayList<>();
        // A dependency sees the entry's vars through the layer, where its own vars outrank them.
        Context forDependencies =
                outer.extend(use.entry().filter(key -> !key.equals("vars"))).inside(layer);
        use.dependencies()
                .forEach(dependency ->
                        steps.addAll(steps(dependency, forDependencies, origin, callers, Optional.empty())));

        Context context = outer.with(KeywordReader.inRole(
                        KeywordReader.extend(outer.keywords(), use.entry()), role(use, outer.roles(), callers)))
                .inside(layer);
        Handlers handlers = context.play().handlers();
        try {
            enter(use, "handlers", context)
                    .ifPresent(inner -> handlers.read(inner.readList("a file of handlers"), origin, inner));
        } catch (InputException e) {
            e.diagnostics().forEach(context.problems()::add);
            handlers.someAreUnknown();
        }
        List<Step> own = new ArrayList<>();
        context.problems().attempt(() -> ArgumentSpecs.check(use, context)).ifPresent(own::addAll);
        context.problems()
                .attempt(() ->
                        enter(use, "tasks", context).map(StepLoader::ofFile).orElse(List.of()))
                .ifPresent(own::addAll);
        Block.RoleRun run = use.run(callVariables);
        if (!own.isEmpty()) {
            steps.add(new Block(List.copyOf(own), List.of(), List.of(), Optional.empty(), Optional.of(run)));
        }
        return steps;
    }

    private static Optional<Context> enter(RoleUse use, String part, Context context) {
        return use.role()
                .file(part, use.choices().mapping().get(part + "_from"))
                .map(file -> context.entering(file, use.reference()));
    }

    private static Role role(RoleUse use, List<RoleLayer> parents, List<Role> callers) {
        return new Role(
                use.role().name(),
                use.role().folder(),
                KeywordReader.merged(List.of(
                        use.ofDependencies(RoleUse::defaults),
                        inherited(parents, RoleLayer::defaults),
                        use.defaults())),
                KeywordReader.merged(
                        List.of(inherited(parents, RoleLayer::variables), use.withDependencies(RoleUse::variables))),
                KeywordReader.merged(List.of(inherited(parents, RoleLayer::parameters), use.parameters())),
                callers);
    }

    private static Map<String, Object> inherited(
            List<RoleLayer> parents, Function<RoleLayer, Map<String, Object>> kind) {
        return KeywordReader.merged(parents.stream().map(kind).toList());
    }
}
