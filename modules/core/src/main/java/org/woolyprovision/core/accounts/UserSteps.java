package org.woolyprovision.core.accounts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.plan.Unforeseen;

/** The commands that make a user as the task wants it, and the entry that they leave. */
final class UserSteps {
    static final List<HostPath> FILES = Stream.of("passwd", "shadow", "group", "gshadow", "subuid", "subgid")
            .map(name -> new HostPath("/etc/" + name))
            .toList();

    private static final long SECONDS_A_DAY = Duration.ofDays(1).toSeconds();

    private final User.Args args;
    private final String name;
    private final UserEntry.Answer before;
    private final HostView host;
    private final List<RunCommand> commands = new ArrayList<>();
    private final UserEntry entry;

    UserSteps(User.Args args, UserEntry.Answer before, HostView host) {
        this.args = args;
        this.name = args.name().text();
        this.before = before;
        this.host = host;
        this.entry = age(password(before.entry().map(this::modify).orElseGet(this::add)));
    }

    List<RunCommand> commands() {
        return commands;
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
        RunCommand command = step("add user " + name + shown(options), "add", options, made)
                .undoneBy(UserEntry.script(
                        "take-back",
                        name,
                        List.of(newHome.map(HostPath::text).orElse(""), skeleton(), ownGroup ? "yes" : "")))
                .touching(Stream.concat(FILES.stream(), newHome.stream()).toList());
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
            commands.add(step("change user " + name + shown(options), "modify", options, next)
                    .undoneBy(UserEntry.script("modify", name, back))
                    .touching(Stream.concat(FILES.stream(), homes).toList()));
        }
        homeOf(next)
                .filter(home -> args.createHome() && !moves && !exists(home, host))
                .ifPresent(home -> {
                    List<String> words = List.of(home.text(), skeleton());
                    commands.add(step("make " + home + ", the home of " + name, "make-home", words, next)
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

    private UserEntry password(UserEntry old) {
        boolean isNew = before.entry().isEmpty();
        Optional<String> hash = args.password()
                .filter(given -> isNew || args.updatePassword() == User.UpdatePassword.ALWAYS)
                .map(given -> args.passwordLock().orElse(false) ? "!" + given : given)
                .filter(given -> isNew
                        || !Password.of(given).digest().equals(old.password().digest()));
        if (hash.isPresent()) {
            UserEntry next = old.with(Password.of(hash.get()));
            Command command = UserEntry.script("password", name, List.of()).withInput(Content.of(hash.get()));
            RunCommand set = declare(new RunCommand("set the password of " + name, command, Effect.DECLARED), next);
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
        commands.add(step(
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
        commands.add(step("set the expiry of " + name + shown(options), "age", options, next)
                .undoneBy(UserEntry.script("age", name, agingOptions(changed.keySet(), old))));
        return next;
    }

    private static List<String> agingOptions(Set<String> names, UserEntry user) {
        return names.stream()
                .map(option -> "--" + option + "=" + user.aging().getOrDefault(option, -1L))
                .toList();
    }

    /** A saved plan knows a declared command by its description, so that must say all. */
    private static String shown(List<String> options) {
        return " (" + String.join(" ", options) + ")";
    }

    private RunCommand step(String description, String verb, List<String> words, UserEntry after) {
        return declare(new RunCommand(description, UserEntry.script(verb, name, words), Effect.DECLARED), after);
    }

    private RunCommand declare(RunCommand command, UserEntry after) {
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
