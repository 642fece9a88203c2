package org.woolyprovision.engine.host.view;

import java.util.Optional;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;

/** A user or group, by name or number, as the host's name service has it. */
public record AccountLookup(String database, String key) implements Fact<Optional<AccountLookup.Found>> {
    private static final int NOT_FOUND = 2;

    /** @param home empty for a group */
    public record Found(Account account, String home) {}

    public static AccountLookup user(String nameOrNumber) {
        return new AccountLookup("passwd", nameOrNumber);
    }

    public static AccountLookup group(String nameOrNumber) {
        return new AccountLookup("group", nameOrNumber);
    }

    @Override
    public Command command() {
        return Command.of("getent", "--", database, key);
    }

    @Override
    public Optional<Found> parse(CommandResult result) {
        if (result.exitCode() == NOT_FOUND) {
            return Optional.empty();
        }
        String[] fields = result.stdout().strip().split(":", -1);
        if (!result.succeeded() || fields.length < 3 || !fields[2].matches("\\d{1,10}")) {
            throw new TaskFailure(
                    "cannot look up \"" + key + "\" with getent " + database + ": " + result.explanation());
        }
        return Optional.of(
                new Found(new Account(fields[0], Long.parseLong(fields[2])), fields.length > 5 ? fields[5] : ""));
    }
}
