package org.woolyprovision.cli.summary;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.woolyprovision.engine.drift.Finding;

/** Findings on several hosts that can be told as one. */
public record AlikeFindings(List<Finding> all) {

    /** Groups findings that differ only in their host and their times. */
    public static List<AlikeFindings> exactly(List<Finding> findings) {
        return by(findings, finding -> List.of(kind(finding), finding.message(), finding.details(), finding.diff()));
    }

    /** Groups findings that may also differ in their message, details and diff. */
    public static List<AlikeFindings> inKind(List<Finding> findings) {
        return by(findings, AlikeFindings::kind);
    }

    /** See {@link Crowd#nameless}. An id that follows from the host's name goes with it. */
    public static List<Finding> nameless(List<Finding> findings) {
        return Crowd.nameless(
                findings,
                Finding::host,
                finding -> List.of(kind(finding), finding.message(), finding.details(), finding.diff()),
                (finding, reword) -> new Finding(
                        reword.apply(finding.subject()).equals(finding.subject())
                                ? finding.id()
                                : "<one for each host>",
                        finding.host(),
                        finding.play(),
                        finding.role(),
                        finding.task(),
                        reword.apply(finding.subject()),
                        finding.cause(),
                        finding.severity(),
                        reword.apply(finding.message()),
                        finding.details().stream().map(reword).toList(),
                        reword.apply(finding.diff()),
                        finding.changedAt(),
                        finding.writtenAt(),
                        finding.silencedUntil()));
    }

    public Finding first() {
        return all.get(0);
    }

    public List<String> hosts() {
        return all.stream().map(Finding::host).toList();
    }

    private static Object kind(Finding finding) {
        return List.of(
                finding.id(),
                finding.play(),
                finding.role(),
                finding.task(),
                finding.subject(),
                finding.cause(),
                finding.severity(),
                finding.silencedUntil());
    }

    private static List<AlikeFindings> by(List<Finding> findings, Function<Finding, Object> key) {
        return findings.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(AlikeFindings::new)
                .toList();
    }
}
