package org.woolyprovision.core.accounts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.view.AccountLookup;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.HostPath;

/** The commands for one user, each of which tells a dry run what entry it leaves. */
final class UserCommands {
    static final List<HostPath> FILES = Stream.of("passwd", "shadow", "group", "gshadow", "subuid", "subgid")
            .map(name -> new HostPath("/etc/" + name))
            .toList();

    private final String name;
    private final UserEntry.Answer before;
    private final List<RunCommand> commands = new ArrayList<>();

    UserCommands(String name, UserEntry.Answer before) {
        this.name = name;
        this.before = before;
    }

    void add(RunCommand command) {
        commands.add(command);
    }

    List<RunCommand> all() {
        return commands;
    }

    /** A saved plan knows a declared command by its description, so that must say all. */
    static String shown(List<String> options) {
        return " (" + String.join(" ", options) + ")";
    }

    RunCommand step(String description, String verb, List<String> words, UserEntry after) {
        return declare(new RunCommand(description, UserEntry.script(verb, name, words), Effect.DECLARED), after);
    }

    RunCommand declare(RunCommand command, UserEntry after) {
        Optional<AccountLookup.Found> found = Optional.of(new AccountLookup.Found(after.user(), after.home()));
        RunCommand declared = command.touching(FILES)
                .setting(new UserEntry.Query(name), before.with(Optional.of(after)))
                .setting(AccountLookup.user(name), found);
        long oldId = before.entry().map(old -> old.user().id()).orElse(-1L);
        declared = oldId < 0 ? declared : declared.setting(AccountLookup.user(Long.toString(oldId)), Optional.empty());
        return after.user().id() < 0
                ? declared
                : declared.setting(AccountLookup.user(Long.toString(after.user().id())), found);
    }
}
