package org.woolyprovision.engine.playbook.load;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.module.Argument;
import org.woolyprovision.engine.module.ArgumentLayer;
import org.woolyprovision.engine.module.ModuleCall;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.ModuleSpec;
import org.woolyprovision.engine.playbook.BlockGuard;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Retry;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;

/** Reads a task that calls a module. */
final class TaskLoader {
    private TaskLoader() {}

    /** Empty where the task has faults, which are recorded. {@code fields} are its keys but for the action. */
    static Optional<Task> task(Action action, StepKeys fields, Vocabulary place, Context context) {
        ModuleRegistry modules = context.loading().modules();
        ModuleSpec module = modules.find(action.entry().key()).orElseThrow();
        if (module.isGuard()) {
            throw action.error(
                    "\"" + action.name() + "\" is a guard, and no task",
                    "name it under " + BlockGuard.VARIABLE + ", in the vars of a block");
        }
        Set<String> misplaced = new HashSet<>();
        for (Entry entry : fields.filter(key -> !place.isKeyword(key)).mapping().entries()) {
            misplaced(entry, action, module, modules).ifPresent(problem -> {
                context.problems().add(problem.at(entry.keyRange()));
                misplaced.add(entry.key());
            });
        }
        StepKeys keys = fields.filter(key -> !misplaced.contains(key)).checked(place);
        Keywords keywords = KeywordReader.extend(context.keywords(), Action.withItsDelegate(keys))
                .searching(context.searchPath());
        NamedSources.noteLookups(fields.mapping(), action, context.searchPath());
        // With arguments astray, the module would only add that they are missing.
        Optional<ModuleCall> call = misplaced.isEmpty()
                ? context.problems().attempt(() -> call(action, module, keys, context.with(keywords)))
                : Optional.empty();
        Object name = keys.name().orElse(action.name());
        Optional<Loop> loop = LoopReader.read(keys, action);
        Optional<String> register = keys.read("register", KeywordValues::variableName);
        List<Object> notifies = context.notifiesOf(keys).stream()
                .flatMap(value -> context.problems().attempt(() -> notification(value, context)).stream())
                .toList();
        List<Expression> changedWhen = keys.readEach("changed_when", KeywordValues::condition);
        List<Expression> failedWhen = keys.readEach("failed_when", KeywordValues::condition);
        Retry retry = new Retry(
                keys.readEach("until", KeywordValues::condition),
                keys.read("retries", value -> KeywordValues.numberOrTemplate(value, "\"retries\"", true)),
                keys.read("delay", value -> KeywordValues.numberOrTemplate(value, "\"delay\"", false)));
        return call.map(checked -> new Task(
                name,
                fields.range(),
                checked,
                context.searchPath(),
                keywords,
                loop,
                register,
                notifies,
                changedWhen,
                failedWhen,
                retry));
    }

    private static Optional<Diagnostic> misplaced(
            Entry entry, Action action, ModuleSpec module, ModuleRegistry modules) {
        String key = Action.shortName(entry.key());
        if (module.argumentNames().contains(key)) {
            return Optional.of(Diagnostic.of("\"" + key + "\" is an argument of \"" + action.name()
                            + "\", and stands among the task's keywords")
                    .withRemedy("indent it under \"" + action.entry().key() + ":\", or under \"args:\""));
        }
        if (modules.find(key).isPresent() || Action.DIRECTIVES.contains(key)) {
            return Optional.of(Diagnostic.of("a task does one thing, and this one has both \"" + action.name()
                            + "\" and \"" + key + "\"")
                    .withRemedy("start a new task with \"- \""));
        }
        return Optional.empty();
    }

    static ModuleCall call(Action action, ModuleSpec module, StepKeys fields, Context context) {
        List<ArgumentLayer> layers = Stream.concat(
                        ModuleDefaults.of(action, context.keywords().moduleDefaults()).stream(),
                        action.layers(fields, module.freeForm()).stream())
                .map(node -> layer(node, module, context))
                .toList();
        return module.call(layers, action.entry().keyRange());
    }

    private static ArgumentLayer layer(YamlNode node, ModuleSpec module, Context context) {
        if (node instanceof YamlNode.Scalar whole) {
            NamedSources.noteAll(context.searchPath());
            return new ArgumentLayer.Whole(whole.template(), whole.range());
        }
        Map<String, Argument> arguments = new LinkedHashMap<>();
        for (Entry entry : node.asMapping("the arguments").entries()) {
            arguments.put(
                    entry.key(),
                    new Argument(
                            raw(entry.value(), context.problems()),
                            entry.keyRange(),
                            entry.value().range()));
        }
        NamedSources.note(module, arguments, context.searchPath());
        return new ArgumentLayer.Written(arguments);
    }

    /** A broken template is recorded and counts as some template, so that the other arguments are still checked. */
    private static @Nullable Object raw(YamlNode value, Diagnostics problems) {
        return value.isNull()
                ? null
                : problems.attempt(value::raw).orElseGet(() -> Template.parse("{{ broken }}", value.range()));
    }

    private static Object notification(YamlNode value, Context context) {
        if (value instanceof YamlNode.Mapping) {
            throw value.error(
                    "YAML reads this handler's name as a mapping, because it holds \": \"", "put the name in quotes");
        }
        YamlNode.Scalar name = value.asScalar("a handler's name");
        if (!name.isTemplate()) {
            context.play().handlers().expect(name);
        }
        return KeywordValues.text(name, "a handler's name");
    }
}
