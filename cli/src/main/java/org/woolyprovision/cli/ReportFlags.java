package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.notify.Channel;
import org.woolyprovision.cli.notify.CommandChannel;
import org.woolyprovision.cli.notify.Webhook;
import org.woolyprovision.cli.report.ReportFile;
import org.woolyprovision.cli.report.ReportFolder;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;
import picocli.CommandLine.Option;

/** The flags that say where a drift check's result goes. */
final class ReportFlags {
    private static final int DEFAULT_KEEP = 30;
    private static final int LONGEST_NAME = 64;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            order = 50,
            description = "Write a .json, .prom or .html report. May be repeated.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--report-dir",
            paramLabel = "DIR",
            order = 51,
            description = "Keep each run's JSON and HTML reports in this folder.")
    private @Nullable String folder;

    @Option(
            names = "--keep-reports",
            paramLabel = "NUMBER",
            order = 52,
            description = "How many runs to keep there; by default " + DEFAULT_KEEP + ".")
    private @Nullable String keep;

    @Option(
            names = "--notify-command",
            paramLabel = "COMMAND",
            order = 53,
            description = "Run this shell command when the findings have changed.")
    private @Nullable String command;

    @Option(
            names = "--notify-webhook-file",
            paramLabel = "FILE",
            order = 54,
            description = "POST to the URL in this file when the findings have changed.")
    private @Nullable String webhookFile;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            order = 55,
            description = "The site's name in reports and timers; by default the current folder's.")
    private @Nullable String name;

    Optional<String> givenName() {
        if (name != null && !name.matches("[A-Za-z0-9_][A-Za-z0-9_.-]{0," + (LONGEST_NAME - 1) + "}")) {
            throw new InputException(
                    "--name cannot be \"" + name + "\"",
                    "use up to " + LONGEST_NAME + " letters, digits and _ . -, and start with a letter or digit");
        }
        return Optional.ofNullable(name);
    }

    /** Not the playbook's name: a run that cannot load it must report under the same name as the runs before. */
    String name(Path current) {
        return givenName().orElseGet(() -> {
            String plain = Objects.toString(current.toAbsolutePath().getFileName(), "")
                    .replaceAll("[^A-Za-z0-9_.-]+", "-")
                    .replaceAll("^[.-]+|-+$", "");
            return plain.isEmpty() ? "site" : plain.substring(0, Math.min(plain.length(), LONGEST_NAME));
        });
    }

    Optional<Path> folder(Path current) {
        return FlagValues.given("--report-dir", folder).map(path -> UserPaths.resolve(current, path));
    }

    /** Refuses bad usage, and touches no file. */
    Delivery delivery(Path current, Consumer<String> warn) {
        return delivery(current, folder(current), warn);
    }

    /** Refuses all that a later check would, with {@code kept} as its folder, and leaves nothing behind. */
    void rehearse(Path current, Path kept, Consumer<String> warn) {
        delivery(current, Optional.of(kept), warn).prepare();
    }

    private Delivery delivery(Path current, Optional<Path> kept, Consumer<String> warn) {
        if (kept.isEmpty() && (keep != null || command != null || webhookFile != null)) {
            String flag =
                    keep != null ? "--keep-reports" : command != null ? "--notify-command" : "--notify-webhook-file";
            throw new InputException(flag + " needs a folder for the earlier runs", "add --report-dir DIR");
        }
        if (keep != null && !keep.matches("0*[1-9][0-9]{0,8}")) {
            throw new InputException("--keep-reports cannot be \"" + keep + "\"", "give a whole number from 1 up");
        }
        int most = keep == null ? DEFAULT_KEEP : Integer.parseInt(keep);
        String site = name(current);
        List<Channel> channels = new ArrayList<>();
        FlagValues.given("--notify-command", command)
                .ifPresent(line -> channels.add(new CommandChannel(line, current)));
        FlagValues.given("--notify-webhook-file", webhookFile)
                .ifPresent(file -> channels.add(Webhook.in(current, file, warn)));
        return new Delivery(
                site,
                files.stream()
                        .flatMap(file -> FlagValues.given("--report", file).stream())
                        .map(file -> ReportFile.at(UserPaths.resolve(current, file)))
                        .distinct()
                        .toList(),
                kept.map(path -> new ReportFolder(path, site, most)),
                channels);
    }
}
