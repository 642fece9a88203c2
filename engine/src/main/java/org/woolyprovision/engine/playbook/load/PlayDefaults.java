package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.yaml.YamlNode;

/**
 * What the site's configuration says about its playbooks.
 *
 * @param rolesPath where roles are looked for, after {@code roles} beside the play
 * @param keywords for each of the site's own plays that does not set them
 * @param gathersOnce whether such a play gathers facts only where there are none yet
 */
public record PlayDefaults(List<Path> rolesPath, List<YamlNode.Entry> keywords, boolean gathersOnce) {
    public static final PlayDefaults NONE = new PlayDefaults(List.of(), List.of(), false);

    YamlNode.Mapping fill(YamlNode.Mapping play) {
        Map<String, YamlNode.Entry> entries = new LinkedHashMap<>(play.byKey());
        keywords.forEach(keyword -> entries.putIfAbsent(keyword.key(), keyword));
        return new YamlNode.Mapping(entries, play.range());
    }
}
