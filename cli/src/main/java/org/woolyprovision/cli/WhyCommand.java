package org.woolyprovision.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.WhyDocument;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Answer;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.text.WhyText;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.Reasons;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.slurm.why.BatchScript;
import org.woolyprovision.slurm.why.Explanation;
import org.woolyprovision.slurm.why.Job;
import org.woolyprovision.slurm.why.Refusal;
import org.woolyprovision.slurm.why.Snapshot;
import org.woolyprovision.wooly.script.Mistake;
import org.woolyprovision.wooly.survey.Tour;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        description = "Say why a job is pending, or what would become of a batch script.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = "%nOn a login node it needs no root and no inventory. Elsewhere it asks the site's controller.")
final class WhyCommand implements Subcommand {
    private static final int LARGEST_SCRIPT = 16 << 20;

    @Parameters(arity = "0..1", paramLabel = "JOBID", description = "The job, or an array's task such as 41_7.")
    private @Nullable String job;

    @Option(names = "--script", paramLabel = "FILE", order = 1, description = "A batch script. It is not submitted.")
    private @Nullable String script;

    @Mixin
    private ClusterFlags flags = new ClusterFlags();

    @Override
    public int perform(Invocation invocation) {
        if ((job == null) == (script == null)) {
            throw new InputException(
                    "why needs a job's id or --script FILE, and not both", "\"squeue --me\" lists your jobs");
        }
        if (job != null && !job.matches("[0-9]{1,10}([_+][0-9]{1,10})?")) {
            throw new InputException(
                    "\"" + job + "\" is not a job's id",
                    "give a number as squeue shows it, such as 41 or 41_7; a script goes after --script");
        }
        Optional<String> file = FlagValues.given("--script", script);
        Optional<Content> content = file.map(name -> read(UserPaths.resolve(invocation.folder(), name), name));
        return ClusterLook.perform(invocation, () -> {
            try (Tour tour = nearest(invocation)) {
                Answer answer = content.isPresent()
                        ? ofScript(tour, file.orElseThrow(), content.get(), invocation.environment())
                        : ofJob(tour, Objects.requireNonNull(job));
                return () -> {
                    invocation.show(WhyText.of(answer, invocation.verbosity() > 0));
                    return invocation.end(
                            answer.isFaulty() ? Ending.FAILED : Ending.OK, Map.of("why", WhyDocument.of(answer)));
                };
            }
        });
    }

    /** Where this machine has Slurm, the user asks as who they are. */
    private Tour nearest(Invocation invocation) {
        if (flags.leadElsewhere(invocation)) {
            return flags.tour(invocation, false);
        }
        Tour here = flags.here(invocation);
        if (here.askController((host, slurm) -> slurm.binDir().isPresent())) {
            return here;
        }
        here.close();
        return flags.tour(invocation, false);
    }

    private static Answer ofJob(Tour tour, String id) {
        Snapshot cluster = tour.askController((host, slurm) -> host.read(Snapshot.of(slurm, id)));
        Job found = cluster.meant(id)
                .orElseThrow(() -> new InputException(
                        "Slurm shows no job " + id,
                        "it may have ended a while ago, or be another user's; \"squeue --me\" lists yours"));
        return new Answer(
                "Job " + found.id() + " of " + found.user(),
                Optional.of(found),
                Explanation.of(found, cluster),
                List.of());
    }

    private static Answer ofScript(Tour tour, String name, Content content, Map<String, String> environment) {
        Map.Entry<Snapshot, Optional<String>> asked = tour.askController(
                (host, slurm) -> Map.entry(host.read(Snapshot.of(slurm)), host.read(new Refusal(slurm, content))));
        BatchScript parsed = BatchScript.parse(content.text(), environment);
        Explanation explanation = Explanation.of(parsed, asked.getValue(), asked.getKey());
        return new Answer(
                name,
                Optional.empty(),
                explanation,
                Mistake.in(
                        parsed,
                        explanation.ask(),
                        environment,
                        tour.setup(tour.controller()).pool()));
    }

    private static Content read(Path file, String name) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST_SCRIPT + 1);
            if (bytes.length > LARGEST_SCRIPT) {
                throw new InputException(name + " is larger than any script that Slurm takes", "name the batch script");
            }
            return Content.of(bytes);
        } catch (IOException e) {
            throw new InputException(
                    name + " cannot be read: " + Reasons.of(e), "name the batch script that you would give to sbatch");
        }
    }
}
