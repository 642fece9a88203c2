package org.woolyprovision.slurm.why;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.Spelling;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.host.SlurmHost;

/** What {@code sbatch --test-only} has against a script. It submits nothing. */
public record Refusal(SlurmHost slurm, Content script) implements Fact<Optional<String>> {

    @Override
    public Command command() {
        return slurm.command("sbatch", "--test-only").withInput(script);
    }

    @Override
    public Optional<String> parse(CommandResult result) {
        if (result.timedOut()) {
            throw new TaskFailure(
                    "sbatch --test-only did not answer in time. Check that \"squeue\" works on this host.");
        }
        String said = result.stderr()
                .lines()
                .map(line -> line.replaceFirst("^(sbatch: )?(error: )?(allocation failure: )?", "")
                        .strip())
                .filter(line -> !line.isEmpty())
                .distinct()
                .collect(Collectors.joining(" "));
        return result.succeeded() ? Optional.empty() : Optional.of(said);
    }

    @Override
    public boolean live() {
        return true;
    }

    static Verdict explain(
            String said, Ask ask, Optional<Verdict> stated, Optional<Verdict> obstacle, Snapshot cluster) {
        String refuses = "Slurm would refuse it: " + said + (said.endsWith(".") ? "" : ".");
        List<String> types = CommaList.split(cluster.config().get("GresTypes"));
        Optional<String> unknown = ask.gres().stream()
                .map(Gres::name)
                .filter(name -> !types.contains(name))
                .findFirst();
        if (unknown.isPresent() && said.contains("generic resource")) {
            return Verdict.of(
                    Cause.REFUSED,
                    refuses + " The controller's GresTypes has "
                            + (types.isEmpty() ? "nothing" : "only " + String.join(",", types)) + ".",
                    Spelling.nearest(unknown.get(), types)
                            .map(near -> "Write " + near + " for " + unknown.get() + ".")
                            .orElse("An administrator adds " + unknown.get()
                                    + " to GresTypes and reloads Slurm; \"wooly-provision doctor\" shows how."));
        }
        if (said.contains("partition") && !cluster.partitions().keySet().containsAll(ask.partitions())) {
            return Verdict.of(
                    Cause.REFUSED,
                    refuses,
                    "Use one of the partitions "
                            + String.join(", ", cluster.partitions().keySet()) + ".");
        }
        // The test also fails for what a real submission would only have to wait for.
        Optional<Verdict> waits = stated.filter(
                        found -> found.cause() == Cause.PARTITION || found.cause() == Cause.LIMIT)
                .or(() -> obstacle.filter(
                        found -> found.cause() == Cause.NODES_DOWN || found.cause() == Cause.RESERVATION));
        if (waits.isPresent() && said.matches("Requ(ested|ired) (node|partition|time).*")) {
            return waits.get();
        }
        return obstacle.filter(found -> found.cause() == Cause.NEVER_FITS)
                .map(found -> Verdict.of(Cause.REFUSED, refuses + " " + found.summary(), found.change()))
                .orElse(Verdict.of(
                        Cause.REFUSED,
                        refuses,
                        said.contains("DOS line")
                                ? "Save it with Unix line ends, as dos2unix does."
                                : said.contains("first line")
                                        ? "Start it with #!/bin/sh, and save it as UTF-8 without a byte order mark."
                                        : ""));
    }
}
