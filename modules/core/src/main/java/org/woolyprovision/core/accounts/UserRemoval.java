package org.woolyprovision.core.accounts;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.host.view.AccountLookup;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;

/** The command that removes a user. It has an undo only where that brings back all that was there. */
final class UserRemoval {
    private UserRemoval() {}

    static RunCommand of(User.Args args, UserEntry.Answer before) {
        UserEntry entry = before.entry().orElseThrow();
        String name = args.name().text();
        List<String> options = new ArrayList<>();
        List<HostPath> touched = new ArrayList<>(UserCommands.FILES);
        if (args.force()) {
            options.add("--force");
        }
        if (args.remove()) {
            options.add("--remove");
            UserSteps.homeOf(entry).ifPresent(touched::add);
        }
        String description = "remove user " + name + (args.force() ? " by force" : "")
                + (args.remove() ? ", with " + entry.home() : "");
        RunCommand command = new RunCommand(description, UserEntry.script("delete", name, options), Effect.DECLARED)
                .touching(touched)
                .setting(new UserEntry.Query(name), before.with(Optional.empty()))
                .setting(AccountLookup.user(name), Optional.empty())
                .setting(AccountLookup.user(Long.toString(entry.user().id())), Optional.empty());
        if (before.defaults().ownGroup() && entry.primary().name().equals(name) && !before.sharesGroup()) {
            command = Group.declare(command, entry.primary(), false);
        }
        return args.remove() || !entry.password().equals(Password.NONE) ? command : command.undoneBy(reverse(entry));
    }

    private static Command reverse(UserEntry entry) {
        String gid = Long.toString(entry.primary().id());
        long expiry = entry.aging().getOrDefault("expiredate", -1L);
        return UserEntry.script(
                "bring-back",
                entry.user().name(),
                List.of(
                        gid,
                        entry.primary().name(),
                        "--no-create-home",
                        "--non-unique",
                        "--uid=" + entry.user().id(),
                        "--gid=" + gid,
                        "--groups=" + String.join(",", entry.groups()),
                        "--comment=" + entry.comment(),
                        "--home-dir=" + entry.home(),
                        "--shell=" + entry.shell(),
                        "--key=PASS_MIN_DAYS=" + entry.aging().get("mindays"),
                        "--key=PASS_MAX_DAYS=" + entry.aging().get("maxdays"),
                        "--key=PASS_WARN_AGE=" + entry.aging().get("warndays"),
                        "--inactive=" + entry.aging().get("inactive"),
                        "--expiredate=" + (expiry < 0 ? "" : LocalDate.ofEpochDay(expiry))));
    }
}
