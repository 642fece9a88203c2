package org.woolyprovision.engine.secret;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Masks a unified diff. A line that makes way for a secret most likely holds the earlier secret, which nobody has told
 * us, so that is hidden too.
 */
public final class MaskedDiff {

    /** Not the usual mask, or a changed secret would look like no change. */
    private static final String EARLIER = "(earlier value, hidden)";

    private MaskedDiff() {}

    public static String of(String diff) {
        if (!Secrets.areIn(diff)) {
            return diff;
        }
        List<String> leads = Stream.of(diff.split("\n"))
                .filter(MaskedDiff::addsSecret)
                .map(line -> "-"
                        + line.substring(1, 1 + Secrets.find(line.substring(1)).nextSetBit(0)))
                .filter(lead -> !lead.substring(1).isBlank())
                .distinct()
                .toList();
        return Stream.of(diff.split("(?<=\n)(?=@@)"))
                .map(hunk -> hunk(hunk, leads))
                .collect(Collectors.joining());
    }

    private static String hunk(String hunk, List<String> leads) {
        List<String> lines = List.of(hunk.split("\n", -1));
        boolean replaced = lines.stream().anyMatch(MaskedDiff::addsSecret);
        return lines.stream().map(line -> line(line, replaced, leads)).collect(Collectors.joining("\n"));
    }

    private static String line(String line, boolean replaced, List<String> leads) {
        if (line.isEmpty() || line.startsWith("@@") || line.startsWith("\\")) {
            return line;
        }
        if (!line.startsWith("-")) {
            return line.charAt(0) + Secrets.mask(line.substring(1));
        }
        return leads.stream()
                .filter(line::startsWith)
                .findFirst()
                .map(lead -> lead + EARLIER)
                .orElseGet(() -> "-" + (replaced ? EARLIER : Secrets.replace(line.substring(1), EARLIER)));
    }

    private static boolean addsSecret(String line) {
        return line.startsWith("+") && Secrets.areIn(line.substring(1));
    }
}
