package org.woolyprovision.core.accounts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.view.AccountLookup;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.plan.Unforeseen;

/** The commands that make a user as the task wants it, and the entry that they leave. */
final class UserSteps {
    private final User.Args args;
    private final String name;
    private final UserEntry.Answer before;
    private final HostView host;
    private final UserCommands commands;
    private final UserEntry entry;

    UserSteps(User.Args args, UserEntry.Answer before, HostView host) {
        this.args = args;
        this.name = args.name().text();
        this.before = before;
        this.host = host;
        this.commands = new UserCommands(name, before);
        UserEntry account = before.entry().map(this::modify).orElseGet(this::add);
        this.entry = new PasswordSteps(args, before.entry().isEmpty(), commands).after(account);
    }

    List<RunCommand> commands() {
        return commands.all();
    }

    UserEntry entry() {
        return entry;
    }

    static Optional<HostPath> homeOf(UserEntry user) {
        return Optional.of(user.home()).filter(home -> home.startsWith("/")).map(HostPath::new);
    }

    /** What an earlier command of the plan has touched counts as made. */
    static boolean exists(HostPath path, HostView host) {
        try {
            return host.follow(path).exists();
        } catch (UnknownValueException e) {
            return true;
        }
    }

    private Account group(String nameOrNumber) {
        return Group.find(nameOrNumber, host)
                .orElseThrow(() -> host.read(new Unforeseen())
                        ? new UnknownValueException("an earlier task may add the group " + nameOrNumber)
                        : new TaskFailure(
                                "Group " + nameOrNumber + " does not exist. Add it first, with the module \"group\"."));
    }

    private Set<String> namedGroups() {
        return args.groups().orElse(List.of()).stream()
                .flatMap(item -> Stream.of(item.split(",", -1)))
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .map(group -> group(group).name())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private String skeleton() {
        return args.skeleton().orElse(before.defaults().skeleton());
    }

    private List<String> number() {
        long uid = args.uid().orElseThrow();
        if (args.nonUnique()) {
            return List.of("--uid=" + uid, "--non-unique");
        }
        host.read(AccountLookup.user(Long.toString(uid))).ifPresent(other -> {
            throw new TaskFailure("the user " + other.account().name() + " has the number " + uid
                    + " already. Choose another \"uid\", or add \"non_unique: true\".");
        });
        return List.of("--uid=" + uid);
    }

    private UserEntry add() {
        UserEntry.Defaults defaults = before.defaults();
        boolean nameIsTaken = args.group().isEmpty() && Group.find(name, host).isPresent();
        boolean ownGroup = args.group().isEmpty() && !nameIsTaken && defaults.ownGroup();
        UserEntry made = new UserEntry(
                new Account(name, args.uid().orElse(-1L)),
                ownGroup
                        ? new Account(name, -1)
                        : args.group()
                                .map(this::group)
                                .or(() -> Group.find(defaults.group(), host))
                                .orElse(new Account("", -1)),
                args.comment().orElse(""),
                args.home().map(HostPath::text).orElse(defaults.homes() + "/" + name),
                args.shell().orElse(defaults.shell()),
                namedGroups(),
                Password.NONE,
                Map.of());
        Optional<HostPath> newHome = homeOf(made).filter(home -> args.createHome() && !exists(home, host));
        List<String> options = addOptions(made, nameIsTaken);
        RunCommand command = commands.step("add user " + name + UserCommands.shown(options), "add", options, made)
                .undoneBy(UserEntry.script(
                        "take-back",
                        name,
                        List.of(newHome.map(HostPath::text).orElse(""), skeleton(), ownGroup ? "yes" : "")))
                .touching(Stream.concat(UserCommands.FILES.stream(), newHome.stream())
                        .toList());
        commands.add(ownGroup ? Group.declare(command, made.primary(), true) : command);
        return made;
    }

    private List<String> addOptions(UserEntry made, boolean nameIsTaken) {
        List<String> options = new ArrayList<>(args.uid().isPresent() ? number() : List.of());
        args.group().ifPresent(group -> options.add("--gid=" + group));
        if (nameIsTaken) {
            options.add("--no-user-group");
        }
        if (!made.groups().isEmpty()) {
            options.add("--groups=" + String.join(",", made.groups()));
        }
        args.comment().ifPresent(comment -> options.add("--comment=" + comment));
        args.home().ifPresent(home -> options.add("--home-dir=" + home));
        args.shell().ifPresent(shell -> options.add("--shell=" + shell));
        args.seuser().ifPresent(user -> options.add("--selinux-user=" + user));
        options.add(args.createHome() ? "--create-home" : "--no-create-home");
        if (args.createHome()) {
            args.skeleton().ifPresent(folder -> options.add("--skel=" + folder));
            args.umask().ifPresent(mask -> options.add("--key=UMASK=" + mask));
        }
        if (args.system()) {
            options.add("--system");
        }
        args.uidMin().ifPresent(least -> options.add("--key=UID_MIN=" + least));
        args.uidMax().ifPresent(most -> options.add("--key=UID_MAX=" + most));
        return options;
    }

    private UserEntry modify(UserEntry old) {
        Set<String> groups = new TreeSet<>(args.append() || args.groups().isEmpty() ? old.groups() : Set.of());
        groups.addAll(namedGroups());
        UserEntry next = new UserEntry(
                new Account(old.user().name(), args.uid().orElse(old.user().id())),
                args.group()
                        .map(this::group)
                        .filter(group -> (group.id() < 0 || old.primary().id() < 0)
                                ? !group.name().equals(old.primary().name())
                                : group.id() != old.primary().id())
                        .orElse(old.primary()),
                args.comment().orElse(old.comment()),
                args.home()
                        .map(HostPath::text)
                        .filter(home -> !homeOf(old).equals(args.home()))
                        .orElse(old.home()),
                args.shell().orElse(old.shell()),
                groups,
                old.password(),
                old.aging());
        boolean moves = args.moveHome()
                && !next.home().equals(old.home())
                && homeOf(old).filter(home -> exists(home, host)).isPresent();
        if (!next.equals(old)) {
            List<String> options = new ArrayList<>(next.user().equals(old.user()) ? List.of() : number());
            List<String> back = new ArrayList<>(
                    next.user().equals(old.user())
                            ? List.of()
                            : List.of("--uid=" + old.user().id(), "--non-unique"));
            options.addAll(differences(old, next, moves));
            back.addAll(differences(next, old, moves));
            // usermod gives the home's files to the new numbers.
            boolean reachesHome =
                    moves || !next.user().equals(old.user()) || !next.primary().equals(old.primary());
            Stream<HostPath> homes = Stream.of(old, next)
                    .flatMap(each -> homeOf(each).stream())
                    .filter(home -> reachesHome
                            && (moves || exists(home, host))
                            && home.parent().isPresent());
            commands.add(commands.step("change user " + name + UserCommands.shown(options), "modify", options, next)
                    .undoneBy(UserEntry.script("modify", name, back))
                    .touching(Stream.concat(UserCommands.FILES.stream(), homes).toList()));
        }
        homeOf(next)
                .filter(home -> args.createHome() && !moves && !exists(home, host))
                .ifPresent(home -> {
                    List<String> words = List.of(home.text(), skeleton());
                    commands.add(commands.step("make " + home + ", the home of " + name, "make-home", words, next)
                            .undoneBy(UserEntry.script("drop-home", name, words))
                            .touching(List.of(home)));
                });
        return next;
    }

    private static List<String> differences(UserEntry from, UserEntry to, boolean moves) {
        List<String> options = new ArrayList<>();
        if (!to.primary().equals(from.primary())) {
            options.add("--gid="
                    + (to.primary().name().isEmpty()
                            ? to.primary().id()
                            : to.primary().name()));
        }
        // Naming only what is added leaves alone the groups that a directory service has.
        if (!to.groups().containsAll(from.groups())) {
            options.add("--groups=" + String.join(",", to.groups()));
        } else if (!to.groups().equals(from.groups())) {
            options.add("--append");
            options.add("--groups="
                    + to.groups().stream()
                            .filter(group -> !from.groups().contains(group))
                            .collect(Collectors.joining(",")));
        }
        if (!to.comment().equals(from.comment())) {
            options.add("--comment=" + to.comment());
        }
        if (!to.home().equals(from.home())) {
            options.add("--home=" + to.home());
        }
        if (moves) {
            options.add("--move-home");
        }
        if (!to.shell().equals(from.shell())) {
            options.add("--shell=" + to.shell());
        }
        return options;
    }
}
