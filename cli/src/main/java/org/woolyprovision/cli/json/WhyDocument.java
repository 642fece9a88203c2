package org.woolyprovision.cli.json;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.summary.Answer;
import org.woolyprovision.slurm.why.Explanation;
import org.woolyprovision.slurm.why.Offer;
import org.woolyprovision.slurm.why.Verdict;

/** The answer of {@code why} as JSON. */
public final class WhyDocument {
    private WhyDocument() {}

    public static Map<String, @Nullable Object> of(Answer answer) {
        Explanation explanation = answer.explanation();
        Verdict verdict = explanation.verdict();
        return new Fields()
                .with(
                        "job",
                        answer.job()
                                .map(job -> new Fields()
                                        .with("id", job.id())
                                        .with("user", job.user())
                                        .with("state", job.state())
                                        .with("reason", job.reason())
                                        .toMap()))
                .with("request", explanation.ask().describe())
                .with("cause", Fields.word(verdict.cause()))
                .with("summary", verdict.summary())
                .with("change", Fields.unlessEmpty(verdict.change()))
                .with("commands", verdict.commands())
                .with("remarks", explanation.remarks())
                .with(
                        "nodes",
                        explanation.offers().stream().map(WhyDocument::node).toList())
                .with(
                        "mistakes",
                        answer.mistakes().stream()
                                .map(mistake -> new Fields()
                                        .with("id", mistake.id())
                                        .with("severity", mistake.fatal() ? "error" : "warning")
                                        .with("summary", mistake.summary())
                                        .with("fix", mistake.fix())
                                        .toMap())
                                .toList())
                .toMap();
    }

    private static Map<String, @Nullable Object> node(Offer offer) {
        return new Fields()
                .with("name", offer.node().name())
                .with("state", offer.node().stateText())
                .with("verdict", offer.verdict())
                .with(
                        "resources",
                        offer.amounts().stream()
                                .map(amount -> new Fields()
                                        .with("name", amount.name())
                                        .with("asked", amount.asked())
                                        .with("free", amount.free())
                                        .with("total", amount.total())
                                        .toMap())
                                .toList())
                .toMap();
    }
}
