package org.woolyprovision.core.accounts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("user")
@Doc("Adds, changes or removes a user. A rollback cannot bring back a password or a removed home.")
public final class User implements TaskModule<User.Args> {
    static final String NOT_LINUX = "For other systems; it has no effect on Linux.";

    enum UpdatePassword {
        ALWAYS,
        ON_CREATE
    }

    record Args(
            @Doc("The user.") @Alias("user") AccountName name,

            @Doc("Whether the user should exist.") @Default("present")
            Group.State state,

            @Doc("The user's number.") Optional<Long> uid,

            @Doc("Whether another user may have the same `uid`.") @Default("false")
            boolean nonUnique,

            @Doc("The lowest number that a new user may get.")
            Optional<Long> uidMin,

            @Doc("The highest number that a new user may get.")
            Optional<Long> uidMax,

            @Doc("Whether a new user is a system account.") @Default("false")
            boolean system,

            @Doc("The primary group, by name or number.") Optional<String> group,
            @Doc("The other groups; `''` for none.") Optional<List<String>> groups,

            @Doc("Whether the user also stays in the groups that `groups` leaves out.") @Default("false")
            boolean append,

            @Doc("The full name or description.") Optional<String> comment,
            @Doc("The login shell.") Optional<String> shell,
            @Doc("The home folder.") Optional<HostPath> home,

            @Doc("Whether to make the home if it is missing.") @Alias("createhome") @Default("true")
            boolean createHome,

            @Doc("Whether the files follow a changed `home`.") @Default("false")
            boolean moveHome,

            @Doc("The folder that a new home is a copy of.") Optional<String> skeleton,
            @Doc("The umask for a new user's home.") Optional<String> umask,
            @Doc("A new user's SELinux user.") Optional<String> seuser,

            @Doc("The password's hash. It is in no output, journal or process's arguments.")
            Optional<String> password,

            @Doc("When `password` is set.") @Default("always")
            UpdatePassword updatePassword,

            @Doc("Whether the password is locked.") Optional<Boolean> passwordLock,

            @Doc("The fewest days between changes of password.")
            Optional<Long> passwordExpireMin,

            @Doc("The most days between changes of password.")
            Optional<Long> passwordExpireMax,

            @Doc("The days of warning before a password expires.")
            Optional<Long> passwordExpireWarn,

            @Doc("The days from a password's expiry until the account is disabled.")
            Optional<Long> passwordExpireAccountDisable,

            @Doc("When the account expires, in seconds since 1970; negative for never.")
            Optional<Double> expires,

            @Doc("Whether the home and mail go with a removed user.") @Default("false")
            boolean remove,

            @Doc("Whether to remove a user who is logged in, and to replace an SSH key.") @Default("false")
            boolean force,

            @Doc("Whether to make an SSH key if there is none.") @Default("false")
            boolean generateSshKey,

            @Doc("The key's type.") @Default("rsa") String sshKeyType,

            @Doc("The key's size; 0 for the default of `ssh-keygen`.") @Default("0")
            int sshKeyBits,

            @Doc("The key's file, in the home unless absolute; `.ssh/id_TYPE` by default.")
            Optional<HostPath> sshKeyFile,

            @Doc("The key's comment; `ansible-generated on HOSTNAME` by default.")
            Optional<String> sshKeyComment,

            @Doc("The key's passphrase.") Optional<String> sshKeyPassphrase,

            @Doc("Only `false` is supported.") @Default("false")
            boolean local,

            @Doc(NOT_LINUX) Optional<Boolean> hidden,
            @Doc(NOT_LINUX) Optional<String> loginClass,
            @Doc(NOT_LINUX) Optional<String> profile,
            @Doc(NOT_LINUX) Optional<String> authorization,
            @Doc(NOT_LINUX) Optional<String> role) {
        Args {
            AccountName.refuseLocal(local);
            if (password.filter(hash -> !hash.matches("[^:\\p{Cntrl}]*")).isPresent()) {
                throw new IllegalArgumentException(
                        "\"password\" has a colon or a line break; give a hash, as from the filter password_hash");
            }
            if (sshKeyPassphrase.filter(phrase -> !phrase.matches(".*")).isPresent()) {
                throw new IllegalArgumentException("\"ssh_key_passphrase\" must be one line");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        UserEntry.Answer before = host.read(new UserEntry.Query(args.name().text()));
        Result named = Result.OK.with("name", args.name().text());
        if (args.state() == Group.State.PRESENT) {
            return present(args, before, named.with("state", "present"), host);
        }
        Result absent = named.with("state", "absent");
        if (before.entry().isEmpty()) {
            return Outcome.of(absent);
        }
        Result removed = absent.with("force", args.force()).with("remove", args.remove());
        return Conclusions.of(List.of(UserRemoval.of(args, before)), removed, output -> removed);
    }

    private static Outcome present(Args args, UserEntry.Answer before, Result named, HostView host) {
        UserSteps steps = new UserSteps(args, before, host);
        UserEntry after = steps.entry();
        List<RunCommand> commands = new ArrayList<>(steps.commands());
        if (commands.isEmpty() && !after.hasItsNumbers()) {
            commands.add(new RunCommand(
                    "look up the numbers of " + args.name(),
                    new UserEntry.Query(args.name().text()).command(),
                    Effect.NONE));
        }
        Optional<SshKey> key = args.generateSshKey() ? Optional.of(new SshKey(args, after, host)) : Optional.empty();
        key.flatMap(SshKey::command).ifPresent(commands::add);
        Result echoed = echo(args, before.entry().isEmpty(), named).warning(warnings(args, after));
        Function<String, Result> values = output -> {
            Result result = UserEntry.parse(output).orElse(after).describe(echoed);
            return key.map(each -> each.describe(result, output)).orElse(result);
        };
        return Conclusions.of(commands, values.apply(""), values);
    }

    private static Result echo(Args args, boolean isNew, Result named) {
        Result result = isNew
                ? named.with("system", args.system()).with("create_home", args.createHome())
                : named.with("append", args.append()).with("move_home", args.moveHome());
        result = args.password().isPresent() ? result.with("password", "NOT_LOGGING_PASSWORD") : result;
        return args.groups().isPresent()
                ? result.with("groups", String.join(",", args.groups().get()))
                : result;
    }

    private static List<String> warnings(Args args, UserEntry after) {
        List<String> warnings = new ArrayList<>();
        if (args.password().filter(hash -> !Password.looksHashed(hash)).isPresent()) {
            warnings.add("the password of " + args.name() + " does not look like a hash, so no login will match it;"
                    + " pass it through the filter password_hash");
        }
        if (args.passwordLock().equals(Optional.of(false)) && after.password().locked()) {
            warnings.add(args.name() + " has no password to unlock; give one");
        }
        return warnings;
    }
}
