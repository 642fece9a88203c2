package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.module.ModuleSpec;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Retry;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.VariableFiles;
import org.woolyprovision.engine.yaml.YamlNode;

/** Reads one play. */
final class PlayLoader {
    private PlayLoader() {}

    static Play play(Fields written, Imports imports, Site site) {
        Fields fields = written.checked(Vocabulary.PLAY);
        PlayParts parts = new PlayParts(Folders.holding(imports.file()));
        Fields inherited = fields.filter(key -> !key.equals("vars"));
        Context context = new Context(
                site, parts, KeywordReader.extend(imports.keywords(), inherited), imports.files(), List.of(), Set.of());
        Object hosts = site.problems().attempt(() -> hosts(written)).orElse("");
        Object name = fields.name().orElseGet(() -> patternText(hosts));
        Map<String, Object> variables = KeywordReader.merged(
                List.of(KeywordReader.variables(fields), imports.variables(), variableFiles(fields, parts.folder())));
        fields.read("strategy", value -> Scalars.oneOf(value, "strategy", List.of("linear")));
        Optional<Object> maxFailPercentage = fields.read("max_fail_percentage", PlayLoader::percentage);

        List<List<Step>> sections = List.of(
                KeywordReader.joined(gathering(fields, context), StepLoader.under("pre_tasks", fields, context)),
                KeywordReader.joined(roles(fields, context), StepLoader.under("tasks", fields, context)),
                StepLoader.under("post_tasks", fields, context));
        // An import's condition does not reach the play's own handlers.
        Context forHandlers = context.with(KeywordReader.extend(Keywords.NONE, inherited));
        parts.handlers()
                .read(
                        fields.read("handlers", value -> value.asList("\"handlers\""))
                                .orElse(List.of()),
                        Handlers.Origin.PLAY,
                        forHandlers);
        return new Play(
                name,
                hosts,
                fields.range(),
                parts.folder(),
                site.isBundled(imports.file()),
                parts.merged(PlayParts.Exposed::defaults),
                variables,
                parts.merged(PlayParts.Exposed::variables),
                sections,
                parts.handlers().finish(site.problems()),
                maxFailPercentage);
    }

    private static Object hosts(Fields fields) {
        YamlNode hosts = fields.mapping()
                .get("hosts")
                .filter(value -> !value.oneOrMany().isEmpty())
                .orElseThrow(() -> fields.mapping()
                        .error("this play names no hosts", "add \"hosts:\" with a group, a host or all"));
        return hosts instanceof YamlNode.Sequence list
                ? list.items().stream()
                        .map(item -> Scalars.text(item, "a host pattern"))
                        .toList()
                : Scalars.text(hosts, "\"hosts\"");
    }

    private static String patternText(Object hosts) {
        return hosts instanceof List<?> list
                ? list.stream().map(String::valueOf).collect(Collectors.joining(","))
                : hosts.toString();
    }

    private static Object percentage(YamlNode value) {
        YamlNode.Scalar scalar = value.asScalar("\"max_fail_percentage\"");
        if (scalar.isTemplate()) {
            return Scalars.text(value, "\"max_fail_percentage\"");
        }
        String digits = scalar.text().replaceFirst("%$", "");
        if (!digits.matches("\\d{1,3}(\\.\\d+)?") || Double.parseDouble(digits) > 100) {
            throw value.error("\"max_fail_percentage\" must be a number from 0 to 100", "write, for example, 10");
        }
        return scalar.value() instanceof Number number ? number : Double.valueOf(digits);
    }

    private static Map<String, Object> variableFiles(Fields fields, Path folder) {
        return KeywordReader.merged(fields.readEach(
                "vars_files", item -> VariableFiles.read(firstFound(item, List.of(folder.resolve("vars"), folder)))));
    }

    /** An item of {@code vars_files} may be a list of alternatives. */
    private static Path firstFound(YamlNode item, List<Path> folders) {
        List<YamlNode> names = item.oneOrMany();
        return names.stream()
                .flatMap(name -> Lookup.first(
                        Scalars.literal(name, "the name of a file of variables"), folders, Files::isRegularFile)
                        .stream())
                .findFirst()
                .orElseGet(() -> Lookup.file("file of variables", names.isEmpty() ? item : names.get(0), folders));
    }

    private static List<Step> roles(Fields fields, Context context) {
        List<Step> steps = new ArrayList<>();
        for (YamlNode entry :
                fields.read("roles", value -> value.asList("\"roles\"")).orElse(List.of())) {
            context.problems().attempt(() -> RoleLoader.listed(entry, context)).ifPresent(steps::addAll);
        }
        return steps;
    }

    private static List<Step> gathering(Fields fields, Context context) {
        if (!fields.read("gather_facts", value -> Scalars.flag(value, "\"gather_facts\""))
                .orElse(true)) {
            return List.of();
        }
        Optional<ModuleSpec> setup = context.site().modules().find("setup");
        if (setup.isEmpty()) {
            context.problems()
                    .add(Diagnostic.of("gathering facts needs the module \"setup\", which is not installed")
                            .at(fields.range())
                            .withRemedy("add \"gather_facts: false\" to the play"));
            return List.of();
        }
        Keywords play = context.keywords();
        Set<String> tags = new LinkedHashSet<>(play.tags());
        tags.add("always");
        Map<Keywords.Setting, Object> settings = new HashMap<>(play.settings());
        settings.remove(Keywords.Setting.RUN_ONCE);
        Keywords keywords = new Keywords(
                play.when(),
                Collections.unmodifiableSet(tags),
                Map.of(),
                Map.of(),
                play.environment(),
                Map.copyOf(settings),
                Optional.empty(),
                play.overridden(),
                play.moduleDefaults(),
                context.searchPath());
        return List.of(new Task(
                "Gathering Facts",
                fields.range(),
                setup.get().call(Map.of(), fields.range()),
                context.searchPath(),
                keywords,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                List.of(),
                List.of(),
                Retry.NEVER));
    }
}
