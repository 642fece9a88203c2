package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads lists of tasks, and the blocks in them. */
final class StepLoader {
    private static final List<String> META_ACTIONS = Arrays.stream(Meta.Action.values())
            .map(action -> action.name().toLowerCase(Locale.ROOT))
            .toList();

    private StepLoader() {}

    /** The steps under one key of a play or block. */
    static List<Step> under(String key, StepKeys fields, Context context) {
        return steps(fields.read(key, value -> value.asList("\"" + key + "\"")).orElse(List.of()), context);
    }

    /** The steps of the file that the context has entered last. */
    static List<Step> ofFile(Context context) {
        return steps(context.readList("a file of tasks"), context);
    }

    private static List<Step> steps(List<YamlNode> nodes, Context context) {
        List<Step> steps = new ArrayList<>();
        nodes.forEach(
                node -> context.problems().attempt(() -> step(node, context)).ifPresent(steps::addAll));
        return List.copyOf(steps);
    }

    static List<Step> step(YamlNode node, Context context) {
        if (!(node instanceof YamlNode.Mapping mapping)) {
            throw node.error(
                    "a task must be a mapping",
                    "write \"- module: arguments\", with a colon and a space after the module's name");
        }
        StepKeys fields = new StepKeys(mapping, context.problems());
        if (fields.has("block")) {
            return List.of(block(fields.checked(Vocabulary.BLOCK), context));
        }
        Action action = Action.find(fields, context.loading().modules());
        StepKeys rest = fields.filter(key -> !key.equals(action.entry().key()));
        return switch (action.name()) {
            case "meta" -> List.of(meta(action, rest.checked(Vocabulary.META), context));
            case "import_tasks", "import_role" ->
                IncludeLoader.imported(action, rest.checked(Vocabulary.IMPORT), context);
            case "include_tasks", "include_role" ->
                List.of(IncludeLoader.included(action, rest.checked(Vocabulary.INCLUDE), context, "tasks"));
            default ->
                TaskLoader.task(action, rest, Vocabulary.TASK, context)
                        .<List<Step>>map(List::of)
                        .orElse(List.of());
        };
    }

    private static Block block(StepKeys fields, Context outer) {
        Context context = outer.extend(GuardLoader.without(fields));

        List<Step> steps = under("block", fields, context);
        List<Step> rescue = under("rescue", fields, context);
        List<Step> always = under("always", fields, context);
        List<Step> all = Stream.of(steps, rescue, always).flatMap(List::stream).toList();
        return new Block(steps, rescue, always, GuardLoader.read(fields, all, context), Optional.empty());
    }

    static Meta meta(Action action, StepKeys fields, Context context) {
        Keywords keywords = KeywordReader.extend(context.keywords(), fields);
        YamlNode value = action.entry().value();
        if (value instanceof YamlNode.Scalar scalar && scalar.text().equals("refresh_inventory")) {
            throw value.error(
                    "\"meta: refresh_inventory\" is not supported",
                    "the inventory is read once; put what follows into a playbook of its own, and run that next");
        }
        String name = KeywordValues.oneOf(value, "meta", META_ACTIONS);
        if (name.equals("end_role") && context.keywords().role().isEmpty()) {
            throw value.error("this task is in no role", "use end_host or end_play");
        }
        return new Meta(Meta.Action.valueOf(name.toUpperCase(Locale.ROOT)), fields.range(), keywords);
    }

    /** A task that Ansible adds by itself, read as if it were written at {@code place}. */
    static List<Step> implicit(
            String name,
            String module,
            Map<String, YamlNode> arguments,
            boolean always,
            SourceRange place,
            Context context) {
        if (context.loading().modules().find(module).isEmpty()) {
            throw new InputException(
                    Diagnostic.of("\"" + name + "\" needs the module \"" + module + "\", which is not installed")
                            .at(place)
                            .withRemedy("put the core modules on the class path"));
        }
        Map<String, YamlNode> keys = new LinkedHashMap<>();
        keys.put("name", text(name, place));
        keys.put(module, mapping(arguments, place));
        if (always) {
            keys.put("tags", text("always", place));
        }
        return step(mapping(keys, place), context);
    }

    static YamlNode.Scalar text(String text, SourceRange place) {
        return new YamlNode.Scalar(text, text, true, place);
    }

    static YamlNode.Mapping mapping(Map<String, YamlNode> values, SourceRange place) {
        Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
        values.forEach((key, value) -> entries.put(key, new YamlNode.Entry(key, place, value)));
        return new YamlNode.Mapping(entries, place);
    }
}
