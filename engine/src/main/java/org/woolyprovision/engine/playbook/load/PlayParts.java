package org.woolyprovision.engine.playbook.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.PlayRoles;

/**
 * What a play, or one include in it, gathers from its roles and tasks while they load.
 *
 * @param head the play's folder and variables, with the roles that it had before this part
 */
record PlayParts(Play head, Handlers handlers, List<PlayRoles> shown, Set<String> warnings) {

    PlayParts(Play head) {
        this(head, new Handlers(), new ArrayList<>(), new LinkedHashSet<>());
    }

    Path folder() {
        return head.folder();
    }

    PlayRoles roles() {
        return shown.stream().reduce(PlayRoles.NONE, PlayRoles::plus);
    }

    /** The play's variables as far as they have been read. */
    Play soFar() {
        return head.with(roles(), List.of());
    }

    PlayParts forInclude() {
        return new PlayParts(soFar(), new Handlers(), new ArrayList<>(), warnings);
    }
}
