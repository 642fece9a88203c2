package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.woolyprovision.cli.summary.Answer;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.why.Cause;
import org.woolyprovision.slurm.why.Explanation;
import org.woolyprovision.slurm.why.Job;
import org.woolyprovision.slurm.why.Offer;
import org.woolyprovision.slurm.why.Verdict;
import org.woolyprovision.wooly.script.Mistake;

/** The answer of {@code why}: the request, the nodes beside it, the cause and the change. */
public final class WhyText {
    private static final int MOST_ROWS = 12;

    private WhyText() {}

    public static List<Line> of(Answer answer, boolean allRows) {
        Explanation explanation = answer.explanation();
        Verdict verdict = explanation.verdict();
        List<Line> lines = new ArrayList<>(List.of(
                Line.of(Style.HEADING, answer.subject())
                        .then(answer.job()
                                        .filter(Job::isPending)
                                        .map(job -> " is pending (" + job.reason() + "). It")
                                        .orElse("")
                                + " asks for " + explanation.ask().describe() + "."),
                Line.EMPTY));
        if (!explanation.offers().isEmpty()) {
            lines.addAll(table(explanation.offers(), allRows));
            lines.add(Line.EMPTY);
        }
        boolean runs = verdict.cause() == Cause.FITS || verdict.cause() == Cause.NOT_PENDING;
        lines.add(Line.of(runs ? Style.GOOD : Style.WARNING, runs ? "Now:    " : "Cause:  ")
                .then(verdict.summary()));
        if (!verdict.change().isEmpty()) {
            lines.add(Line.of(Style.GOOD, "Change: ").then(verdict.change()));
        }
        verdict.commands().forEach(command -> lines.add(Line.of("        $ " + command)));
        explanation
                .remarks()
                .forEach(remark -> lines.add(Line.of(Style.NOTE, "Note:   ").then(remark)));
        for (Mistake mistake : answer.mistakes()) {
            lines.addAll(List.of(
                    Line.EMPTY,
                    Line.of(
                                    mistake.fatal() ? Style.ERROR : Style.WARNING,
                                    (mistake.fatal() ? "error[" : "warning[") + mistake.id() + "]")
                            .then(": " + mistake.summary()),
                    Line.of("  fix: " + mistake.fix())));
        }
        return lines;
    }

    private static List<Line> table(List<Offer> offers, boolean allRows) {
        List<Offer.Amount> asked = offers.get(0).amounts();
        Columns columns = new Columns(Stream.of(
                        Stream.of("FREE OF TOTAL", "STATE"),
                        asked.stream().map(amount -> amount.name().equals("RAM") ? "RAM (MiB)" : amount.name()),
                        Stream.of(""))
                .flatMap(cells -> cells)
                .toList());
        Map<List<Columns.Cell>, List<String>> alike = new LinkedHashMap<>();
        for (Offer offer : offers) {
            List<Columns.Cell> cells =
                    new ArrayList<>(List.of(Columns.Cell.of(offer.node().stateText())));
            offer.amounts()
                    .forEach(amount -> cells.add(new Columns.Cell(
                            amount.isShort() ? Style.BAD : Style.PLAIN, amount.free() + " of " + amount.total())));
            cells.add(Columns.Cell.of(offer.verdict()));
            alike.computeIfAbsent(cells, key -> new ArrayList<>())
                    .add(offer.node().name());
        }
        boolean allMemory = offers.stream()
                .flatMap(offer -> offer.amounts().stream())
                .filter(amount -> amount.name().equals("RAM"))
                .allMatch(amount -> amount.asked() == amount.total());
        columns.add(Stream.of(
                        Stream.of("asked", " "),
                        asked.stream()
                                .map(amount -> amount.name().equals("RAM") && allMemory
                                        ? "all"
                                        : Long.toString(amount.asked())),
                        Stream.of(""))
                .flatMap(cells -> cells)
                .map(text -> new Columns.Cell(Style.HEADING, text))
                .toList());
        long shown = allRows ? alike.size() : MOST_ROWS;
        alike.entrySet().stream()
                .limit(shown)
                .forEach(row -> columns.add(Stream.concat(
                                Stream.of(Columns.Cell.of(Hostlist.compress(row.getValue()))), row.getKey().stream())
                        .toList()));
        List<Line> lines = new ArrayList<>(columns.lines());
        int rest = alike.values().stream().skip(shown).mapToInt(List::size).sum();
        if (rest > 0) {
            lines.add(Line.of(Style.QUIET, "and " + rest + " nodes that come less near; -v shows them"));
        }
        return lines;
    }
}
