package org.woolyprovision.wooly.check;

import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;

/** The host's processor, as {@code uname -m} names it. */
record Machine() implements Fact<String> {

    @Override
    public Command command() {
        return Command.of("uname", "-m");
    }

    @Override
    public String parse(CommandResult result) {
        return result.stdout().strip();
    }
}
