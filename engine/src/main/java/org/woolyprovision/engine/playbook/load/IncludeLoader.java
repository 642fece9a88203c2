package org.woolyprovision.engine.playbook.load;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.load.Context.Gate;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads the imports and includes of task files and roles. Both kinds are loaded now. */
final class IncludeLoader {
    private static final List<String> ROLE_ARGUMENTS =
            List.of("name", "tasks_from", "handlers_from", "defaults_from", "vars_from");

    private IncludeLoader() {}

    /** The steps of an import, each of which has the import's keywords. */
    static List<Step> imported(Action action, Fields fields, Context outer) {
        Context context = outer.extend(fields);
        return steps(action, arguments(action, fields, List.of()), context);
    }

    static Include included(Action action, Fields fields, Context outer) {
        Context shared = outer.with(KeywordReader.including(outer.keywords(), KeywordReader.variables(fields)));
        Keywords own = KeywordReader.extend(shared.keywords(), fields.filter(key -> !key.equals("vars")))
                .searching(outer.searchPath());
        Optional<Loop> loop = LoopReader.read(fields, action);
        Gate.Kind kind = fields.has("when") || fields.has("tags") ? Gate.Kind.CONDITIONAL : Gate.Kind.PLAIN_INCLUDE;
        Context behind = shared.behind(new Gate(fields.range(), loop.isPresent() ? Gate.Kind.LOOP : kind));
        Fields arguments = arguments(action, fields, List.of("apply"));
        Context inner = arguments
                .read(
                        "apply",
                        value -> behind.extend(
                                outer.site().fields(value, "\"apply\"").checked(Vocabulary.APPLY)))
                .orElse(behind);
        return new Include(
                fields.name().orElse(action.name()), fields.range(), own, loop, steps(action, arguments, inner));
    }

    static Context enterFile(Fields arguments, Context context, String subfolder) {
        YamlNode name = arguments.mapping().get("file").orElseThrow();
        return context.entering(Lookup.file("file of " + subfolder, name, context.importFolders(subfolder)), name);
    }

    private static Fields arguments(Action action, Fields fields, List<String> more) {
        List<String> names = action.name().endsWith("_role") ? ROLE_ARGUMENTS : List.of("file");
        return action.arguments(fields, names.get(0), Set.copyOf(KeywordReader.joined(names, more)));
    }

    private static List<Step> steps(Action action, Fields arguments, Context context) {
        return action.name().endsWith("_role")
                ? RoleLoader.called(arguments, context, action.name().equals("import_role"))
                : StepLoader.ofFile(enterFile(arguments, context, "tasks"));
    }
}
