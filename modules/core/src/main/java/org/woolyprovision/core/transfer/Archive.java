package org.woolyprovision.core.transfer;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.core.file.Permissions;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;

/** What tar and zip archives have in common, for a plan. */
interface Archive {
    /** Ansible's name for it. */
    String handler();

    /** Those that the task has chosen, in the archive's order. */
    List<Member> members();

    /** Which of these members, each with the file or link that is in its place, have to be unpacked again. */
    Set<Member> outdated(Map<Member, Spot> present, Permissions wanted);

    /** The mode that unpacking gives to a folder that is there already, if it gives one. */
    Optional<FileMode> folderMode(Member member, FileState present);

    /** The mode that a member has once it is unpacked. */
    int mode(Member member);

    /** The call to {@code source.sh} that unpacks it into {@code folder/tree}. */
    List<String> unpacking(HostPath folder);
}
