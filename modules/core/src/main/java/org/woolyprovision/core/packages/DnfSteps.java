package org.woolyprovision.core.packages;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** Decides what dnf has to do for one task. dnf itself is asked only about what the list of installed packages leaves open. */
final class DnfSteps {
    private final Dnf.Args args;
    private final DnfCalls calls;
    private final List<RunCommand> commands = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private DnfTable total = new DnfTable(List.of(), List.of(), Map.of());
    private Optional<Result> refusal = Optional.empty();
    private List<Rpm> installed;

    DnfSteps(Dnf.Args args, DnfCalls calls, List<Rpm> installed) {
        this.args = args;
        this.calls = calls;
        this.installed = installed;
        if (args.removes()) {
            remove();
        } else if (args.upgrades() && args.name().equals(List.of("*"))) {
            step("upgrade", List.of());
        } else {
            install();
        }
    }

    List<RunCommand> commands() {
        return commands;
    }

    /** The lines of Ansible's {@code results} that are about the task's names. */
    List<String> notes() {
        return notes;
    }

    List<String> results() {
        return total.results(args.downloadOnly());
    }

    /** The failed result, if dnf will not do it. */
    Optional<Result> refusal() {
        return refusal;
    }

    String summary() {
        Predicate<Rpm> unnamed =
                rpm -> args.name().stream().noneMatch(spec -> !spec.equals("*") && rpm.answersTo(spec));
        return Summary.of(
                "dnf",
                total.coming().stream().filter(unnamed).map(Rpm::name).toList(),
                total.going().stream()
                        .filter(unnamed.and(rpm -> total.coming().stream().noneMatch(rpm::isLike)))
                        .map(Rpm::name)
                        .toList());
    }

    private static boolean isFile(String spec) {
        return spec.contains("://") || spec.endsWith(".rpm");
    }

    private static boolean isGroup(String spec) {
        return spec.startsWith("@");
    }

    private boolean has(String spec) {
        if (isGroup(spec) || isFile(spec)) {
            return false;
        }
        return installed.stream().anyMatch(rpm -> rpm.answersTo(spec))
                || (!Wildcard.occursIn(spec)
                        && calls.providers(spec).stream()
                                .anyMatch(name -> installed.stream()
                                        .anyMatch(rpm -> rpm.name().equals(name))));
    }

    private void remove() {
        if (args.name().stream().anyMatch(DnfSteps::isFile)) {
            throw new TaskFailure("a file or URL cannot be removed; name its package");
        }
        List<String> present = new ArrayList<>();
        for (String spec : args.name()) {
            if (has(spec) || (isGroup(spec) && isKnownTo("remove", spec))) {
                present.add(spec);
            } else if (!isGroup(spec)) {
                notes.add("No match for argument: " + spec);
            }
        }
        if (!present.isEmpty()) {
            step("remove", present);
        }
        if (args.autoremove()) {
            step("autoremove", List.of());
        }
    }

    /** dnf fails for a group that is not installed, where there is only nothing to do. */
    private boolean isKnownTo(String verb, String group) {
        return !DnfTable.parse(
                        calls.ask(words("--assumeno", verb, List.of(group))).stdout(), installed)
                .isEmpty();
    }

    private void install() {
        List<String> missing = new ArrayList<>();
        List<String> rising = new ArrayList<>();
        for (String spec : args.name()) {
            boolean has = has(spec);
            if (isFile(spec)) {
                notes.add("Installed " + spec);
                (args.updateOnly() ? rising : missing).add(spec);
            } else if (isGroup(spec)) {
                if (args.upgrades() && isKnownTo("upgrade", spec)) {
                    rising.add(spec);
                } else if (!args.upgrades() || !args.updateOnly()) {
                    missing.add(spec);
                }
            } else if (!has && args.updateOnly()) {
                notes.add("Packages providing " + spec + " not installed due to update_only specified");
            } else {
                if (has && (args.upgrades() || args.updateOnly())) {
                    rising.add(spec);
                }
                if (!has || (Wildcard.occursIn(spec) && !args.updateOnly())) {
                    missing.add(spec);
                }
            }
        }
        if (!rising.isEmpty()) {
            step("upgrade", rising);
        }
        if (!missing.isEmpty() && !args.allowDowngrade()) {
            Map<Rpm, String> downgrades = DnfTable.parse(
                            calls.ask(words("--assumeno", "install", missing)).stdout(), installed)
                    .downgrades();
            long files = missing.stream().filter(DnfSteps::isFile).count();
            downgrades.forEach((rpm, source) -> missing.removeIf(spec -> isFile(spec)
                    ? source.equals("@commandline")
                            && (files == 1 || spec.matches("(.*/)?" + Pattern.quote(rpm.name()) + "-\\d[^/]*"))
                    : !Wildcard.occursIn(spec) && rpm.answersTo(spec)));
        }
        if (!missing.isEmpty()) {
            step("install", missing);
        }
    }

    private List<String> words(String answer, String verb, List<String> specs) {
        List<String> words = new ArrayList<>(List.of(answer, verb));
        if (verb.equals("upgrade")) {
            words.addAll(args.security() ? List.of("--security") : List.of());
            words.addAll(args.bugfix() ? List.of("--bugfix") : List.of());
        }
        if (args.downloadOnly() && answer.equals("--assumeyes")) {
            words.add("--downloadonly");
            args.downloadDir().ifPresent(folder -> words.add("--destdir=" + folder));
        }
        words.addAll(specs);
        return words;
    }

    private void step(String verb, List<String> specs) {
        // A URL may hold a password or a token.
        String names = specs.stream()
                .map(spec -> spec.contains("://") ? spec.replaceAll("[?#].*|.*/", "") : spec)
                .collect(Collectors.joining(", "));
        String description = (args.downloadOnly() ? "download the files to " : "") + verb + " "
                + (specs.isEmpty() ? "all that it can" : names) + " with dnf";
        CommandResult answer = calls.ask(words("--assumeno", verb, specs));
        boolean refused = !answer.succeeded() && !answer.stdout().contains("\nTransaction Summary");
        // Only a real call may take the key that a repository signs its metadata with.
        boolean lacksKey = answer.stderr().contains("GPG signature verification error");
        if (refused && !lacksKey && !calls.isBehind()) {
            refusal = refusal.or(() -> Optional.of(DnfCalls.failure(description, answer)));
            return;
        }
        DnfTable table = completed(answer.stdout(), verb, specs, lacksKey);
        if (table.isEmpty() && !refused && !lacksKey) {
            return;
        }
        Effect effect = table.isEmpty() && !verb.equals("install") ? Effect.UNCHECKED : Effect.UNDECLARED;
        RunCommand command = new RunCommand(description, calls.command(words("--assumeyes", verb, specs)), effect);
        if (!args.downloadOnly()) {
            installed = table.appliedTo(installed);
            command = undo(table, specs)
                    .map(command::undoneBy)
                    .orElse(command)
                    .setting(new Rpm.Installed(args.installroot()), installed);
        }
        total = total.plus(table.coming(), table.going());
        commands.add(command);
    }

    /** Adds what the task names, which dnf's answer lacks where a dry run is ahead of the host. */
    private DnfTable completed(String answer, String verb, List<String> specs, boolean lacksKey) {
        DnfTable table = DnfTable.parse(answer, installed);
        if (verb.equals("remove")) {
            return table.plus(
                    List.of(),
                    installed.stream()
                            .filter(rpm -> specs.stream().anyMatch(rpm::answersTo))
                            .filter(rpm -> calls.isBehind())
                            .toList());
        }
        boolean silent = verb.equals("install") && !answer.contains("\nTransaction Summary");
        List<Rpm> unseen = specs.stream()
                .filter(spec -> silent && !isFile(spec) && !isGroup(spec))
                .filter(spec ->
                        installed.stream().noneMatch(rpm -> rpm.answersTo(spec)) && (lacksKey || calls.isBehind()))
                .map(Rpm::unseen)
                .toList();
        return table.plus(unseen, List.of());
    }

    /** Empty where no repository has what was there. */
    private Optional<Command> undo(DnfTable table, List<String> specs) {
        if (table.isEmpty()) {
            return Optional.empty();
        }
        List<Rpm> offered = table.going().isEmpty() ? List.of() : calls.offered(table.going());
        List<String> back = new ArrayList<>();
        for (Rpm old : table.going()) {
            if (offered.contains(old)) {
                back.add(old.toString());
            } else if (table.coming().stream().noneMatch(old::isLike)
                    && offered.stream().anyMatch(old::isLike)) {
                back.add(old.name() + "." + old.architecture());
            } else {
                return Optional.empty();
            }
        }
        List<Rpm> fresh = table.coming().stream()
                .filter(rpm -> table.going().stream().noneMatch(rpm::isLike))
                .toList();
        boolean allNamed = specs.stream().allMatch(spec -> fresh.stream().anyMatch(rpm -> rpm.answersTo(spec)));
        List<String> asked = fresh.stream()
                .filter(rpm -> !allNamed || specs.stream().anyMatch(rpm::answersTo))
                .map(Rpm::toString)
                .toList();
        return Optional.of(
                calls.restore(back, asked, fresh.stream().map(Rpm::toString).toList()));
    }
}
