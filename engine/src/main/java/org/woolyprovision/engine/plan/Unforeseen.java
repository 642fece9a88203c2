package org.woolyprovision.engine.plan;

/**
 * Whether the view may lack what an earlier task will make, since a dry run has passed over a command that may do
 * anything. A module asks before it fails for a missing unit, account or package. The view answers without the host.
 */
public record Unforeseen() implements Fact<Boolean> {
    @Override
    public Command command() {
        return Command.of("true");
    }

    @Override
    public Boolean parse(CommandResult result) {
        return false;
    }
}
