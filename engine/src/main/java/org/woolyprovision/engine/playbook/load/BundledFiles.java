package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.yaml.YamlNode;

/** What has been read of the program's own playbooks. They never change, and most are used by several plays. */
record BundledFiles(Map<Path, List<YamlNode>> lists, Map<Path, Map<String, Object>> variables) {

    BundledFiles() {
        this(new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
    }
}
