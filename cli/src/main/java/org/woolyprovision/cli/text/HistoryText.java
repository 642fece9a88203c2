package org.woolyprovision.cli.text;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.journal.RunHeader;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.rollback.PastRun;
import org.woolyprovision.engine.visit.History;

/** Past runs as a table, or one of them with its diffs. */
public final class HistoryText {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'").withZone(ZoneOffset.UTC);
    private static final int SUBJECTS_NAMED = 4;
    private static final int LONGEST_SUBJECT = 60;

    private HistoryText() {}

    public static void list(History.Answer answer, Output out, boolean verbose) {
        RunText text = new RunText(out, new View(Mode.APPLY, true, false));
        for (PastRun run : answer.runs()) {
            List<Line> lines = new ArrayList<>(describe(run));
            List<String> subjects = run.subjects();
            int named = verbose || subjects.size() == SUBJECTS_NAMED + 1 ? subjects.size() : SUBJECTS_NAMED;
            subjects.stream()
                    .limit(named)
                    .map(SafeText::escape)
                    .forEach(subject ->
                            lines.add(Line.of("    " + (verbose ? subject : SafeText.cut(subject, LONGEST_SUBJECT)))));
            if (subjects.size() > named) {
                lines.add(Line.of(Style.QUIET, "    and " + (subjects.size() - named) + " more"));
            }
            text.print(lines);
        }
        if (answer.runs().isEmpty()
                && answer.problems().results().size() < answer.hosts().size()) {
            text.print(List.of(Line.of("No run is on record.")));
        }
        problems(answer, text);
    }

    public static void show(History.Answer answer, Output out) {
        RunText text = new RunText(out, new View(Mode.APPLY, true, false));
        answer.runs().forEach(run -> text.print(describe(run)));
        Optional<String> play = Optional.empty();
        for (TaskReport task : answer.changes()) {
            if (!play.equals(Optional.of(task.play()))) {
                play = Optional.of(task.play());
                text.playStarted(
                        task.play(),
                        answer.changes().stream()
                                .filter(other -> other.play().equals(task.play()))
                                .flatMap(other -> other.results().stream())
                                .map(HostResult::host)
                                .distinct()
                                .toList());
            }
            text.taskFinished(task);
        }
        problems(answer, text);
    }

    private static void problems(History.Answer answer, RunText text) {
        new Problems(true).of(answer.problems()).forEach(text::print);
    }

    static List<Line> describe(PastRun run) {
        Line title = Line.of(Style.HEADING, run.id()).then("  ").then(style(run.state()), state(run));
        if (run.header().isEmpty()) {
            return List.of(title);
        }
        RunHeader header = run.header().get();
        return List.of(
                title,
                Line.of("  " + TIME.format(header.started()) + ", by " + header.user() + " on " + header.from() + ": "
                        + header.takesBack().map(id -> "rollback " + id).orElse("apply " + header.playbook())),
                Line.of("  " + Phrases.count(run.changes().count(), "change") + " on "
                        + Phrases.hosts(run.changedHosts())));
    }

    private static String state(PastRun run) {
        String by = " by " + String.join(", ", run.undoneBy());
        return switch (run.state()) {
            case FINISHED -> "finished";
            case UNFINISHED -> "interrupted, cut off or still going";
            case PUT_BACK -> "failed, and put back by itself";
            case PARTLY_ROLLED_BACK -> "partly rolled back" + by;
            case ROLLED_BACK -> "rolled back" + by;
            case DAMAGED -> "its journal is damaged";
        };
    }

    private static Style style(PastRun.State state) {
        return switch (state) {
            case FINISHED -> Style.GOOD;
            case ROLLED_BACK, PUT_BACK -> Style.NOTE;
            case UNFINISHED, PARTLY_ROLLED_BACK -> Style.WARNING;
            case DAMAGED -> Style.ERROR;
        };
    }
}
