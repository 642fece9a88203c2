package org.woolyprovision.wooly.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.slurm.why.Ask;
import org.woolyprovision.slurm.why.BatchScript;

/**
 * A mistake in how a batch script asks for Wooly.
 *
 * @param fatal whether the job fails by it, or runs without Wooly; otherwise it is only of no effect
 */
public record Mistake(String id, boolean fatal, String summary, String fix) {
    private static final String OPT_IN = "USE_WOOLY";
    private static final Pattern OTHER_OPT_IN =
            Pattern.compile("^[^#]*(\\b(module +(load|add)|ml)\\b[^#;]* woolyai|\\bsrun\\b[^#;]* --wooly)\\b");
    private static final String RESERVED = "WOOLYAI_RESERVED_VRAM_MIB";

    /** {@code environment} is that from which it would be submitted, and {@code pool} the name of the GRES. */
    public static List<Mistake> in(BatchScript script, Ask ask, Map<String, String> environment, String pool) {
        List<Mistake> mistakes = new ArrayList<>();
        Optional<String> optIn = script.exported(OPT_IN, environment);
        Optional<Integer> lateOptIn = lineThatSets(script, OPT_IN + "=[\"']?1\\b");
        boolean inSteps = lateOptIn.isPresent()
                && script.commands().values().stream().anyMatch(line -> line.matches("(.*[\\s;&|(/])?srun\\b.*"));
        String export = "Add the line: #SBATCH --export=ALL," + OPT_IN + "=1";
        boolean opted = optIn.equals(Optional.of("1"))
                || script.option("wooly").isPresent()
                || script.commands().values().stream()
                        .anyMatch(line -> OTHER_OPT_IN.matcher(line).find());
        if ((opted || inSteps) && ask.count(pool) == 0) {
            mistakes.add(new Mistake(
                    "opt-in-without-pool",
                    true,
                    "It sets " + OPT_IN + "=1 and asks for no " + pool + ", so the task prolog ends it at its start.",
                    "Ask for GPU memory in MiB, as in: #SBATCH --gres=" + pool + ":40000"));
        } else if (!opted && ask.count(pool) > 0 && lateOptIn.isPresent()) {
            mistakes.add(new Mistake(
                    "opt-in-too-late",
                    !inSteps,
                    "Line " + lateOptIn.get() + " sets " + OPT_IN
                            + " after the job has started, so only what srun starts runs through Wooly.",
                    export));
        } else if (!opted && ask.count(pool) > 0) {
            mistakes.add(new Mistake(
                    "pool-without-opt-in",
                    true,
                    "It asks for " + pool + ", and "
                            + optIn.map(value -> OPT_IN + " is \"" + value + "\" and not 1")
                                    .orElse("does not set " + OPT_IN + "=1")
                            + ", so it holds part of the pool and runs without Wooly.",
                    export));
        }
        if (ask.count(pool) == 1) {
            mistakes.add(new Mistake(
                    "pool-without-size",
                    true,
                    "It asks for 1 MiB of GPU memory: the count of " + pool + " is in MiB.",
                    "Give the size that it needs, as in --gres=" + pool + ":40000"));
        }
        Optional<Integer> reserved = lineThatSets(script, RESERVED + "=");
        if (reserved.isPresent() || script.exported(RESERVED, environment).isPresent()) {
            mistakes.add(new Mistake(
                    "reserved-vram-by-hand",
                    reserved.isPresent(),
                    reserved.map(row -> "Line " + row + " sets " + RESERVED
                                    + ", so Wooly reserves another amount than Slurm has counted.")
                            .orElse(RESERVED
                                    + " is set by hand, and the task prolog replaces it with the job's allocation."),
                    "Take it out, and give the size in --gres=" + pool + ":MIB alone."));
        }
        return mistakes;
    }

    private static Optional<Integer> lineThatSets(BatchScript script, String assignment) {
        Pattern sets = Pattern.compile("(?<![\\w$])" + assignment);
        return script.commands().entrySet().stream()
                .filter(line -> sets.matcher(line.getValue().replaceAll("\\s#.*|\\b(echo|printf)\\s[^;&|]*", ""))
                        .find())
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
