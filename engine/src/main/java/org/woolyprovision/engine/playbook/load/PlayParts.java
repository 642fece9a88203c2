package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What a play gathers from all of its roles and tasks while they load.
 *
 * @param exposed the roles whose defaults and variables the whole play sees
 */
record PlayParts(Path folder, Handlers handlers, RoleRuns runs, List<Exposed> exposed) {

    /** What a role shows to the play; {@code listed} roles come before imported ones. */
    record Exposed(boolean listed, Map<String, Object> defaults, Map<String, Object> variables) {}

    PlayParts(Path folder) {
        this(folder, new Handlers(), new RoleRuns(), new ArrayList<>());
    }

    Map<String, Object> merged(Function<Exposed, Map<String, Object>> part) {
        return KeywordReader.merged(exposed.stream()
                .sorted(Comparator.comparing(role -> !role.listed()))
                .map(part)
                .toList());
    }
}
