package org.woolyprovision.core.packages;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.plan.Unforeseen;

/** One call of apt-get: what it is expected to do, and how that is taken back. */
final class AptTransaction {
    private static final Pattern STEP = Pattern.compile("(?m)^(Inst|Remv|Purg) (\\S+)(?: \\[\\S*])?(?: \\((\\S+))?");
    private static final Pattern UNKNOWN = Pattern.compile("Unable to locate package (\\S+)");

    private final String description;
    private final List<String> words;
    private final Apt.Args args;
    private final HostView host;
    private final Map<String, String> coming = new TreeMap<>();
    private final Set<String> going = new TreeSet<>();
    private final Set<String> asked = new TreeSet<>();
    private Dpkg before;
    private String simulation = "";
    private boolean unclear;
    private boolean hasUndo = true;

    /** apt has said beforehand that it will not do it. */
    static final class Refusal extends TaskFailure {
        private final transient CommandResult answer;

        Refusal(String message, CommandResult answer) {
            super(message);
            this.answer = answer;
        }

        CommandResult answer() {
            return answer;
        }
    }

    AptTransaction(String description, List<String> words, Apt.Args args, Dpkg before, HostView host) {
        this.description = description + " with apt";
        this.words = words;
        this.args = args;
        this.before = before;
        this.host = host;
    }

    /** Asks apt. Its refusal fails the task, unless its lists or packages will be others by then. */
    AptTransaction foreseen(boolean listsWillChange) {
        CommandResult result = Answer.to(script("--simulate", "", words), host);
        unclear = !result.succeeded();
        if (unclear && !listsWillChange && !host.read(new Unforeseen())) {
            throw new Refusal(failure(description, result), result);
        }
        simulation = result.stdout();
        STEP.matcher(simulation).results().forEach(step -> {
            String name = before.shortName(step.group(2));
            if (step.group(1).equals("Inst")) {
                if (!before.version(name).equals(Optional.of(step.group(3)))) {
                    coming.put(name, step.group(3));
                }
            } else if (before.version(name).isPresent()) {
                going.add(name);
            }
        });
        return this;
    }

    static String failure(String description, CommandResult result) {
        Matcher unknown = UNKNOWN.matcher(result.stderr());
        return unknown.find()
                ? "No package matching '" + unknown.group(1)
                        + "' is available. Check the name and the repositories, or add \"update_cache: true\"."
                : "could not " + description + ": " + result.explanation();
    }

    /** Adds what the task names, which apt's answer lacks where a dry run is ahead of the host. */
    AptTransaction installing(Map<AptSpec, String> versions, Dpkg marked) {
        before = marked;
        versions.forEach((spec, version) -> {
            asked.add(spec.name());
            coming.putIfAbsent(spec.name(), version);
        });
        return this;
    }

    AptTransaction removing(List<String> names) {
        asked.addAll(names);
        going.addAll(names);
        return this;
    }

    AptTransaction withoutUndo() {
        hasUndo = false;
        return this;
    }

    boolean changesAnything() {
        return unclear || !coming.isEmpty() || !going.isEmpty();
    }

    boolean deletesDownloads() {
        return simulation.lines().anyMatch(line -> line.startsWith("Del "));
    }

    String summary() {
        return Summary.of(
                "apt",
                coming.keySet().stream().filter(name -> !asked.contains(name)).toList(),
                going.stream().filter(name -> !asked.contains(name)).toList());
    }

    RunCommand command(Effect effect) {
        List<String> fresh = coming.keySet().stream()
                .filter(name -> before.version(name).isEmpty())
                .toList();
        List<String> brought = fresh.stream()
                .filter(name -> !asked.isEmpty() && !asked.contains(name))
                .toList();
        Dpkg after =
                before.after(coming, going, args.purge()).marking(fresh, false).marking(brought, true);
        RunCommand command =
                new RunCommand(description, script("", policy(), words), effect).setting(new Dpkg.Query(), after);
        return undo(fresh).map(command::undoneBy).orElse(command);
    }

    /** Empty where no repository has what was there. */
    private Optional<Command> undo(List<String> fresh) {
        List<String> replaced = Stream.concat(coming.keySet().stream(), going.stream())
                .filter(name -> before.version(name).isPresent())
                .toList();
        if (!hasUndo || (fresh.isEmpty() && replaced.isEmpty())) {
            return Optional.empty();
        }
        Map<String, AptOffer> offers = AptOffer.of(replaced, Optional.empty(), host);
        List<String> back = new ArrayList<>();
        for (String name : replaced) {
            AptOffer offer = offers.getOrDefault(name, AptOffer.NONE);
            String old = before.version(name).orElseThrow();
            Optional<String> version = Stream.concat(
                            Stream.of(old), going.contains(name) ? offer.versions().keySet().stream() : Stream.empty())
                    .filter(each -> !offer.sources(each).isEmpty())
                    .findFirst();
            if (version.isEmpty()) {
                return Optional.empty();
            }
            back.add(name + "=" + version.get());
        }
        List<String> restore = new ArrayList<>(List.of(
                "restore",
                String.join(" ", back),
                replaced.stream().filter(before.automatic()::contains).collect(Collectors.joining(" ")),
                fresh.stream()
                        .filter(name -> asked.isEmpty() || asked.contains(name))
                        .collect(Collectors.joining(" ")),
                String.join(" ", fresh)));
        restore.addAll(AptOptions.of(args, ""));
        return Optional.of(script("", policy(), restore));
    }

    private String policy() {
        return args.policyRcD().map(String::valueOf).orElse("");
    }

    private static Command script(String mode, String policy, List<String> words) {
        String[] all = Stream.concat(Stream.of(mode, policy), words.stream()).toArray(String[]::new);
        return Command.script(AptTransaction.class, "apt-change.sh", all).within(Duration.ZERO);
    }
}
