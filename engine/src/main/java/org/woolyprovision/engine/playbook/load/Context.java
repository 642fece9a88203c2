package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.engine.yaml.Yaml;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * Where a step stands.
 *
 * @param files those being read, outermost first
 * @param roles those that the step is inside, outermost first
 * @param gates what decides at run time whether the step is reached, besides its keywords
 */
record Context(Site site, PlayParts play, Keywords keywords, List<Path> files, List<RoleLayer> roles, Set<Gate> gates) {

    /** A role's own share of the variables, which the roles that it brings in see too. */
    record RoleLayer(
            Path folder, Map<String, Object> defaults, Map<String, Object> variables, Map<String, Object> parameters) {}

    /** An include or a {@code rescue}. */
    record Gate(SourceRange source, Kind kind) {
        enum Kind {
            PLAIN_INCLUDE,
            CONDITIONAL,
            LOOP
        }
    }

    Diagnostics problems() {
        return site.problems();
    }

    Context with(Keywords inner) {
        return new Context(site, play, inner, files, roles, gates);
    }

    Context extend(Fields fields) {
        return with(KeywordReader.extend(keywords, fields));
    }

    Context entering(Path file, YamlNode cause) {
        return new Context(site, play, keywords, Lookup.entering(files, file, cause), roles, gates);
    }

    Context inside(RoleLayer role) {
        return new Context(site, play, keywords, files, KeywordReader.joined(roles, List.of(role)), gates);
    }

    Context behind(Gate gate) {
        return new Context(
                site,
                play,
                keywords,
                files,
                roles,
                Set.copyOf(KeywordReader.joined(List.copyOf(gates), List.of(gate))));
    }

    Path file() {
        return files.get(files.size() - 1);
    }

    /** The list in the current file. Under {@code no_log}, no line of it is ever shown. */
    List<YamlNode> readList(String what) {
        SourceText source = SourceText.read(file());
        boolean shown =
                keywords.settings().getOrDefault(Keywords.Setting.NO_LOG, false).equals(false);
        return Yaml.parse(shown ? source : source.concealed()).asList(what);
    }

    /** Where an imported file is looked for; {@code subfolder} is the part of a role that holds such files. */
    List<Path> importFolders(String subfolder) {
        List<Path> folders = new ArrayList<>(List.of(Folders.holding(file())));
        keywords.role().ifPresent(role -> folders.addAll(List.of(role.folder().resolve(subfolder), role.folder())));
        folders.add(play.folder());
        return folders;
    }

    SearchPath searchPath() {
        List<Path> folders = new ArrayList<>();
        roles.forEach(role -> folders.add(0, role.folder()));
        folders.add(Folders.holding(file()));
        folders.add(play.folder());
        return site.searchPath(folders);
    }
}
