package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.InputException;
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
        expose(use, true, context);
        return steps(use, context, Origin.LISTED_ROLE, false);
    }

    /** An {@code import_role} or {@code include_role}, which runs however often it is called. */
    static List<Step> called(Fields arguments, Context context, boolean exposed) {
        RoleUse use = read(() -> RoleUse.called(arguments, context), context);
        if (exposed) {
            expose(use, false, context);
        }
        return steps(use, context, Origin.IMPORTED_ROLE, true);
    }

    private static RoleUse read(Supplier<RoleUse> reader, Context context) {
        try {
            return reader.get();
        } catch (InputException e) {
            context.play().handlers().someAreUnknown();
            throw e;
        }
    }

    private static void expose(RoleUse use, boolean listed, Context context) {
        context.play()
                .exposed()
                .add(new PlayParts.Exposed(
                        listed, use.withDependencies(RoleUse::defaults), use.withDependencies(RoleUse::variables)));
    }

    private static List<Step> steps(RoleUse use, Context outer, Origin origin, boolean called) {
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
        use.dependencies().forEach(dependency -> steps.addAll(steps(dependency, forDependencies, origin, false)));

        Context context = outer.with(KeywordReader.inRole(
                        KeywordReader.extend(outer.keywords(), use.entry()), role(use, outer.roles())))
                .inside(layer);
        Handlers handlers = context.play().handlers();
        try {
            enter(use, "handlers", context)
                    .ifPresent(inner -> handlers.read(inner.readList("a file of handlers"), origin, inner));
        } catch (InputException e) {
            e.diagnostics().forEach(context.problems()::add);
            handlers.someAreUnknown();
        }
        List<Step> own = context.problems()
                .attempt(() ->
                        enter(use, "tasks", context).map(StepLoader::ofFile).orElse(List.of()))
                .orElse(List.of());
        if (called
                || use.allowsDuplicates()
                || own.isEmpty()
                || context.play()
                        .runs()
                        .runs(
                                use.identity(),
                                use.role().name(),
                                context,
                                use.reference().range())) {
            steps.addAll(own);
        }
        return steps;
    }

    private static Optional<Context> enter(RoleUse use, String part, Context context) {
        return use.role()
                .file(part, use.choices().mapping().get(part + "_from"))
                .map(file -> context.entering(file, use.reference()));
    }

    private static Role role(RoleUse use, List<RoleLayer> parents) {
        return new Role(
                use.role().name(),
                use.role().folder(),
                KeywordReader.merged(List.of(
                        use.ofDependencies(RoleUse::defaults),
                        inherited(parents, RoleLayer::defaults),
                        use.defaults())),
                KeywordReader.merged(
                        List.of(inherited(parents, RoleLayer::variables), use.withDependencies(RoleUse::variables))),
                KeywordReader.merged(List.of(inherited(parents, RoleLayer::parameters), use.parameters())));
    }

    private static Map<String, Object> inherited(
            List<RoleLayer> parents, Function<RoleLayer, Map<String, Object>> kind) {
        return KeywordReader.merged(parents.stream().map(kind).toList());
    }
}
