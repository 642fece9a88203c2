package org.woolyprovision.core.accounts;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * A user as the host has it, or will have it. A number that the host is still to choose is -1.
 *
 * @param groups those that list the user as a member
 * @param aging in days, by the name of {@code chage}'s option; -1 where there is no limit
 */
record UserEntry(
        Account user,
        Account primary,
        String comment,
        String home,
        String shell,
        Set<String> groups,
        Password password,
        Map<String, Long> aging) {

    /** In the order of a line of {@code /etc/shadow}. */
    static final List<String> AGING = List.of("mindays", "maxdays", "warndays", "inactive", "expiredate");

    /**
     * @param ownGroup whether a user gets a group of the same name
     * @param homes where a new user's home goes
     */
    record Defaults(boolean ownGroup, String homes, String shell, String group, String skeleton) {}

    /** @param sharesGroup whether the primary group lists any other member */
    record Answer(Optional<UserEntry> entry, boolean sharesGroup, Defaults defaults) {
        Answer with(Optional<UserEntry> next) {
            return new Answer(next, sharesGroup, defaults);
        }
    }

    record Query(String name) implements Fact<Answer> {
        @Override
        public Command command() {
            return script("show", name, List.of());
        }

        @Override
        public Answer parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("cannot look up the user " + name + ": " + result.explanation());
            }
            String output = result.stdout();
            String members = Conclusions.last(output, "primary").orElse("").replaceFirst(".*:", "");
            return new Answer(
                    UserEntry.parse(output),
                    !members.isEmpty() && !members.equals(name),
                    new Defaults(
                            Conclusions.last(output, "own_group").orElse("").equalsIgnoreCase("yes"),
                            Conclusions.last(output, "HOME").orElse("/home"),
                            Conclusions.last(output, "SHELL").orElse(""),
                            Conclusions.last(output, "GROUP").orElse("100"),
                            Conclusions.last(output, "SKEL").orElse("/etc/skel")));
        }
    }

    /** With no time limit, since a home of any size may have to be moved or given to a new number. */
    static Command script(String verb, String name, List<String> arguments) {
        String[] words =
                Stream.concat(Stream.of(verb, name), arguments.stream()).toArray(String[]::new);
        Command command = Command.script(UserEntry.class, "user.sh", words);
        return verb.equals("show") ? command : command.within(Duration.ZERO);
    }

    static Optional<UserEntry> parse(String output) {
        return Conclusions.last(output, "passwd").map(line -> {
            String[] fields = line.split(":", -1);
            if (fields.length != 7 || !(fields[2] + fields[3]).matches("\\d{2,20}")) {
                throw new TaskFailure("the host's entry for " + fields[0] + " is damaged; check it with pwck");
            }
            String[] days = Conclusions.last(output, "aging").orElse("").split(":", -1);
            Map<String, Long> aging = new HashMap<>();
            for (int i = 0; i < AGING.size(); i++) {
                aging.put(AGING.get(i), i < days.length && days[i].matches("\\d+") ? Long.parseLong(days[i]) : -1);
            }
            return new UserEntry(
                    new Account(fields[0], Long.parseLong(fields[2])),
                    new Account(
                            Conclusions.last(output, "primary").orElse("").replaceFirst(":.*", ""),
                            Long.parseLong(fields[3])),
                    fields[4],
                    fields[5],
                    fields[6],
                    Conclusions.all(output, "group").stream()
                            .map(group -> group.split(":", -1))
                            .filter(group -> List.of(group[group.length - 1].split(",", -1))
                                    .contains(fields[0]))
                            .map(group -> group[0])
                            .collect(Collectors.toCollection(TreeSet::new)),
                    new Password(
                            Conclusions.last(output, "digest").orElse(""),
                            Conclusions.last(output, "locked").isPresent()),
                    aging);
        });
    }

    UserEntry with(Password next) {
        return new UserEntry(user, primary, comment, home, shell, groups, next, aging);
    }

    UserEntry withAging(Map<String, Long> more) {
        Map<String, Long> next = new HashMap<>(aging);
        next.putAll(more);
        return new UserEntry(user, primary, comment, home, shell, groups, password, next);
    }

    boolean hasItsNumbers() {
        return user.id() >= 0 && primary.id() >= 0;
    }

    Result describe(Result result) {
        Result known = result.with("comment", comment).with("home", home).with("shell", shell);
        known = user.id() < 0 ? known : known.with("uid", user.id());
        return primary.id() < 0 ? known : known.with("group", primary.id());
    }
}
