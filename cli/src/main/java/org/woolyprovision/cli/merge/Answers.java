package org.woolyprovision.cli.merge;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.JoinedChecks;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.local.Reasons;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.SourceText;

/** Files each node's answer with the joined checks, whatever it has turned out to be. */
public final class Answers implements Transcript.Listener {

    private static final int LONGEST_REMARK = 300;

    private final JoinedChecks checks;
    private final Instant oldest;
    private final Consumer<String> warn;

    /** @param oldest an answer that was finished before this is left over from an earlier round */
    public Answers(JoinedChecks checks, Instant oldest, Consumer<String> warn) {
        this.checks = checks;
        this.oldest = oldest;
        this.warn = warn;
    }

    /** A file, or a folder of them. A file that is named for a node holds that node's answer. */
    public void read(Path path) {
        try {
            if (Files.isDirectory(path)) {
                try (Stream<Path> files = Files.list(path)) {
                    files.filter(Files::isRegularFile).sorted().forEach(this::read);
                }
                return;
            }
            String name = Folders.nameOf(path);
            try (InputStream input = Files.newInputStream(path)) {
                Transcript.read(input, checks.expects(name) ? name : name.replaceFirst("\\.[a-z]+$", ""), this);
            }
        } catch (IOException e) {
            throw new InputException(
                    "cannot read the answers in " + SourceText.nameOf(path) + ": " + Reasons.of(e),
                    "name files or folders that hold the output of drift --format json");
        }
    }

    public void read(InputStream input) {
        try {
            Transcript.read(input, "standard input", this);
        } catch (IOException e) {
            throw new InputException("cannot read standard input: " + Reasons.of(e), "name files or folders instead");
        }
    }

    @Override
    public void document(String node, String text) {
        try {
            take(node, DriftJson.of(Json.read(text)));
        } catch (InputException | IllegalArgumentException | DateTimeException e) {
            unusable(node, checks::addSilence, "its answer is damaged, or is not that of drift --format json.");
        }
    }

    private void take(String node, DriftJson document) {
        DriftJson drift = document.object("drift").orElse(document);
        if (drift.number("format_version") > DriftDocument.FORMAT_VERSION) {
            unusable(node, checks::addFailure, "its answer has a newer format. Use the same release on all hosts.");
            return;
        }
        if (drift.optional("run_id").isEmpty()) {
            String errors = drift.objects("errors").stream()
                    .map(error -> error.text("summary"))
                    .collect(Collectors.joining("\n"));
            unusable(
                    node,
                    checks::addFailure,
                    errors.isEmpty() ? "its answer is not that of a finished drift check." : errors);
            return;
        }
        DriftReport report = drift.report();
        List<String> listed = report.hosts().stream().map(CheckedHost::name).toList();
        // It also lists the hosts that tasks were delegated to, or found something about.
        List<String> checked = document.object("run")
                .map(run -> run.objects("tasks").stream()
                        .flatMap(task -> task.objects("results").stream())
                        .flatMap(result -> result.texts("hosts").stream()))
                .orElseGet(() -> listed.contains(node) ? Stream.of(node) : listed.stream())
                .distinct()
                .toList();
        if (report.finished().isBefore(oldest)) {
            checked.stream()
                    .filter(checks::expects)
                    .forEach(host -> checks.addSilence(
                            host, "its only answer is older than --max-age. Check it again, or correct its clock."));
        } else {
            checks.add(report, checked);
        }
    }

    @Override
    public void remark(String node, String text) {
        if (checks.expects(node)) {
            checks.addSilence(node, "it gave no answer, only this: " + SafeText.cut(text, LONGEST_REMARK));
        }
    }

    @Override
    public void cutOff(String node) {
        unusable(node, checks::addSilence, "its answer was cut off.");
    }

    private void unusable(String node, BiConsumer<String, String> note, String why) {
        if (checks.expects(node)) {
            note.accept(node, why);
        } else {
            warn.accept(node + " is no host that was expected, and is left out: " + why);
        }
    }
}
