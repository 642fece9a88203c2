package org.woolyprovision.core.accounts;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.plan.Unforeseen;

@Named("getent")
@Doc("Sets the fact `getent_DATABASE`: the fields of each entry in a database of the name service, by its first field.")
public final class Getent implements TaskModule<Getent.Args> {
    private static final String PREFIX = "getent_";
    private static final String ALL = "ansible_facts";
    private static final Set<String> OF_ACCOUNTS = Set.of("passwd", "shadow", "group", "gshadow");
    private static final int NO_SUCH_KEY = 2;

    record Args(
            @Doc("Such as `passwd`, `group`, `hosts` or `services`.")
            String database,

            @Doc("The entry to look up; without it, all are listed.")
            Optional<String> key,

            @Doc("The source to ask, such as `files` or `sss`.")
            Optional<String> service,

            @Doc("What separates the fields: `:` for users and groups, and otherwise white space.")
            Optional<String> split,

            @Doc("Whether a missing `key` fails the task. If not, its value is null.") @Default("true")
            boolean failKey) {
        Args {
            if (split.filter(String::isEmpty).isPresent()) {
                throw new IllegalArgumentException("\"split\" cannot be empty");
            }
        }
    }

    record Query(Args args) implements Fact<CommandResult> {
        @Override
        public Command command() {
            List<String> words = new ArrayList<>(List.of("getent"));
            args.service().ifPresent(service -> words.add("--service=" + service));
            words.addAll(List.of("--", args.database()));
            args.key().ifPresent(words::add);
            return Command.of(words);
        }

        @Override
        public CommandResult parse(CommandResult result) {
            return result;
        }

        /** An edit of a file such as {@code /etc/hosts} changes the answer. */
        @Override
        public boolean live() {
            return true;
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        if (OF_ACCOUNTS.contains(args.database())) {
            // Reading it leaves the task to apply, if a dry run has passed over a change of accounts.
            host.checksum(new HostPath(args.database().startsWith("g") ? "/etc/group" : "/etc/passwd"));
        }
        CommandResult answer = host.read(new Query(args));
        if (answer.exitCode() == NO_SUCH_KEY && args.key().isPresent()) {
            return missing(args, args.key().get(), host);
        }
        if (!answer.succeeded() || answer.truncated()) {
            throw new TaskFailure("cannot read the database " + args.database() + ": "
                    + (answer.truncated() ? "it is too long. Give a \"key\"." : answer.explanation()));
        }
        return Outcome.of(found(args, entries(answer.stdout(), args)));
    }

    private static Outcome missing(Args args, String key, HostView host) {
        if (host.read(new Unforeseen())) {
            throw new UnknownValueException(key + " is not there yet, and an earlier task may add it");
        }
        if (args.failKey()) {
            throw new TaskFailure("the database " + args.database() + " has no entry \"" + key
                    + "\". Add \"fail_key: false\" if it may be missing.");
        }
        Map<String, @Nullable Object> nothing = new LinkedHashMap<>();
        nothing.put(key, null);
        return Outcome.of(
                found(args, nothing).with("msg", "One or more supplied key could not be found in the database."));
    }

    /** As in Ansible, a name that has several entries gets a list of them. */
    private static Map<String, @Nullable Object> entries(String output, Args args) {
        Optional<String> split =
                args.split().or(() -> Optional.of(":").filter(colon -> OF_ACCOUNTS.contains(args.database())));
        Map<String, List<List<String>>> byName = new LinkedHashMap<>();
        output.lines().forEach(line -> {
            List<String> fields = List.of(split.map(mark -> line.split(Pattern.quote(mark), -1))
                    .orElseGet(() -> line.strip().split("\\s+", -1)));
            byName.computeIfAbsent(fields.get(0), name -> new ArrayList<>()).add(fields.subList(1, fields.size()));
        });
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        byName.forEach((name, all) -> entries.put(name, all.size() == 1 ? all.get(0) : all));
        return entries;
    }

    private static Result found(Args args, Map<String, @Nullable Object> entries) {
        Map<String, Object> facts = Map.of(PREFIX + args.database(), entries);
        return Result.OK
                .setting(PREFIX + args.database(), entries)
                .setting(ALL, facts)
                .with(ALL, facts);
    }

    @Override
    public boolean maySet(String variable, Set<String> argumentNames) {
        return variable.startsWith(PREFIX) || variable.equals(ALL);
    }
}
