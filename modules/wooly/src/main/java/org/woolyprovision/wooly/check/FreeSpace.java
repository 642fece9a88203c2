package org.woolyprovision.wooly.check;

import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;

/** The free MiB of the file system that holds, or would hold, a path. */
record FreeSpace(HostPath path) implements Fact<Long> {

    @Override
    public Command command() {
        return Command.script(FreeSpace.class, "space.sh", path.text());
    }

    @Override
    public Long parse(CommandResult result) {
        if (!result.stdout().strip().matches("\\d+")) {
            throw new TaskFailure("df cannot tell the free space for " + path + ": " + result.explanation()
                    + "\nCheck that its file system is mounted and answers.");
        }
        return Long.parseLong(result.stdout().strip()) / 1024;
    }

    @Override
    public boolean live() {
        return true;
    }
}
