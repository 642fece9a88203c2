package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.Spelling;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.variables.Variables;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;

/** Loads a playbook with every playbook, role and file that it names. */
public final class PlaybookLoader {
    private static final String IMPORT = "import_playbook";

    private final ModuleRegistry modules;
    private final Path bundledRoot;
    private final PlayDefaults defaults;

    /** {@code bundledRoot} holds the program's own {@code playbooks} and {@code templates}, and may be in a jar. */
    public PlaybookLoader(ModuleRegistry modules, Path bundledRoot) {
        this(modules, bundledRoot, PlayDefaults.NONE);
    }

    public PlaybookLoader(ModuleRegistry modules, Path bundledRoot, PlayDefaults defaults) {
        this.defaults = defaults;
        this.modules = modules;
        this.bundledRoot = bundledRoot.toAbsolutePath().normalize();
    }

    /** Throws one {@link InputException} with every fault that was found. */
    public Playbook load(Path file) {
        return load(file, Map.of());
    }

    /** The names of imports and roles may use the raw {@code extraVariables}. */
    public Playbook load(Path file, Map<String, ? extends @Nullable Object> extraVariables) {
        Path absolute = file.toAbsolutePath().normalize();
        if (!Files.exists(absolute)) {
            throw new InputException(Diagnostic.of("the playbook " + SourceText.nameOf(file) + " does not exist")
                    .suggesting(Folders.nameOf(file), Folders.names(Folders.holding(file)), "check the path"));
        }
        Loading loading = new Loading(
                modules,
                bundledRoot,
                Folders.holding(file),
                defaults,
                extraVariables,
                new BundledFiles(),
                new Diagnostics(),
                new AtomicInteger());
        List<Play> plays = plays(new Imports(List.of(absolute), Keywords.NONE, Map.of()), loading);
        loading.problems().throwIfAny();
        return new Playbook(file, plays, modules);
    }

    private static List<Play> plays(Imports imports, Loading loading) {
        YamlNode root = Yaml.read(imports.file());
        List<YamlNode> entries = root.asList("a playbook");
        if (entries.isEmpty()) {
            throw root.error(
                    "the playbook has no plays",
                    "add one, such as \"- import_playbook: " + Loading.BUNDLED_PREFIX + "site\"");
        }
        List<Play> plays = new ArrayList<>();
        entries.forEach(entry -> loading.problems()
                .attempt(() -> entry(loading.fields(entry, "a play"), imports, loading))
                .ifPresent(plays::addAll));
        return List.copyOf(plays);
    }

    private static List<Play> entry(StepKeys fields, Imports imports, Loading loading) {
        for (YamlNode.Entry entry : fields.mapping().entries()) {
            String key = Action.shortName(entry.key());
            if (key.equals(IMPORT)) {
                StepKeys rest =
                        fields.filter(other -> !other.equals(entry.key())).checked(Vocabulary.PLAYBOOK_IMPORT);
                return imported(entry.value(), rest, imports, loading);
            }
            Diagnostic unknown = Diagnostic.of("unknown keyword \"" + key + "\" in a playbook")
                    .at(entry.keyRange());
            if (Spelling.nearest(key, List.of(IMPORT)).isPresent()
                    || key.equals("include_playbook")
                    || key.equals("include")) {
                throw new InputException(unknown.withRemedy("did you mean \"" + IMPORT + "\"?"));
            }
            if (!fields.has("hosts")
                    && !Vocabulary.PLAY.isKeyword(key)
                    && loading.modules().find(key).isPresent()) {
                throw new InputException(Diagnostic.of("this is a task, and a playbook is a list of plays")
                        .at(entry.keyRange())
                        .withRemedy("put it under the \"tasks:\" of a play that starts with \"- hosts:\""));
            }
        }
        StepKeys filled = loading.isBundled(imports.file())
                ? fields
                : loading.fields(loading.defaults().fill(fields.mapping()), "a play");
        return List.of(PlayLoader.play(filled, imports, loading));
    }

    private static List<Play> imported(YamlNode name, StepKeys fields, Imports outer, Loading loading) {
        Keywords keywords = KeywordReader.extend(outer.keywords(), fields.filter(key -> !key.equals("vars")));
        Map<String, Object> variables =
                KeywordReader.merged(List.of(KeywordReader.variables(fields), outer.variables()));
        Scope scope = Variables.beforeTheRun(
                Play.of(Folders.holding(outer.file()), variables, List.of()), Keywords.NONE, loading.extraVariables());
        Path file = find(Names.atLoad(name, () -> scope), outer, loading);
        loading.countFile();
        return plays(new Imports(FileSearch.entering(outer.files(), file, name), keywords, variables), loading);
    }

    private static Path find(YamlNode node, Imports outer, Loading loading) {
        String name = KeywordValues.literal(node, "the name of a playbook");
        if (!name.startsWith(Loading.BUNDLED_PREFIX)) {
            Path folder = Folders.holding(outer.file());
            if (Files.exists(Folders.resolve(folder, name))
                    || name.contains("/")
                    || name.matches(".*\\.(yml|yaml|json)")) {
                return FileSearch.file("playbook", node, List.of(folder));
            }
        }
        Map<String, Path> bundled = new TreeMap<>();
        for (Path file : Folders.list(loading.bundledPlaybooks())) {
            if (Folders.endingOf(file).equals(".yml")) {
                bundled.put(Loading.BUNDLED_PREFIX + Folders.nameOf(file).replaceFirst("\\.yml$", ""), file);
            }
        }
        return Optional.ofNullable(bundled.get(name))
                .orElseThrow(() -> new InputException(Diagnostic.of("the playbook \"" + name + "\" was not found")
                        .at(node.range())
                        .suggesting(
                                name,
                                bundled.keySet(),
                                "name a file with its ending, or one of the bundled playbooks: "
                                        + String.join(", ", bundled.keySet()))));
    }
}
