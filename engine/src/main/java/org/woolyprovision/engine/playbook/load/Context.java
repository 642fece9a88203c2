package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.variables.Variables;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * Where a step stands.
 *
 * @param roles those that the step is inside, outermost first
 * @param notifies the {@code notify} of the nearest block or import that has one
 */
record Context(
        Loading loading,
        PlayParts play,
        Keywords keywords,
        Nesting nesting,
        List<RoleLayer> roles,
        List<YamlNode> notifies) {

    /** A role's own share of the variables, which the roles that it brings in see too. */
    record RoleLayer(
            Path folder, Map<String, Object> defaults, Map<String, Object> variables, Map<String, Object> parameters) {}

    Diagnostics problems() {
        return loading.problems();
    }

    Context with(Keywords inner) {
        return new Context(loading, play, inner, nesting, roles, notifies);
    }

    Context extend(StepKeys fields) {
        return new Context(loading, play, KeywordReader.extend(keywords, fields), nesting, roles, notifiesOf(fields));
    }

    /** A step's own {@code notify}, or else the one that it inherits. */
    List<YamlNode> notifiesOf(StepKeys fields) {
        return fields.mapping()
                .entry("notify")
                .map(entry -> entry.value().oneOrMany())
                .orElse(notifies);
    }

    Context entering(Path file, YamlNode cause) {
        loading.countFile();
        return new Context(loading, play, keywords, nesting.entering(file, cause), roles, notifies);
    }

    Context inside(RoleLayer role) {
        return new Context(loading, play, keywords, nesting, KeywordReader.joined(roles, List.of(role)), notifies);
    }

    /** What an include's files are read in. They gather handlers and roles of their own. */
    Context behind(SourceRange include, Loading reporting) {
        return new Context(reporting, play.forInclude(), keywords, nesting.behind(include), roles, notifies);
    }

    Context speculating() {
        return new Context(loading, play, keywords, nesting.speculating(), roles, notifies);
    }

    Path file() {
        return nesting.file();
    }

    /** A name that must be known at load, with its template filled in. */
    YamlNode settled(YamlNode name) {
        return Names.atLoad(name, () -> Variables.beforeTheRun(play.soFar(), keywords, loading.extraVariables()));
    }

    /** The list in the current file. Under {@code no_log}, no line of it is ever shown. */
    List<YamlNode> readList(String what) {
        if (!keywords.settings().getOrDefault(Keywords.Setting.NO_LOG, false).equals(false)) {
            return Yaml.parse(SourceText.read(file()).concealed()).asList(what);
        }
        Function<Path, List<YamlNode>> read = file -> Yaml.read(file).asList(what);
        return loading.isBundled(file()) ? loading.read().lists().computeIfAbsent(file(), read) : read.apply(file());
    }

    /** Where a file of tasks is looked for; {@code subfolder} is the part of a role that holds such files. */
    List<Path> taskFolders(String subfolder, boolean included) {
        List<Path> ofRole = keywords.role()
                .map(role -> List.of(role.folder().resolve(subfolder), role.folder()))
                .orElse(List.of());
        List<Path> beside = nesting.folders();
        return (included
                        ? Stream.of(ofRole, beside, List.of(play.folder()))
                        : Stream.of(beside.subList(0, 1), ofRole, beside, List.of(play.folder())))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    SearchPath searchPath() {
        List<Path> folders = new ArrayList<>();
        roles.forEach(role -> folders.add(0, role.folder()));
        folders.add(Folders.holding(file()));
        folders.add(play.folder());
        return loading.searchPath(folders);
    }
}
