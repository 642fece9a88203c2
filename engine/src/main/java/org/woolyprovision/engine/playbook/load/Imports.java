package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.playbook.Keywords;

/**
 * What the {@code import_playbook} entries around a play give it.
 *
 * @param files the playbooks being read, outermost first
 * @param keywords their conditions and tags
 * @param variables raw; those of an outer import win
 */
record Imports(List<Path> files, Keywords keywords, Map<String, Object> variables) {

    Path file() {
        return files.get(files.size() - 1);
    }
}
