package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.change.Diffs;
import org.woolyprovision.engine.plan.Content;

/**
 * What to do about a finding.
 *
 * @param commands to run on the controller, after any edit and the reload
 */
public record Fix(String text, List<Patch> patches, List<String> commands) {
    private static final Pattern PASSWORD = Pattern.compile("(?i)(Pass\\s*=\\s*)\\S+");

    /**
     * An edit of one file.
     *
     * @param hosts those whose file it is; none for every copy
     * @param diff unified, with the file's name
     */
    public record Patch(String file, Set<String> hosts, String diff) {

        public static Patch between(String file, Set<String> hosts, byte[] before, byte[] after) {
            String hunks =
                    new Diffs().between(Content.of(before), Content.of(after)).hunks();
            return new Patch(
                    file,
                    hosts,
                    hunks.isEmpty()
                            ? ""
                            : "--- " + file + "\n+++ " + file + "\n"
                                    + PASSWORD.matcher(hunks).replaceAll("$1***"));
        }
    }

    public static Fix of(String text, String... commands) {
        return new Fix(text, List.of(), List.of(commands));
    }

    public Fix with(List<Patch> more) {
        return new Fix(
                text,
                Stream.concat(
                                patches.stream(),
                                more.stream().filter(patch -> !patch.diff().isEmpty()))
                        .toList(),
                commands);
    }
}
