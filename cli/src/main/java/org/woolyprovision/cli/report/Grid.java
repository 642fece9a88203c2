package org.woolyprovision.cli.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.engine.drift.Cause;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.CheckedHost.State;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Severity;

/** The page's hosts by role. Hosts with the same roles and kinds of finding share a row; the gravest come first. */
final class Grid {
    /** The colours that a host can have, the most urgent first. */
    static final List<String> TONES =
            List.of("critical", "high", "unreachable", "medium", "low", "down", "silenced", "clean");

    private final List<CheckedHost> hosts;
    private final Map<String, List<Finding>> findings;
    private final List<String> areas;
    private final List<List<CheckedHost>> rows;
    private final Map<String, Integer> rowOfHost = new HashMap<>();

    Grid(Check check) {
        hosts = check.hosts();
        findings = check.findings().stream().collect(Collectors.groupingBy(Finding::host));
        // A host with every role shows their order best.
        areas = Stream.concat(
                        hosts.stream()
                                .sorted(Comparator.comparing(
                                        host -> -host.areas().size()))
                                .flatMap(host -> host.areas().stream()),
                        check.findings().stream().map(Finding::area))
                .distinct()
                .toList();
        rows = hosts.stream()
                .collect(Collectors.groupingBy(this::likeness, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing((List<CheckedHost> row) -> urgency(row.get(0)))
                        .thenComparing(row -> -row.size()))
                .toList();
        for (int row = 0; row < rows.size(); row++) {
            for (CheckedHost host : rows.get(row)) {
                rowOfHost.put(host.name(), row);
            }
        }
    }

    /** Names the style of what has these findings: the gravest severity of those that are not silenced. */
    static String tone(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> !finding.isSilenced())
                .map(Finding::severity)
                .max(Comparator.naturalOrder())
                .map(Severity::word)
                .orElse(findings.isEmpty() ? "clean" : "silenced");
    }

    /** It leaves out the subject and the id, which differ where a path holds the host's name. */
    static Object kind(Finding finding) {
        return List.of(finding.area(), finding.task(), finding.cause(), finding.severity(), finding.silencedUntil());
    }

    List<String> areas() {
        return areas;
    }

    /** The name of the cell that opens into a finding. */
    String cellOf(Finding finding) {
        return cellName(Objects.requireNonNull(rowOfHost.get(finding.host())), finding.area());
    }

    List<?> rows() {
        List<Object> views = new ArrayList<>();
        for (List<CheckedHost> row : rows) {
            CheckedHost first = row.get(0);
            int number = views.size();
            views.add(new Fields()
                    .with(
                            "hosts",
                            PageText.hosts(row.stream().map(CheckedHost::name).toList()))
                    .with("count", row.size())
                    .with("state", PageText.label(first.state()))
                    .with("note", first.note())
                    .with("tone", hostTone(first))
                    .with(
                            "cells",
                            areas.stream()
                                    .map(area -> cell(number, first, area))
                                    .toList())
                    .toMap());
        }
        return views;
    }

    /** One for each host, in inventory order. */
    List<?> tiles() {
        return hosts.stream()
                .map(host -> Map.of(
                        "host", host.name(),
                        "row", Objects.requireNonNull(rowOfHost.get(host.name())),
                        "tone", hostTone(host)))
                .toList();
    }

    private Map<String, @Nullable Object> cell(int row, CheckedHost host, String area) {
        List<Finding> here =
                on(host).stream().filter(finding -> finding.area().equals(area)).toList();
        boolean cutShort = host.state() == State.EXPECTED_DOWN
                || on(host).stream().anyMatch(finding -> finding.cause() == Cause.UNREACHABLE);
        String tone = !here.isEmpty() ? tone(here) : host.areas().contains(area) && !cutShort ? "clean" : "none";
        List<Finding> gravest = here.stream()
                .filter(finding -> tone(List.of(finding)).equals(tone))
                .toList();
        boolean unknown = !gravest.isEmpty()
                && !tone.equals("silenced")
                && gravest.stream().noneMatch(finding -> finding.cause().isDrift());
        return new Fields()
                .with("id", cellName(row, area))
                .with("tone", unknown && gravest.get(0).cause() == Cause.UNREACHABLE ? "unreachable" : tone)
                .with("label", unknown ? gravest.get(0).cause().label() : gravest.size() + " " + tone)
                .with("more", here.size() - (unknown ? 1 : gravest.size()))
                .with("opens", !here.isEmpty())
                .toMap();
    }

    private String cellName(int row, String area) {
        return "cell-" + row + "-" + areas.indexOf(area);
    }

    private String hostTone(CheckedHost host) {
        return switch (host.state()) {
            case EXPECTED_DOWN -> "down";
            case UNREACHABLE -> "unreachable";
            case INCOMPLETE -> on(host).stream().anyMatch(Finding::alarms) ? tone(on(host)) : "down";
            case DRIFTED -> tone(on(host));
            case CLEAN -> on(host).stream().anyMatch(Finding::isSilenced) ? "silenced" : "clean";
        };
    }

    private int urgency(CheckedHost host) {
        return TONES.indexOf(hostTone(host));
    }

    private Object likeness(CheckedHost host) {
        Map<?, Long> kinds = on(host).stream().collect(Collectors.groupingBy(Grid::kind, Collectors.counting()));
        return List.of(host.state(), host.note(), host.areas(), kinds);
    }

    private List<Finding> on(CheckedHost host) {
        return findings.getOrDefault(host.name(), List.of());
    }
}
