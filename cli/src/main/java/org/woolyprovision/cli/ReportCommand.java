package org.woolyprovision.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.merge.Answers;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.text.DriftText;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.JoinedChecks;
import org.woolyprovision.engine.drift.Severity;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Join the drift checks that nodes made of themselves into one report.",
        sortOptions = false,
        customSynopsis = "wooly-provision report merge [FILE|FOLDER]... [OPTIONS]",
        footer = "%nA host of the inventory that has no answer among them counts as unreachable.")
final class ReportCommand implements Subcommand {

    private static final String DEFAULT_MAX_AGE = "30";

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            completionCandidates = Choices.ReportActions.class,
            description = "merge.")
    private @Nullable String action;

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description = "The output of drift --format json, also as clush prints it; by default standard input.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--max-age",
            paramLabel = "MINUTES",
            order = 1,
            description = "An older answer counts as none; by default " + DEFAULT_MAX_AGE + ".")
    private String maxAge = DEFAULT_MAX_AGE;

    @Mixin
    private InventoryFlags inventory = new InventoryFlags();

    @Mixin
    private DriftFlags driftFlags = new DriftFlags();

    @Mixin
    private ReportFlags reportFlags = new ReportFlags();

    @Override
    public int perform(Invocation invocation) {
        if (!"merge".equals(action)) {
            throw new InputException(
                    action == null ? "report needs an action" : "unknown action \"" + action + "\"",
                    "the only one is merge");
        }
        if (!maxAge.matches("0*[1-9][0-9]{0,8}")) {
            throw new InputException(
                    "--max-age cannot be \"" + maxAge + "\"", "give a whole number of minutes, from 1 up");
        }
        if (files.isEmpty() && invocation.console().inputIsTerminal()) {
            throw new InputException(
                    "report merge has nothing to read", "name files or folders, or pipe clush into it");
        }
        Optional<Severity> threshold = driftFlags.threshold();
        Delivery delivery = reportFlags.delivery(invocation.folder(), invocation::warn);
        DriftReport report = delivery.reportingFaults(invocation::warn, () -> join(invocation));
        Ending ending = Ending.ofFindings(report, threshold);
        invocation.show(DriftText.of(report, ending, ZoneId.systemDefault()));
        Check check = Check.of(delivery.name(), ending, report);
        return invocation.end(delivery.conclude(check, invocation::warn), Map.of("drift", DriftDocument.of(check)));
    }

    private DriftReport join(Invocation invocation) {
        List<String> hosts = inventory.hosts(inventory.load(Optional.empty(), invocation), invocation);
        if (hosts.isEmpty()) {
            throw new InputException("no host is expected to answer", "check the inventory, and any --limit");
        }
        JoinedChecks checks = new JoinedChecks(hosts);
        Answers answers =
                new Answers(checks, Instant.now().minus(Duration.ofMinutes(Long.parseLong(maxAge))), invocation::warn);
        for (String file : files.isEmpty() ? List.of("-") : files) {
            if (file.equals("-")) {
                answers.read(invocation.console().in());
            } else {
                answers.read(UserPaths.resolve(invocation.folder(), file));
            }
        }
        return checks.conclude(
                invocation.settings(invocation.folder(), Optional.empty()).driftSilences(),
                Instant.now(),
                LocalDate.now(ZoneId.systemDefault()));
    }
}
