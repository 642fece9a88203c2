package org.woolyprovision.wooly.doctor;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Observation;
import org.woolyprovision.slurm.doctor.Place;
import org.woolyprovision.slurm.doctor.Rule;

/** The faults of the vendor's sample prolog, in a script that is not this program's. It is read, never run. */
final class PrologRules {
    private static final Fix OURS = Fix.of(
            "Take Wooly's part out of this script, and apply. That installs a prolog without the fault, which goes on calling this one.");

    static final Rule<GpuNode> WRONG_PATH = Rule.error(
            "prolog-preloads-nothing",
            "A prolog that preloads a library which is not there, as the vendor's does from /usr/local/lib.",
            "The loader warns in every command, and jobs run on the bare GPU.",
            node -> node.preloadsMissing().stream()
                    .flatMap(path -> at(
                            node,
                            Pattern.quote(path),
                            path + " is not on the node",
                            Fix.of("Name the folder that holds the libraries, such as "
                                    + node.setup().text("wooly_client_dir") + ", there and in LIB_WOOLY_PATH."))));

    static final Rule<GpuNode> OLD_SPELLING = Rule.error(
            "prolog-finds-no-pool",
            "A prolog that looks for gres/NAME, on a Slurm before 23.11, which prints gres:NAME.",
            "Every Wooly job fails at its start, unless accounting tracks the pool.",
            node -> node.files().version().stream()
                    .filter(version -> !version.isAtLeast(23, 11)
                            && !node.prolog().matches("(?s).*gres(:|\\[|\\.).*")
                            && !node.files()
                                    .conf()
                                    .items("AccountingStorageTRES")
                                    .contains("gres/" + node.setup().pool()))
                    .flatMap(version -> at(
                            node,
                            "gres/" + Pattern.quote(node.setup().pool()),
                            "Slurm " + version + " never prints what the prolog looks for",
                            OURS)));

    static final Rule<GpuNode> MISREADS = Rule.warning(
            "prolog-misreads-pool",
            "A prolog that takes the job's share from AllocTRES or TresPerNode.",
            "A request of 40K reserves 40 MiB, one without a count fails, and a job on several nodes reserves its total on each.",
            node -> at(node, "AllocTRES|TresPerNode", "the prolog does not read the node's own allocation", OURS));

    static final Rule<GpuNode> SILENT = Rule.warning(
            "prolog-hides-errors",
            "A prolog that writes its errors to standard error, and no print line.",
            "A job fails, and its user is not told why.",
            node -> node.prolog().matches("(?s).*[\"' ]print .*")
                    ? Stream.empty()
                    : at(node, ">&2", "Slurm drops what the prolog writes here", OURS));

    static final Rule<GpuNode> OVERWRITES = Rule.warning(
            "prolog-replaces-preload",
            "A prolog that sets LD_PRELOAD without keeping what is there.",
            "A user's own LD_PRELOAD is lost.",
            node -> node.prolog().matches("(?s).*\\$\\{?LD_PRELOAD.*")
                    ? Stream.empty()
                    : at(node, "export LD_PRELOAD=", "the prolog overwrites LD_PRELOAD", OURS));

    static final Rule<GpuNode> INJECTS = Rule.warning(
            "prolog-echoes-input",
            "A prolog that prints WOOLYAI_DEBUG unchecked.",
            "A line break in that variable sets any other, such as the reserved VRAM.",
            node -> at(
                    node,
                    "export WOOLYAI_DEBUG=\\$\\{?WOOLYAI_DEBUG",
                    "the prolog prints a value of the user's as it is",
                    OURS));

    static final List<Rule<GpuNode>> ALL = List.of(WRONG_PATH, OLD_SPELLING, MISREADS, SILENT, OVERWRITES, INJECTS);

    private PrologRules() {}

    static boolean isForeign(GpuNode node) {
        return node.prolog().contains("WOOLY") && !node.prolog().contains("Written by wooly-provision");
    }

    private static Stream<Observation> at(GpuNode node, String pattern, String summary, Fix fix) {
        List<String> lines = isForeign(node) ? node.prolog().lines().toList() : List.of();
        Pattern wanted = Pattern.compile(pattern);
        return IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).strip().startsWith("#")
                        && wanted.matcher(lines.get(i)).find())
                .limit(1)
                .mapToObj(i -> node.observe(summary, fix)
                        .at(new Place(node.files().conf().value("TaskProlog").orElse(""), i + 1)));
    }
}
