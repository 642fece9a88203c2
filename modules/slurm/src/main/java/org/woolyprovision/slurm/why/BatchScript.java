package org.woolyprovision.slurm.why;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.woolyprovision.slurm.config.CommaList;

/**
 * A batch script's options, with those of the environment, which outrank them.
 *
 * @param options by their long names; one without a value has the empty text
 * @param commands the lines that are no comment, by their numbers
 * @param remarks what {@code sbatch} passes over
 */
public record BatchScript(Map<String, String> options, Map<Integer, String> commands, List<String> remarks) {
    private static final String DIRECTIVE = "#SBATCH";
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\\\.|[^\\s#])++|#.*");
    private static final Map<String, String> LETTERS = pairs(
            "b begin C constraint c cpus-per-task d dependency G gpus H hold N nodes n ntasks p partition t time w nodelist x exclude");
    private static final Map<String, String> VARIABLES = pairs(
            "CONSTRAINT constraint EXCLUSIVE exclusive EXPORT export GPUS gpus GPUS_PER_NODE gpus-per-node GPUS_PER_TASK gpus-per-task GRES gres"
                    + " MEM_PER_CPU mem-per-cpu MEM_PER_GPU mem-per-gpu MEM_PER_NODE mem PARTITION partition RESERVATION reservation TIMELIMIT time");

    public static BatchScript parse(String text, Map<String, String> environment) {
        Map<String, String> options = new HashMap<>();
        Map<Integer, String> commands = new TreeMap<>();
        List<String> remarks = new ArrayList<>();
        List<String> lines = text.replaceFirst("^\uFEFF", "").lines().toList();
        boolean laterPart = false;
        for (int row = 1; row <= lines.size(); row++) {
            String line = lines.get(row - 1);
            if (!line.isBlank() && !line.strip().startsWith("#")) {
                commands.put(row, line);
            } else if (line.strip().startsWith(DIRECTIVE) && !(line.startsWith(DIRECTIVE) && commands.isEmpty())) {
                remarks.add("sbatch passes over line " + row
                        + ": #SBATCH counts only in the first column, above the first command.");
            } else if (line.matches(DIRECTIVE + "\\s+(hetjob|packjob)\\s*") && !laterPart) {
                laterPart = true;
                remarks.add("It is a heterogeneous job, and only its first part was laid beside the nodes.");
            } else if (line.startsWith(DIRECTIVE) && !laterPart) {
                read(words(line.substring(DIRECTIVE.length())), options);
            }
        }
        VARIABLES.forEach((name, option) ->
                Optional.ofNullable(environment.get("SBATCH_" + name)).ifPresent(value -> options.put(option, value)));
        return new BatchScript(options, commands, remarks);
    }

    public Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    /** The value that a variable has when the job starts, if it is submitted from this environment. */
    public Optional<String> exported(String name, Map<String, String> environment) {
        List<String> items = CommaList.split(option("export").orElse("ALL"));
        boolean inherited = items.contains(name) || items.stream().anyMatch("ALL"::equalsIgnoreCase);
        return items.stream()
                .filter(item -> item.startsWith(name + "="))
                .map(item -> item.substring(name.length() + 1))
                .reduce((first, last) -> last)
                .or(() -> Optional.ofNullable(inherited ? environment.get(name) : null));
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.startsWith("#"))
                .map(word -> word.replaceAll("[\"']", ""))
                .toList();
    }

    private static void read(List<String> words, Map<String, String> options) {
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            String next = i + 1 < words.size() && !words.get(i + 1).startsWith("-") ? words.get(i + 1) : "";
            if (word.startsWith("--")) {
                String[] pair = word.substring(2).split("=", 2);
                options.put(pair[0], pair.length == 2 ? pair[1] : next);
            } else if (word.startsWith("-") && word.length() > 1 && LETTERS.containsKey(word.substring(1, 2))) {
                options.put(LETTERS.get(word.substring(1, 2)), word.length() > 2 ? word.substring(2) : next);
            }
        }
    }

    private static Map<String, String> pairs(String text) {
        String[] words = text.split(" ");
        return IntStream.range(0, words.length / 2)
                .boxed()
                .collect(Collectors.toMap(i -> words[2 * i], i -> words[2 * i + 1]));
    }
}
