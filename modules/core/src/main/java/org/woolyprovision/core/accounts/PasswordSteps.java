package org.woolyprovision.core.accounts;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;

/** The commands that set, lock and age a user's password. */
final class PasswordSteps {
    private static final long SECONDS_A_DAY = Duration.ofDays(1).toSeconds();

    private final User.Args args;
    private final String name;
    private final boolean isNew;
    private final UserCommands commands;

    PasswordSteps(User.Args args, boolean isNew, UserCommands commands) {
        this.args = args;
        this.name = args.name().text();
        this.isNew = isNew;
        this.commands = commands;
    }

    /** Adds the commands, and returns the entry that they leave. */
    UserEntry after(UserEntry old) {
        return age(password(old));
    }

    private UserEntry password(UserEntry old) {
        Optional<String> hash = args.password()
                .filter(given -> isNew || args.updatePassword() == User.UpdatePassword.ALWAYS)
                .map(given -> args.passwordLock().orElse(false) ? "!" + given : given)
                .filter(given -> isNew
                        || !Password.of(given).digest().equals(old.password().digest()));
        if (hash.isPresent()) {
            UserEntry next = old.with(Password.of(hash.get()));
            Command command = UserEntry.script("password", name, List.of()).withInput(Content.of(hash.get()));
            RunCommand set =
                    commands.declare(new RunCommand("set the password of " + name, command, Effect.DECLARED), next);
            // The old hash is never read, so only the lack of one can be brought back.
            commands.add(
                    old.password().equals(Password.NONE)
                            ? set.undoneBy(UserEntry.script("modify", name, List.of("--password=!")))
                            : set);
            return next;
        }
        boolean lock = args.passwordLock().orElse(old.password().locked());
        if (lock == old.password().locked() || (!lock && old.password().isEmpty())) {
            return old;
        }
        UserEntry next = old.with(new Password(old.password().digest(), lock));
        String reverse = old.password().isEmpty() ? "--password=" : lock ? "--unlock" : "--lock";
        commands.add(commands.step(
                        (lock ? "lock" : "unlock") + " the password of " + name,
                        "modify",
                        List.of(lock ? "--lock" : "--unlock"),
                        next)
                .undoneBy(UserEntry.script("modify", name, List.of(reverse))));
        return next;
    }

    private UserEntry age(UserEntry old) {
        List<Optional<Long>> wanted = List.of(
                args.passwordExpireMin(),
                args.passwordExpireMax(),
                args.passwordExpireWarn(),
                args.passwordExpireAccountDisable(),
                args.expires().map(seconds -> seconds < 0 ? -1 : seconds.longValue() / SECONDS_A_DAY));
        Map<String, Long> changed = new LinkedHashMap<>();
        for (int i = 0; i < wanted.size(); i++) {
            String option = UserEntry.AGING.get(i);
            wanted.get(i)
                    .filter(days -> !days.equals(old.aging().get(option)))
                    .ifPresent(days -> changed.put(option, days));
        }
        if (changed.isEmpty()) {
            return old;
        }
        UserEntry next = old.withAging(changed);
        List<String> options = agingOptions(changed.keySet(), next);
        commands.add(commands.step("set the expiry of " + name + UserCommands.shown(options), "age", options, next)
                .undoneBy(UserEntry.script("age", name, agingOptions(changed.keySet(), old))));
        return next;
    }

    private static List<String> agingOptions(Set<String> names, UserEntry user) {
        return names.stream()
                .map(option -> "--" + option + "=" + user.aging().getOrDefault(option, -1L))
                .toList();
    }
}
