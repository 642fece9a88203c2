package org.woolyprovision.core.accounts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.view.AccountLookup;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("group")
@Doc("Adds, renumbers or removes a group.")
public final class Group implements TaskModule<Group.Args> {
    private static final List<HostPath> FILES = List.of(new HostPath("/etc/group"), new HostPath("/etc/gshadow"));

    enum State {
        PRESENT,
        ABSENT
    }

    record Args(
            @Doc("The group.") AccountName name,

            @Doc("Whether it should exist.") @Default("present")
            State state,

            @Doc("Its number.") Optional<Long> gid,

            @Doc("Whether another group may have the same `gid`.") @Default("false")
            boolean nonUnique,

            @Doc("Whether a new group gets a number from the system's range.") @Default("false")
            boolean system,

            @Doc("The lowest number that a new group may get.")
            Optional<Long> gidMin,

            @Doc("The highest number that a new group may get.")
            Optional<Long> gidMax,

            @Doc("Whether to remove it even if it is a user's primary group.") @Default("false")
            boolean force,

            @Doc("Only `false` is supported.") @Default("false")
            boolean local) {
        Args {
            AccountName.refuseLocal(local);
            if (nonUnique && gid.isEmpty()) {
                throw new IllegalArgumentException("\"non_unique\" needs \"gid\"");
            }
        }
    }

    /** The users that a group lists, with commas between them. */
    record Members(String group) implements Fact<String> {
        @Override
        public Command command() {
            return AccountLookup.group(group).command();
        }

        @Override
        public String parse(CommandResult result) {
            return result.stdout()
                    .substring(result.stdout().lastIndexOf(':') + 1)
                    .strip();
        }
    }

    static Optional<Account> find(String nameOrNumber, HostView host) {
        return host.read(AccountLookup.group(nameOrNumber)).map(AccountLookup.Found::account);
    }

    /** Declares that the command makes {@code group}, or that it removes it. */
    static RunCommand declare(RunCommand command, Account group, boolean exists) {
        Optional<AccountLookup.Found> found =
                exists ? Optional.of(new AccountLookup.Found(group, "")) : Optional.empty();
        RunCommand named = command.setting(AccountLookup.group(group.name()), found);
        return group.id() < 0 ? named : named.setting(AccountLookup.group(Long.toString(group.id())), found);
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        String name = args.name().text();
        Optional<Account> before = find(name, host);
        Result result =
                Result.OK.with("name", name).with("state", args.state() == State.PRESENT ? "present" : "absent");
        if (args.state() == State.ABSENT) {
            return Conclusions.of(
                    before.map(group -> delete(group, args, host)).stream().toList(), result, output -> result);
        }
        Result present = result.with("system", args.system());
        long gid = args.gid().or(() -> before.map(Account::id)).orElse(-1L);
        List<RunCommand> commands = new ArrayList<>();
        if (before.isEmpty() || before.get().id() != gid) {
            requireFree(args, host);
            RunCommand change = before.map(group -> renumber(group, args)).orElseGet(() -> add(args));
            commands.add(declare(change, new Account(name, gid), true).touching(FILES));
        } else if (gid < 0) {
            commands.add(new RunCommand("look up the number of " + name, script("show", name, List.of()), Effect.NONE));
        }
        return Conclusions.of(
                commands,
                gid < 0 ? present : present.with("gid", gid),
                output -> present.with(
                        "gid",
                        Conclusions.last(output, "gid")
                                .filter(text -> !text.isEmpty())
                                .map(Long::valueOf)
                                .orElse(gid)));
    }

    private static void requireFree(Args args, HostView host) {
        args.gid()
                .filter(gid -> !args.nonUnique())
                .flatMap(gid -> find(gid.toString(), host))
                .ifPresent(other -> {
                    throw new TaskFailure("the group " + other.name() + " has the number " + other.id()
                            + " already. Choose another \"gid\", or add \"non_unique: true\".");
                });
    }

    private static List<String> number(Args args) {
        List<String> options = new ArrayList<>();
        args.gid().ifPresent(gid -> options.add("--gid=" + gid));
        if (args.nonUnique()) {
            options.add("--non-unique");
        }
        return options;
    }

    private static RunCommand add(Args args) {
        String name = args.name().text();
        List<String> options = number(args);
        if (args.system()) {
            options.add("--system");
        }
        args.gidMin().ifPresent(least -> options.add("--key=GID_MIN=" + least));
        args.gidMax().ifPresent(most -> options.add("--key=GID_MAX=" + most));
        return new RunCommand(
                        "add group " + name + (options.isEmpty() ? "" : " (" + String.join(" ", options) + ")"),
                        script("add", name, options),
                        Effect.DECLARED)
                .undoneBy(script("take-back", name, List.of()));
    }

    private static RunCommand renumber(Account group, Args args) {
        RunCommand command = new RunCommand(
                "give group " + group.name() + " the number " + args.gid().orElseThrow(),
                script("modify", group.name(), number(args)),
                Effect.DECLARED);
        return declare(command, group, false)
                .undoneBy(script("modify", group.name(), List.of("--gid=" + group.id(), "--non-unique")));
    }

    private static RunCommand delete(Account group, Args args, HostView host) {
        String name = group.name();
        Command delete = script("delete", name, args.force() ? List.of("--force") : List.of());
        return declare(new RunCommand("remove group " + name, delete, Effect.DECLARED), group, false)
                .undoneBy(script("bring-back", name, List.of(Long.toString(group.id()), host.read(new Members(name)))))
                .touching(FILES);
    }

    private static Command script(String verb, String name, List<String> options) {
        return Command.script(
                Group.class,
                "group.sh",
                Stream.concat(Stream.of(verb, name), options.stream()).toArray(String[]::new));
    }
}
