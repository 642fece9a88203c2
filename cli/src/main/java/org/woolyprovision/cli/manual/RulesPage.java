package org.woolyprovision.cli.manual;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.slurm.doctor.Rule;

/** The manual's list of {@code doctor}'s rules. */
public final class RulesPage {
    private RulesPage() {}

    public static List<Line> of(List<? extends Rule<?>> rules) {
        Stream<String> head = Stream.of(
                "# The rules of doctor",
                "",
                "<!-- Written by scripts/reference, from the rules' code. -->",
                "",
                "An error that [cannot be told for sure](doctor.md#findings) is shown as a warning.",
                "",
                "| Id | Severity | Finds | What users experience |",
                "| --- | --- | --- | --- |");
        return Stream.concat(
                        head,
                        rules.stream()
                                .map(rule -> "| `" + rule.id() + "` | "
                                        + rule.severity().name().toLowerCase(Locale.ROOT) + " | " + rule.finds() + " | "
                                        + rule.effect() + " |"))
                .map(Line::of)
                .toList();
    }
}
