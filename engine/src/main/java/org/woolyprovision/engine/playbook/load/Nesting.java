package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * The files that lead to a step, outermost first.
 *
 * @param open those since the innermost include, none of which may come again
 * @param includes the places of the includes on the way
 * @param isSpeculative whether one of the files is read only because a template may name it
 */
record Nesting(List<Path> files, List<Path> open, List<String> includes, boolean isSpeculative) {

    Nesting(List<Path> playbooks) {
        this(playbooks.subList(playbooks.size() - 1, playbooks.size()), playbooks, List.of(), false);
    }

    Path file() {
        return files.get(files.size() - 1);
    }

    /** Innermost first. */
    List<Path> folders() {
        List<Path> folders = new ArrayList<>();
        files.forEach(file -> folders.add(0, Folders.holding(file)));
        return folders;
    }

    Nesting entering(Path file, YamlNode cause) {
        return new Nesting(
                KeywordReader.joined(files, List.of(file)),
                FileSearch.entering(open, file, cause),
                includes,
                isSpeculative);
    }

    Nesting behind(SourceRange include) {
        return new Nesting(
                files, List.of(), KeywordReader.joined(includes, List.of(include.toString())), isSpeculative);
    }

    boolean isBehind(SourceRange include) {
        return includes.contains(include.toString());
    }

    Nesting speculating() {
        return new Nesting(files, open, includes, true);
    }
}
