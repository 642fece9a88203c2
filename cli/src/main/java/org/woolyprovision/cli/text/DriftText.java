package org.woolyprovision.cli.text;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.woolyprovision.cli.summary.AlikeFindings;
import org.woolyprovision.cli.summary.Crowd;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.drift.Cause;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** A drift check for people: the findings, the gravest first, then what raises no alarm, then where things stand. */
public final class DriftText {

    private final DriftReport report;
    private final List<Line> lines = new ArrayList<>();

    private DriftText(DriftReport report) {
        this.report = report;
    }

    public static List<Line> of(DriftReport report, Ending ending, ZoneId zone) {
        DriftText text = new DriftText(report);
        text.addOpenFindings(zone);
        text.add(text
                .alike(report.findings().stream().filter(Finding::isSilenced).toList())
                .stream()
                .map(text::silenced)
                .toList());
        text.add(text.idleSilences());
        text.add(text.expectedDown());
        report.stopped()
                .ifPresent(why -> text.add(
                        Line.of(Style.ERROR, "Stopped early").then(": ").thenHanging(4, why)));
        text.add(List.of(text.standing(ending)));
        return text.lines;
    }

    private void addOpenFindings(ZoneId zone) {
        List<List<Finding>> all = List.copyOf(alike(AlikeFindings.nameless(open(finding -> true))));
        Set<List<Finding>> shown = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Line> rest = new ArrayList<>();
        for (List<List<Finding>> kind : groups(all, group -> kindOf(group.get(0)))) {
            Crowd.Sample<List<Finding>> sample = Crowd.sample(kind, group -> new AlikeFindings(group).hosts());
            shown.addAll(sample.shown());
            Finding first = kind.get(0).get(0);
            if (sample.others() > 0) {
                rest.add(Line.of(Style.NOTE, Hostlist.compress(sample.otherHosts()))
                        .then(": " + sample.others() + " more of "
                                + first.severity().word() + " severity from " + first.area() + " : " + first.task()
                                + ". The JSON report has them all."));
            }
        }
        all.stream().filter(shown::contains).forEach(group -> add(FindingText.inFull(group, zone)));
        add(rest);
    }

    private static Object kindOf(Finding finding) {
        return List.of(finding.area(), finding.task(), finding.cause(), finding.severity());
    }

    private void add(List<Line> block) {
        if (!lines.isEmpty() && !block.isEmpty()) {
            lines.add(Line.EMPTY);
        }
        lines.addAll(block);
    }

    /** The findings that differ only in their hosts and times. */
    private Collection<List<Finding>> alike(List<Finding> findings) {
        return groups(
                findings,
                finding -> finding.isSilenced()
                        ? List.of(finding.id(), finding.silencedUntil(), reasonFor(finding))
                        : List.of(
                                finding.id(), finding.subject(), finding.message(), finding.details(), finding.diff()));
    }

    private static <T> Collection<List<T>> groups(List<T> all, Function<T, Object> key) {
        Map<Object, List<T>> groups =
                all.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
        return groups.values();
    }

    private String reasonFor(Finding finding) {
        return report.silences().stream()
                .filter(silence -> silence.covers(finding) && !silence.reason().isEmpty())
                .map(Silence::reason)
                .findFirst()
                .orElse("");
    }

    private Line silenced(List<Finding> group) {
        Finding first = group.get(0);
        return Line.of(Style.NOTE, "Silenced until " + first.silencedUntil().orElseThrow())
                .then(": " + FindingText.hostlist(group) + ": " + first.subject())
                .then(
                        Style.QUIET,
                        " (" + first.severity().word() + ", " + first.cause().label() + ", id " + first.id() + ")")
                .then(because(reasonFor(first)));
    }

    private List<Line> idleSilences() {
        List<Line> idle = new ArrayList<>();
        report.expiredSilences()
                .forEach(silence -> idle.add(Line.of(Style.WARNING, "Silence expired after " + silence.until())
                        .then(": " + scope(silence))));
        report.silences().stream()
                .filter(silence -> report.findings().stream().noneMatch(silence::covers))
                .forEach(silence -> idle.add(
                        Line.of(Style.NOTE, "Silence covers no finding").then(": " + scope(silence))));
        return idle;
    }

    private static String scope(Silence silence) {
        return silence.finding().map(id -> "id " + id).orElse("everything")
                + (silence.hosts().isEmpty() ? "" : " on " + Hostlist.compress(silence.hosts()))
                + because(silence.reason());
    }

    private static String because(String reason) {
        return reason.isEmpty() ? "" : ": " + reason;
    }

    private List<Line> expectedDown() {
        List<CheckedHost> down = report.hosts().stream()
                .filter(host -> host.state() == CheckedHost.State.EXPECTED_DOWN)
                .toList();
        return groups(down, CheckedHost::note).stream()
                .map(group -> Line.of(Style.NOTE, "Down as expected")
                        .then(": "
                                + Hostlist.compress(
                                        group.stream().map(CheckedHost::name).toList())
                                + because(group.get(0).note())))
                .toList();
    }

    private Line standing(Ending ending) {
        List<Finding> drift = open(finding -> finding.cause().isDrift());
        String found = drift.isEmpty() ? "" : Phrases.count(drift.size(), "finding") + " on " + hostsOf(drift) + ". ";
        String rest = trouble(Cause.ERROR, " failed. ")
                + trouble(Cause.UNREACHABLE, " could not be reached. ")
                + trouble(Cause.DEFERRED, " had work left for later. ")
                + tally(
                        open(finding -> finding.cause() == Cause.NOT_CHECKED).stream()
                                .map(Finding::id)
                                .distinct()
                                .count(),
                        "task",
                        " not checked. ")
                + tally(report.findings().stream().filter(Finding::isSilenced).count(), "finding", " silenced. ");
        String again = "run drift again.";
        return switch (ending) {
            case BAD_INPUT ->
                Phrases.line(Style.ERROR, "Bad input", rest + "No host was changed. Correct the input, and " + again);
            case FAILED ->
                Phrases.line(Style.ERROR, "Failed", found + rest + "Mend what is reported above, and " + again);
            case DRIFT -> Phrases.line(Style.CHANGE, "Drift", found + rest + remedy(drift));
            case OK ->
                open(Finding::alarms).isEmpty() && drift.isEmpty()
                        ? clean(rest)
                        : Phrases.line(Style.NOTE, "Below --fail-on", found + rest);
            default -> Phrases.line(Style.WARNING, "Incomplete", found + rest + "When that has cleared, " + again);
        };
    }

    private Line clean(String rest) {
        if (report.areas().isEmpty()) {
            return Phrases.line(
                    Style.WARNING,
                    "Nothing ran",
                    "every task was skipped or left out. Check any --tags and --skip-tags.");
        }
        List<String> checked = report.hosts().stream()
                .filter(host -> host.state() == CheckedHost.State.CLEAN)
                .map(CheckedHost::name)
                .toList();
        String differs =
                report.findings().stream().anyMatch(Finding::isSilenced) ? "nothing else differs" : "nothing differs";
        return Phrases.line(
                Style.GOOD,
                "No drift",
                (checked.isEmpty() ? "no host was checked" : differs + " on " + Phrases.hosts(checked)) + ". " + rest);
    }

    private static String remedy(List<Finding> drift) {
        long byHand = drift.stream()
                .filter(finding -> finding.cause() == Cause.FAILED_CHECK)
                .count();
        if (byHand == 0) {
            return "Run apply to mend it.";
        }
        return "Mend the failed checks by hand" + (byHand == drift.size() ? "." : ", and run apply for the rest.");
    }

    private List<Finding> open(Predicate<Finding> which) {
        return report.findings().stream()
                .filter(finding -> !finding.isSilenced())
                .filter(which)
                .toList();
    }

    private String trouble(Cause cause, String words) {
        List<Finding> findings = open(finding -> finding.cause() == cause);
        return findings.isEmpty() ? "" : hostsOf(findings) + words;
    }

    private static String tally(long number, String noun, String words) {
        return number == 0 ? "" : Phrases.count(number, noun) + words;
    }

    private static String hostsOf(List<Finding> findings) {
        return Phrases.hosts(findings.stream().map(Finding::host).distinct().toList());
    }
}
