package org.woolyprovision.engine.host.change;

import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Stamp;

/** Times go on record as a command and its undo: a rollback compares files without them. */
public final class Touch {
    private Touch() {}

    public static Change.RunCommand command(Change.SetTimes times, PathChange planned) {
        FileState before = planned.before().state();
        Stamp accessed = times.accessed().moves() ? Stamp.at(before.inode().accessed()) : Stamp.KEEP;
        Stamp modified = times.modified().moves() ? Stamp.at(before.modified()) : Stamp.KEEP;
        return new Change.RunCommand(
                        "set the times of " + planned.path(),
                        script(planned.path(), times.accessed(), times.modified()),
                        Change.Effect.DECLARED)
                .undoneBy(script(planned.path(), accessed, modified));
    }

    private static Command script(HostPath path, Stamp accessed, Stamp modified) {
        return Command.script(Touch.class, "touch.sh", path.text(), accessed.toString(), modified.toString());
    }
}
