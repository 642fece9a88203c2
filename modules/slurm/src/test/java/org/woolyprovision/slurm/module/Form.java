package org.woolyprovision.slurm.module;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A case of {@code forms.txt}, which the lab also shows to real Slurm.
 *
 * @param refusedAt the file and row, if this release rejects the files
 */
public record Form(String title, ConfFolder folder, Optional<String> refusedAt) {
    private static final Pattern REFUSAL = Pattern.compile("refused (?:by (\\S+) )?at (\\S+)");

    public static List<Form> all(String release) {
        return Example.in("forms")
                .map(example -> {
                    Map<String, String> files = new TreeMap<>(example.parts());
                    if (example.head().contains("CRLF")) {
                        files.replaceAll((name, text) -> text.replace("\n", "\r\n"));
                    }
                    Matcher refusal = REFUSAL.matcher(example.head());
                    boolean refused = refusal.find()
                            && (refusal.group(1) == null || refusal.group(1).equals(release));
                    return new Form(
                            example.title(),
                            new ConfFolder(files, release),
                            refused ? Optional.of(refusal.group(2)) : Optional.empty());
                })
                .toList();
    }
}
