package org.woolyprovision.engine.drift;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.RunInfo;

/** The checks that hosts have made of themselves, as one. A host that has given none is unreachable. */
public final class JoinedChecks {

    private static final String AREA = "its own check";

    /** Told apart by {@code number}, since comparing two reports takes long. */
    private record Answer(int number, DriftReport report, Set<String> checked) {}

    private final List<Answer> answers = new ArrayList<>();
    private final Set<String> expected;
    private final Map<String, Answer> byHost = new LinkedHashMap<>();
    private final Map<String, Finding> excuses = new LinkedHashMap<>();

    public JoinedChecks(List<String> expected) {
        this.expected = new LinkedHashSet<>(expected);
    }

    public boolean expects(String host) {
        return expected.contains(host);
    }

    /** Of two checks of one host, the later counts. A report may also have findings on hosts that it did not check. */
    public void add(DriftReport report, Collection<String> checked) {
        Answer answer = new Answer(answers.size(), report, Set.copyOf(checked));
        answers.add(answer);
        checked.forEach(host -> byHost.merge(
                host,
                answer,
                (known, other) -> report.started().isBefore(known.report().started()) ? known : other));
    }

    private boolean isLatest(Answer answer, String host) {
        Answer latest = byHost.get(host);
        return latest != null && latest.number() == answer.number();
    }

    /** The host has answered that it could not check itself. */
    public void addFailure(String host, String why) {
        excuses.put(host, finding(host, AREA, "the check", Cause.ERROR, why));
    }

    /** What is known of why the host may have given no answer. */
    public void addSilence(String host, String why) {
        excuses.putIfAbsent(host, finding(host, "", "connection", Cause.UNREACHABLE, why));
    }

    private static Finding finding(String host, String area, String subject, Cause cause, String why) {
        return new Finding(
                DriftCheck.idOf(area, subject, cause, Severity.HIGH),
                host,
                AREA,
                Optional.empty(),
                "report merge",
                subject,
                cause,
                Severity.HIGH,
                why,
                List.of(),
                "",
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** {@code silences} hold beside those that the hosts have applied. */
    public DriftReport conclude(List<Silence> silences, Instant now, LocalDate today) {
        List<Answer> counting = answers.stream()
                .filter(answer -> answer.checked().stream().anyMatch(host -> isLatest(answer, host)))
                // The order in which they came is chance.
                .sorted(Comparator.comparing(answer -> Collections.min(answer.checked())))
                .toList();
        List<DriftReport> reports = counting.stream().map(Answer::report).toList();
        Map<Boolean, List<Silence>> byExpiry = Stream.concat(
                        silences.stream(),
                        reports.stream()
                                .flatMap(report ->
                                        Stream.concat(report.silences().stream(), report.expiredSilences().stream())))
                .distinct()
                .collect(Collectors.partitioningBy(silence -> silence.until().isBefore(today)));
        List<Silence> inForce = byExpiry.getOrDefault(false, List.of());
        List<Finding> findings = findings(counting).stream()
                .map(finding -> DriftCheck.silence(finding, inForce))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
        Instant started = reports.stream()
                .map(DriftReport::started)
                .min(Comparator.naturalOrder())
                .filter(now::isAfter)
                .orElse(now);
        return new DriftReport(
                RunInfo.newId(started),
                reports.stream().map(DriftReport::playbook).findFirst().orElse(""),
                started,
                Duration.between(
                        started,
                        reports.stream()
                                .map(DriftReport::finished)
                                .max(Comparator.naturalOrder())
                                .orElse(now)),
                reports.stream().flatMap(report -> report.stopped().stream()).findFirst(),
                hosts(counting, findings),
                findings,
                inForce,
                byExpiry.getOrDefault(true, List.of()));
    }

    private Collection<Finding> findings(List<Answer> counting) {
        Map<List<String>, Finding> findings = new LinkedHashMap<>();
        Consumer<Finding> keep = finding -> findings.putIfAbsent(List.of(finding.host(), finding.id()), finding);
        for (Answer answer : counting) {
            answer.report().findings().stream()
                    .filter(finding -> !answer.checked().contains(finding.host()) || isLatest(answer, finding.host()))
                    .forEach(keep);
        }
        expected.stream()
                .filter(host -> !byHost.containsKey(host))
                .forEach(host -> addSilence(host, "it gave no answer."));
        excuses.values().stream()
                .filter(excuse -> excuse.cause() == Cause.ERROR || !byHost.containsKey(excuse.host()))
                .forEach(keep);
        return findings.values();
    }

    private List<CheckedHost> hosts(List<Answer> counting, List<Finding> findings) {
        Map<String, List<Finding>> found = findings.stream()
                .collect(Collectors.groupingBy(Finding::host, LinkedHashMap::new, Collectors.toList()));
        Map<String, CheckedHost> own = new HashMap<>();
        for (Answer answer : counting) {
            answer.report().hosts().stream()
                    .filter(host -> isLatest(answer, host.name()))
                    .forEach(host -> own.put(host.name(), host));
        }
        return Stream.of(expected, byHost.keySet(), found.keySet())
                .flatMap(Set::stream)
                .distinct()
                .map(name -> {
                    CheckedHost host =
                            own.getOrDefault(name, new CheckedHost(name, CheckedHost.State.CLEAN, "", List.of()));
                    List<Finding> its = found.getOrDefault(name, List.of());
                    return host.state() == CheckedHost.State.EXPECTED_DOWN
                            ? host
                            : new CheckedHost(
                                    name,
                                    DriftCheck.state(its, host.state() == CheckedHost.State.INCOMPLETE),
                                    "",
                                    Stream.concat(
                                                    host.areas().stream(),
                                                    its.stream().map(Finding::area))
                                            .distinct()
                                            .toList());
                })
                .toList();
    }
}
