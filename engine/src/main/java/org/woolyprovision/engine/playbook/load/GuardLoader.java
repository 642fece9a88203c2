package org.woolyprovision.engine.playbook.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.ModuleSpec;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.BlockGuard;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;

/** Reads a block's guard. It stands among the {@code vars}, since a keyword of our own would leave Ansible's language. */
final class GuardLoader {
    private static final List<String> OPTIONS = List.of("batches", "keep", "needed", "settings");

    private GuardLoader() {}

    /** The block's keys with the guard taken out of its {@code vars}. */
    static StepKeys without(StepKeys block) {
        Map<String, Entry> keys = new LinkedHashMap<>(block.mapping().byKey());
        keys.computeIfPresent(
                "vars",
                (key, entry) -> entry.value() instanceof Mapping vars
                        ? new Entry(
                                key,
                                entry.keyRange(),
                                new StepKeys(vars, block.problems())
                                        .filter(name -> !name.equals(BlockGuard.VARIABLE))
                                        .mapping())
                        : entry);
        return new StepKeys(new Mapping(keys, block.range()), block.problems());
    }

    /** {@code steps} are all of the block's. */
    static Optional<BlockGuard> read(StepKeys block, List<Step> steps, Context context) {
        return block.mapping()
                .get("vars")
                .flatMap(vars -> vars instanceof Mapping mapping ? mapping.get(BlockGuard.VARIABLE) : Optional.empty())
                .flatMap(node -> context.problems().attempt(() -> guard(node, steps, context)));
    }

    private static BlockGuard guard(YamlNode node, List<Step> steps, Context context) {
        if (holdsAGuard(steps)) {
            throw node.error("a guarded block holds another", "put the two blocks side by side");
        }
        StepKeys fields = new StepKeys(node.asMapping(BlockGuard.VARIABLE), context.problems());
        ModuleRegistry modules = context.loading().modules();
        List<String> guards = modules.all().stream()
                .filter(ModuleSpec::isGuard)
                .map(ModuleSpec::name)
                .toList();
        List<Entry> named = List.copyOf(
                fields.filter(key -> !OPTIONS.contains(key)).mapping().entries());
        for (Entry entry : named) {
            if (modules.find(entry.key()).filter(ModuleSpec::isGuard).isEmpty()) {
                List<String> known = KeywordReader.joined(guards, OPTIONS);
                throw new InputException(
                        Diagnostic.of("\"" + entry.key() + "\" is neither a guard nor an option of one")
                                .at(entry.keyRange())
                                .suggesting(entry.key(), known, "use " + String.join(", ", known)));
            }
        }
        if (named.size() != 1) {
            throw node.error(
                    BlockGuard.VARIABLE + " must name one guard",
                    "give one of " + String.join(", ", guards) + ", with its arguments");
        }
        Entry entry = named.get(0);
        return new BlockGuard(
                TaskLoader.call(
                        new Action(entry.key(), entry),
                        modules.find(entry.key()).orElseThrow(),
                        fields,
                        context),
                node.range(),
                context.keywords(),
                fields.read("settings", KeywordValues::variableName).orElse("provision"),
                fields.read("needed", value -> KeywordValues.flagOrTemplate(value, "\"needed\""))
                        .orElse(false),
                fields.read("keep", value -> KeywordValues.flagOrTemplate(value, "\"keep\""))
                        .orElse(false),
                fields.read("batches", value -> KeywordValues.flag(value, "\"batches\""))
                        .orElse(true));
    }

    private static boolean holdsAGuard(List<Step> steps) {
        return steps.stream()
                .anyMatch(step -> step instanceof Block block
                        ? block.guard().isPresent()
                                || Stream.of(block.steps(), block.rescue(), block.always())
                                        .anyMatch(GuardLoader::holdsAGuard)
                        : step instanceof Include include && holdsAGuard(include.steps()));
    }
}
