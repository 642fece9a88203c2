package org.woolyprovision.engine.playbook.load;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Pacing;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads one play. */
final class PlayLoader {
    private PlayLoader() {}

    static Play play(StepKeys written, Imports imports, Loading loading) {
        StepKeys fields = written.checked(Vocabulary.PLAY);
        Object hosts = loading.problems().attempt(() -> hosts(written)).orElse("");
        Object name = fields.name().orElseGet(() -> patternText(hosts));
        PlayParts parts = PlayVariables.read(fields, imports);
        StepKeys inherited = fields.filter(key -> !key.equals("vars"));
        Context context = new Context(
                loading,
                parts,
                KeywordReader.extend(imports.keywords(), inherited),
                new Nesting(imports.files()),
                List.of(),
                List.of());
        fields.read("strategy", value -> KeywordValues.oneOf(value, "strategy", List.of("linear")));
        Pacing pacing = new Pacing(
                fields.read("serial", PlayLoader::serial),
                fields.read(
                        "order",
                        value -> Names.isTemplate(value)
                                ? KeywordValues.text(value, "\"order\"")
                                : KeywordValues.oneOf(value, "order", Pacing.ORDERS)),
                fields.read("max_fail_percentage", PlayLoader::percentage),
                fields.read("force_handlers", value -> KeywordValues.flagOrTemplate(value, "\"force_handlers\"")));

        // The listed roles come first, since any import may use their variables.
        List<Step> roles = roles(fields, context);
        List<List<Step>> sections = List.of(
                KeywordReader.joined(
                        loading.problems()
                                .attempt(() -> gathering(fields, context))
                                .orElse(List.of()),
                        StepLoader.under("pre_tasks", fields, context)),
                KeywordReader.joined(roles, StepLoader.under("tasks", fields, context)),
                StepLoader.under("post_tasks", fields, context));
        // An import's condition does not reach the play's own handlers.
        Context forHandlers = context.with(KeywordReader.extend(Keywords.NONE, inherited));
        parts.handlers()
                .read(
                        fields.read("handlers", value -> value.asList("\"handlers\""))
                                .orElse(List.of()),
                        Handlers.Origin.PLAY,
                        forHandlers);
        parts.handlers().check(loading.problems());
        return new Play(
                name,
                hosts,
                fields.range(),
                parts.folder(),
                loading.isBundled(imports.file()),
                parts.roles(),
                parts.head().variables(),
                parts.head().variableFiles(),
                sections,
                parts.handlers().inOrder(),
                pacing,
                List.copyOf(parts.warnings()));
    }

    private static Object hosts(StepKeys fields) {
        YamlNode hosts = fields.mapping()
                .get("hosts")
                .filter(value -> !value.oneOrMany().isEmpty())
                .orElseThrow(() -> fields.mapping()
                        .error("this play names no hosts", "add \"hosts:\" with a group, a host or all"));
        return hosts instanceof YamlNode.Sequence list
                ? list.items().stream()
                        .map(item -> KeywordValues.text(item, "a host pattern"))
                        .toList()
                : KeywordValues.text(hosts, "\"hosts\"");
    }

    private static String patternText(Object hosts) {
        return hosts instanceof List<?> list
                ? list.stream().map(String::valueOf).collect(Collectors.joining(","))
                : hosts.toString();
    }

    private static Object percentage(YamlNode value) {
        YamlNode.Scalar scalar = value.asScalar("\"max_fail_percentage\"");
        if (scalar.isTemplate()) {
            return KeywordValues.text(value, "\"max_fail_percentage\"");
        }
        String digits = scalar.text().replaceFirst("%$", "");
        if (!digits.matches("\\d{1,3}(\\.\\d+)?") || Double.parseDouble(digits) > 100) {
            throw value.error("\"max_fail_percentage\" must be a number from 0 to 100", "write, for example, 10");
        }
        return scalar.value() instanceof Number number ? number : Double.valueOf(digits);
    }

    private static Object serial(YamlNode value) {
        for (YamlNode size : value.oneOrMany()) {
            try {
                if (!Names.isTemplate(size)) {
                    Pacing.batchSize(Values.text(size.raw()), 1);
                }
            } catch (InputException e) {
                throw new InputException(e.diagnostics().get(0).at(size.range()));
            }
        }
        return Objects.requireNonNull(value.raw());
    }

    private static List<Step> roles(StepKeys fields, Context context) {
        List<Step> steps = new ArrayList<>();
        for (YamlNode entry :
                fields.read("roles", value -> value.asList("\"roles\"")).orElse(List.of())) {
            context.problems().attempt(() -> RoleLoader.listed(entry, context)).ifPresent(steps::addAll);
        }
        return steps;
    }

    private static List<Step> gathering(StepKeys fields, Context context) {
        if (!fields.read("gather_facts", value -> KeywordValues.flag(context.settled(value), "\"gather_facts\""))
                .orElse(true)) {
            return List.of();
        }
        Map<String, YamlNode> arguments = new LinkedHashMap<>();
        for (String option : List.of("gather_subset", "gather_timeout", "fact_path")) {
            fields.mapping().get(option).ifPresent(value -> arguments.put(option, value));
        }
        Keywords play = context.keywords();
        Context own = context.with(play.without(Keywords.Setting.RUN_ONCE));
        if (context.loading().defaults().gathersOnce() && !context.loading().isBundled(context.file())) {
            YamlNode mark = Yaml.parse(SourceText.of("vars: {" + Task.ONLY_WITHOUT_FACTS + ": true}", "gathering"));
            own = own.extend(context.loading().fields(mark, "a task"));
        }
        return StepLoader.implicit(
                "Gathering Facts", "setup", arguments, play.tags().isEmpty(), fields.range(), own);
    }
}
