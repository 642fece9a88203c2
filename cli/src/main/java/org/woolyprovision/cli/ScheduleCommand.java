package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.schedule.Launch;
import org.woolyprovision.cli.schedule.Schedule;
import org.woolyprovision.cli.schedule.Scope;
import org.woolyprovision.cli.schedule.TimerState;
import org.woolyprovision.cli.schedule.TimerView;
import org.woolyprovision.cli.schedule.Timers;
import org.woolyprovision.cli.schedule.UnitText;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.cli.vault.Passwords;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
        name = "schedule",
        description = "Install, show or remove a systemd timer that runs drift every night.",
        sortOptions = false,
        customSynopsis = {
            "wooly-provision schedule install [OPTIONS] [PLAYBOOK]",
            "       wooly-provision schedule show [--name NAME] [--scope SCOPE]",
            "       wooly-provision schedule remove [--name NAME] [--scope SCOPE]"
        },
        footer = "%ninstall hands drift's flags, and the current folder, on to the timer.")
final class ScheduleCommand implements Subcommand {
    private static final List<String> ACTIONS = new Choices.ScheduleActions().words;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            completionCandidates = Choices.ScheduleActions.class,
            description = "install, show or remove.")
    private @Nullable String action;

    @Option(
            names = "--scope",
            paramLabel = "SCOPE",
            completionCandidates = Choices.Scopes.class,
            order = 1,
            description = "system (the default for root) or user (for all others).")
    private @Nullable String scope;

    @Option(
            names = "--on-calendar",
            paramLabel = "TIME",
            order = 2,
            description = "When to run, as systemd writes it; by default 03:00.")
    private String calendar = "03:00";

    @Option(
            names = {"-C", "--check"},
            order = 3,
            description = "Show the units, and install nothing.")
    private boolean check;

    @Mixin
    private RunFlags run = new RunFlags();

    @Mixin
    private DriftFlags drift = new DriftFlags();

    @Mixin
    private ReportFlags reports = new ReportFlags();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public int perform(Invocation invocation) {
        String choices = "write schedule install, schedule show or schedule remove";
        if (action == null) {
            throw new InputException("schedule needs an action", choices);
        }
        return switch (action) {
            case "install" -> install(invocation);
            case "show" -> show(invocation);
            case "remove" -> remove(invocation);
            default ->
                throw new InputException(
                        Diagnostic.of("unknown action \"" + action + "\"").suggesting(action, ACTIONS, choices));
        };
    }

    private int install(Invocation invocation) {
        Scope chosen = scope().orElseGet(Scope::usual);
        Path folder = invocation.folder().toAbsolutePath();
        String name = reports.name(folder);
        Path kept = reports.folder(folder).orElseGet(() -> chosen.reportFolder(name));
        NightlyArguments nightly = new NightlyArguments(parsed());
        Schedule schedule = new Schedule(name, chosen, calendar.strip(), folder, kept, nightly.words(name, kept));
        Map<String, String> units = UnitText.of(schedule, Launch.ofThisProgram(Main.class));

        // What would fail at night is refused now.
        drift.threshold();
        Settings settings = invocation.settings(folder, run.playbook(folder));
        if (run.hosts().vault().identities(settings.vault(), folder).stream().anyMatch(Passwords.Identity::prompts)) {
            throw new InputException(
                    "nobody is there at night to type a vault password",
                    "give --vault-password-file a private file, or a program that prints the password");
        }
        reports.rehearse(folder, kept, invocation::warn);
        Site.load(run, true, invocation).run().validate().forEach(invocation::warn);
        Timers timers = new Timers(chosen);
        timers.check(schedule);
        nightly.warnings(chosen).forEach(invocation::warn);

        if (check) {
            units.forEach((unit, text) -> invocation.show(Stream.concat(
                            Stream.of(Line.of(Style.HEADING, "### " + unit)),
                            (text + "\n").lines().map(Line::of))
                    .toList()));
            return invocation.end(Ending.OK, Map.of("units", units));
        }
        boolean changed = timers.install(schedule, units);
        TimerState state = timers.state(schedule, invocation::warn);
        invocation.show(List.of(Line.of(Style.GOOD, changed ? "Installed." : "Already installed."), Line.EMPTY));
        invocation.show(TimerView.lines(state));
        return invocation.end(Ending.OK, Map.of("changed", changed, "schedules", List.of(TimerView.json(state))));
    }

    private int show(Invocation invocation) {
        refuseFlagsOfInstall();
        Optional<String> only = reports.givenName();
        List<TimerState> states = new ArrayList<>();
        for (Scope each : scope().map(List::of).orElse(List.of(Scope.values()))) {
            Timers timers = new Timers(each);
            for (String name : only.map(List::of).orElseGet(timers::names)) {
                try {
                    timers.find(name).ifPresent(found -> states.add(timers.state(found, invocation::warn)));
                } catch (InputException e) {
                    if (only.isPresent()) {
                        throw e;
                    }
                    // One unit that cannot be read must not hide the others.
                    invocation.warn(e.diagnostics().get(0).toString());
                }
            }
        }
        if (states.isEmpty() && only.isPresent()) {
            throw new InputException("there is no schedule \"" + only.get() + "\"", "schedule show lists them all");
        }
        invocation.show(
                states.isEmpty()
                        ? List.of(Line.of("No schedule is installed. Run schedule install in a site's folder."))
                        : states.stream()
                                .flatMap(each -> Stream.concat(Stream.of(Line.EMPTY), TimerView.lines(each).stream()))
                                .skip(1)
                                .toList());
        return invocation.end(
                Ending.OK,
                Map.of("schedules", states.stream().map(TimerView::json).toList()));
    }

    private int remove(Invocation invocation) {
        refuseFlagsOfInstall();
        Scope chosen = scope().orElseGet(Scope::usual);
        Timers timers = new Timers(chosen);
        Path folder = invocation.folder().toAbsolutePath();
        String name = reports.name(folder);
        Optional<Schedule> found = timers.find(name);
        if (found.isEmpty()) {
            invocation.show(List.of(Line.of("Nothing to remove: there is no " + chosen.word() + " schedule \"" + name
                    + "\". schedule show lists them all.")));
            return invocation.end(Ending.OK, Map.of("changed", false));
        }
        Schedule schedule = found.get();
        if (reports.givenName().isEmpty() && !schedule.folder().equals(folder)) {
            throw new InputException(
                    "the schedule \"" + name + "\" belongs to the site in " + schedule.folder(),
                    "to remove it all the same, add --name " + name);
        }
        timers.remove(schedule);
        invocation.show(List.of(Line.of(Style.GOOD, "Removed")
                .then(" the schedule \"" + name + "\". Its reports stay in " + schedule.reportFolder() + ".")));
        return invocation.end(Ending.OK, Map.of("changed", true));
    }

    private void refuseFlagsOfInstall() {
        Stream<String> flags = parsed().matchedOptions().stream()
                .filter(option -> !option.inherited())
                .map(OptionSpec::longestName)
                .filter(flag -> !Set.of("--name", "--scope").contains(flag));
        Stream.concat(flags, NightlyArguments.playbook(parsed()).map(playbook -> "a playbook").stream())
                .findFirst()
                .ifPresent(extra -> {
                    throw new InputException(
                            "schedule " + action + " does not take " + extra, "it takes --name NAME and --scope SCOPE");
                });
    }

    private Optional<Scope> scope() {
        return Optional.ofNullable(scope).map(Scope::named);
    }

    private ParseResult parsed() {
        return spec.commandLine().getParseResult();
    }
}
