package org.woolyprovision.cli.report;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.summary.AlikeFindings;
import org.woolyprovision.cli.summary.Crowd;
import org.woolyprovision.engine.drift.Finding;

/** The page's findings: a card for each kind, and in it each different diff once, however many hosts have it. */
final class Cards {
    private Cards() {}

    static List<?> of(List<Finding> findings, Grid grid) {
        return AlikeFindings.inKind(findings).stream()
                .collect(Collectors.groupingBy(
                        Cards::likeness,
                        LinkedHashMap::new,
                        Collectors.flatMapping(alike -> alike.all().stream(), Collectors.toList())))
                .values()
                .stream()
                .map(AlikeFindings::new)
                .sorted(Comparator.comparing(alike -> alike.first().isSilenced()))
                .map(alike -> card(alike, grid))
                .toList();
    }

    /** Subjects that differ only in their host's name share a card. */
    private static Object likeness(AlikeFindings alike) {
        Finding finding = alike.first();
        return List.of(Grid.kind(finding), alike.all().size() == 1 ? withoutHost(finding) : finding.subject());
    }

    private static String withoutHost(Finding finding) {
        return finding.subject().replace(finding.host(), "*");
    }

    private static Map<String, @Nullable Object> card(AlikeFindings alike, Grid grid) {
        Finding finding = alike.first();
        boolean oneSubject =
                alike.all().stream().allMatch(other -> other.subject().equals(finding.subject()));
        Crowd.Sample<AlikeFindings> variants = Crowd.sample(
                AlikeFindings.exactly(AlikeFindings.nameless(alike.all())).stream()
                        .sorted(Comparator.comparing(variant -> -variant.all().size()))
                        .toList(),
                AlikeFindings::hosts);
        return new Fields()
                .with("tone", Grid.tone(List.of(finding)))
                .with("severity", finding.severity().word())
                .with("cause", finding.cause().label())
                .with("subject", oneSubject ? finding.subject() : withoutHost(finding))
                .with("area", finding.area())
                .with("task", finding.task())
                .with(
                        "silenced",
                        finding.silencedUntil().map(LocalDate::toString).orElse(""))
                .with("hosts", PageText.hosts(alike.hosts()))
                .with(
                        "variants",
                        variants.shown().stream()
                                .map(variant -> variant(variant, grid))
                                .toList())
                .with("others", variants.others() == 0 ? "" : PageText.hosts(List.copyOf(variants.otherHosts())))
                .toMap();
    }

    private static Map<String, @Nullable Object> variant(AlikeFindings alike, Grid grid) {
        Finding finding = alike.first();
        return new Fields()
                .with("hosts", PageText.hosts(alike.hosts()))
                .with("cells", alike.all().stream().map(grid::cellOf).distinct().collect(Collectors.joining(" ")))
                .with("id", finding.id())
                .with("subject", finding.subject())
                .with("message", finding.message())
                .with("details", finding.details())
                .with("changed", span(alike, Finding::changedAt))
                .with("written", span(alike, Finding::writtenAt))
                .with(
                        "diff",
                        finding.diff().isEmpty()
                                ? List.of()
                                : Stream.of(finding.diff().split("\n"))
                                        .map(Cards::line)
                                        .toList())
                .toMap();
    }

    private static Map<String, String> line(String text) {
        String kind =
                text.startsWith("+") ? "ins" : text.startsWith("-") ? "del" : text.startsWith("@@") ? "i" : "span";
        return Map.of("element", kind, "text", text);
    }

    private static String span(AlikeFindings alike, Function<Finding, Optional<Instant>> which) {
        List<String> times = alike.all().stream()
                .flatMap(finding -> which.apply(finding).stream())
                .sorted()
                .map(PageText::time)
                .distinct()
                .toList();
        return times.size() < 2
                ? String.join("", times)
                : "between " + times.get(0) + " and " + times.get(times.size() - 1);
    }
}
