package org.woolyprovision.engine.playbook.load;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.expression.LookupKind;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads {@code loop}, the {@code with_} keywords and {@code loop_control}. */
final class LoopReader {
    private static final String WITH = "with_";

    private LoopReader() {}

    static Optional<Loop> read(StepKeys fields, Action action) {
        Loop.Control control = control(new StepKeys(
                        fields.read("loop_control", value -> value.asMapping("\"loop_control\""))
                                .orElse(new YamlNode.Mapping(Map.of(), fields.range())),
                        fields.problems())
                .checked(Vocabulary.LOOP_CONTROL));
        List<YamlNode.Entry> loops = List.copyOf(fields.filter(key -> key.equals("loop") || key.startsWith(WITH))
                .mapping()
                .entries());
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
                        .attempt(() ->
                                new Loop(items(loop), loop.value().range(), lookup(loop), action.name(), control)));
    }

    private static Loop.Control control(StepKeys control) {
        return new Loop.Control(
                control.read("loop_var", LoopReader::name).orElse("item"),
                control.read("index_var", LoopReader::name),
                control.read("label", LoopReader::raw),
                control.read("pause", value -> KeywordValues.numberOrTemplate(value, "\"pause\"", false))
                        .orElse(0L),
                control.read("extended", value -> KeywordValues.flagOrTemplate(value, "\"extended\""))
                        .orElse(false),
                control.read("extended_allitems", value -> KeywordValues.flagOrTemplate(value, "\"extended_allitems\""))
                        .orElse(true),
                control.readEach("break_when", KeywordValues::condition));
    }

    private static Object name(YamlNode value) {
        return value.asScalar("a variable's name").isTemplate() ? raw(value) : KeywordValues.variableName(value);
    }

    private static Optional<LookupKind> lookup(YamlNode.Entry loop) {
        return loop.key().startsWith(WITH)
                ? Optional.of(LookupKind.named(loop.key().substring(WITH.length())))
                : Optional.empty();
    }

    private static Object items(YamlNode.Entry loop) {
        YamlNode value = loop.value();
        boolean mayBeList =
                value instanceof YamlNode.Sequence || (value instanceof YamlNode.Scalar scalar && scalar.isTemplate());
        if (value.isNull() || (!mayBeList && loop.key().equals("loop"))) {
            throw value.error(
                    "\"" + loop.key() + "\" needs a list",
                    "write the items as a list, or name a variable as in \"{{ names }}\"");
        }
        return loop.key().startsWith(WITH)
                        && value instanceof YamlNode.Scalar scalar
                        && scalar.value() instanceof String
                ? raw(scalar.part(scalar.text().strip(), scalar.range()))
                : raw(value);
    }

    private static Object raw(YamlNode value) {
        return Objects.requireNonNull(value.raw());
    }
}
