package org.woolyprovision.slurm.edit;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * Makes a copy of {@code slurm.conf} equal to its original, where the two mean the same and differ only in their node
 * lines. A copy that missed an edit and got two at once has its ranges split otherwise, and Slurm compares the bytes.
 *
 * @param original the content of the main file and its includes, in the order in which they are read
 */
public record MatchEdit(List<Content> original) {

    /** The new content of each file that changes; none if the copy differs in any other way. */
    public Map<String, byte[]> applyTo(FileTree copy) {
        if (copy.files().size() != original.size()) {
            return Map.of();
        }
        Map<String, byte[]> contents = new LinkedHashMap<>();
        for (int i = 0; i < original.size(); i++) {
            ConfFile file = copy.files().get(i);
            byte[] wanted = original.get(i).bytes();
            if (!Arrays.equals(file.bytes(), wanted)) {
                if (!otherLines(file).equals(otherLines(ConfFile.parse(file.path(), wanted)))) {
                    return Map.of();
                }
                contents.put(file.path(), wanted);
            }
        }
        return contents.isEmpty()
                        || new Meaning(SlurmConf.of(copy))
                                .differenceFrom(SlurmConf.of(copy.reread(contents)))
                                .isPresent()
                ? Map.of()
                : contents;
    }

    private static List<String> otherLines(ConfFile file) {
        return file.statements().stream()
                .map(Statement::line)
                .filter(line -> !line.startsWith("NodeName"))
                .map(line -> String.join("\n", line.raw().lines().toList()))
                .toList();
    }
}
