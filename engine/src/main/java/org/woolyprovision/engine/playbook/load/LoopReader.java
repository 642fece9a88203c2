package org.woolyprovision.engine.playbook.load;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads {@code loop}, {@code with_items}, {@code with_list} and {@code loop_control}. */
final class LoopReader {
    private static final List<String> FORMS = List.of("loop", "with_items", "with_list");

    private LoopReader() {}

    static Optional<Loop> read(Fields fields) {
        Fields control = new Fields(
                        fields.read("loop_control", value -> value.asMapping("\"loop_control\""))
                                .orElse(new YamlNode.Mapping(Map.of(), fields.range())),
                        fields.problems())
                .checked(Vocabulary.LOOP_CONTROL);
        String variable = control.read("loop_var", Scalars::variableName).orElse("item");
        Optional<String> index = control.read("index_var", Scalars::variableName);
        Optional<Object> label = control.read("label", LoopReader::raw);
        List<YamlNode.Entry> loops =
                List.copyOf(fields.filter(FORMS::contains).mapping().entries());
        if (loops.size() > 1) {
            fields.problems()
                    .add(Diagnostic.of("a task has only one loop, and this one has \""
                                    + loops.get(0).key() + "\" already")
                            .at(loops.get(1).keyRange())
                            .withRemedy("join the lists with +, or loop over an include_tasks"));
        }
        return loops.stream()
                .findFirst()
                .flatMap(loop -> fields.problems()
                        .attempt(() -> new Loop(
                                items(loop),
                                loop.value().range(),
                                loop.key().equals("with_items"),
                                variable,
                                index,
                                label)));
    }

    private static Object items(YamlNode.Entry loop) {
        YamlNode value = loop.value();
        boolean mayBeList =
                value instanceof YamlNode.Sequence || (value instanceof YamlNode.Scalar scalar && scalar.isTemplate());
        if (value.isNull() || (!mayBeList && !loop.key().equals("with_items"))) {
            throw value.error(
                    "\"" + loop.key() + "\" needs a list",
                    "write the items as a list, or name a variable as in \"{{ names }}\"");
        }
        return raw(value);
    }

    private static Object raw(YamlNode value) {
        return Objects.requireNonNull(value.raw());
    }
}
