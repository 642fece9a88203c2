package org.woolyprovision.slurm.jobs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** What a script has printed with the functions of {@code tagged.sh}: lines of a tag and fields, with tabs between. */
public record Rows(Map<String, List<List<String>>> byTag) {

    public static Command printedBy(Command script) {
        return script.withPrelude(Rows.class, "tagged.sh");
    }

    public static Rows parse(String output) {
        return new Rows(Stream.of(output.split("\n"))
                .map(line -> Stream.of(line.split("\t", -1))
                        .map(field -> field.equals("(null)") ? "" : field)
                        .toList())
                .collect(Collectors.groupingBy(
                        row -> row.get(0),
                        Collectors.mapping(row -> row.subList(1, row.size()), Collectors.toList()))));
    }

    public Stream<List<String>> of(String tag, int fields) {
        return byTag.getOrDefault(tag, List.of()).stream().filter(row -> row.size() == fields);
    }

    public Map<String, String> pairs(String tag) {
        return of(tag, 2).collect(Collectors.toMap(row -> row.get(0), row -> row.get(1), (one, other) -> one));
    }

    /** Such as {@code 100M} or {@code 1.50G}; 0 for anything else. */
    public static long mebibytes(String size) {
        if (!size.matches("\\d{1,12}(\\.\\d+)?[MGTP]")) {
            return 0;
        }
        int unit = "MGTP".indexOf(size.charAt(size.length() - 1));
        return (long) (Double.parseDouble(size.substring(0, size.length() - 1)) * (1L << (10 * unit)));
    }

    /** None for an odd list, since one user's must not stop a run. */
    public static Set<String> names(String hostlist) {
        try {
            return hostlist.isEmpty() ? Set.of() : new TreeSet<>(Hostlist.expand(hostlist));
        } catch (InputException | IllegalArgumentException e) {
            return Set.of();
        }
    }

    /**
     * Reads one of the {@code tres-per-} fields: {@code gres:gpu:a100:2} up to 23.02, {@code gres/gpu:a100:2} from
     * 23.11, and for a task on 24.11 {@code cpu=2,gres/gpu=1}.
     */
    public static List<Gres> gres(String field) {
        return CommaList.split(field).stream()
                .filter(item -> item.matches("gres[:/].+"))
                .map(item -> Gres.parse(item.substring("gres/".length()).replace('=', ':')))
                .filter(gres -> gres.count() > 0)
                .toList();
    }
}
