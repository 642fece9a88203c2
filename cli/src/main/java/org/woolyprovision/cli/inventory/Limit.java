package org.woolyprovision.cli.inventory;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.yaml.SourceText;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Turns the value of {@code --limit}, which may hold {@code @FILE} and Slurm hostlists, into an Ansible pattern. */
public final class Limit {
    private static final Pattern BETWEEN_COMMAS = Pattern.compile("(?:\\[[^]]*+]|[^,])++");
    private static final Pattern BETWEEN_COLONS = Pattern.compile("(?:\\[[^]]*+]|[^\\s:])++");
    private static final String NUMBERS = "\\[\\d++(?:[-,]\\d++)*+]";
    private static final Pattern HOSTLIST = Pattern.compile("([!&]?)((?:[\\w.-]*+" + NUMBERS + ")++[\\w.-]*+)");

    private Limit() {}

    /** A pattern that has neither stays as it is. */
    public static String asPattern(String limit, Inventory inventory, Path folder) {
        boolean commas = limit.replaceAll("\\[[^]]*+]", "").contains(",");
        List<String> terms = (commas ? BETWEEN_COMMAS : BETWEEN_COLONS)
                .matcher(limit)
                .results()
                .map(term -> term.group().strip())
                .toList();
        List<String> plain = terms.stream()
                .flatMap(term -> term.startsWith("@") ? linesOf(term.substring(1), folder) : Stream.of(term))
                .flatMap(term -> expand(term, inventory))
                .toList();
        return plain.equals(terms) ? limit : String.join(",", plain);
    }

    private static Stream<String> linesOf(String name, Path folder) {
        List<String> lines = SourceText.read(UserPaths.resolve(folder, name)).lines().stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        if (lines.isEmpty()) {
            throw new InputException(
                    "the file " + name + " of --limit names no host", "write one host or pattern a line");
        }
        return lines.stream();
    }

    private static Stream<String> expand(String term, Inventory inventory) {
        Matcher hostlist = HOSTLIST.matcher(term);
        if (!hostlist.matches() || isAnsibles(hostlist.group(2), inventory)) {
            return Stream.of(term);
        }
        String sign = hostlist.group(1);
        List<String> names = Hostlist.expand(hostlist.group(2));
        String group = hostlist.group(2).replaceFirst("\\[\\d+-\\d+]$", "");
        if (inventory.groups().containsKey(group) && Collections.disjoint(new HashSet<>(names), inventory.hosts())) {
            throw new InputException(
                    "the hostlist " + hostlist.group(2) + " of --limit names no host of the inventory",
                    "for positions in the group, write a colon, as in " + group + "[0:3]");
        }
        // Each & term narrows the hosts further, so the names must stay in one.
        return sign.equals("&")
                ? Stream.of("&~(" + String.join("|", names).replace(".", "\\.") + ")$")
                : names.stream().map(name -> sign + name);
    }

    /** With one number in its brackets, a term may be a position in a group or a wildcard. */
    private static boolean isAnsibles(String term, Inventory inventory) {
        return !term.matches(".*\\[(\\d+[-,].*|0\\d+])")
                && inventory.unmatched(term).isEmpty();
    }
}
