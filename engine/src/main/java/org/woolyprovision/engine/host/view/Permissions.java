package org.woolyprovision.engine.host.view;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Access;

/** What a user may do with a file that exists only in a plan, where the host cannot be asked. */
final class Permissions {
    private Permissions() {}

    static FileState asSeenBy(Identity identity, FileState state) {
        int mode = state.mode().bits();
        int granted;
        if (identity.isRoot()) {
            granted = state.kind() == FileState.Kind.DIRECTORY || (mode & 0111) != 0 ? 7 : 6;
        } else if (state.owner().id() == identity.user().id()) {
            granted = mode >> 6;
        } else {
            granted = identity.groups().contains(state.group().id()) ? mode >> 3 : mode;
        }
        Set<Access> access = Map.of(4, Access.READ, 2, Access.WRITE, 1, Access.EXECUTE).entrySet().stream()
                .filter(bit -> (granted & bit.getKey()) != 0)
                .map(Map.Entry::getValue)
                .collect(Collectors.toUnmodifiableSet());
        return new FileState(
                state.kind(),
                state.mode(),
                state.owner(),
                state.group(),
                state.size(),
                state.modified(),
                state.linkTarget(),
                access,
                state.inode());
    }
}
