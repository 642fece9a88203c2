package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** The hosts that a look at the cluster has missed. */
public final class MissText {
    private MissText() {}

    public static List<Line> of(Map<String, Visit.Miss> missed) {
        Map<Visit.Miss, List<String>> alike = new LinkedHashMap<>();
        missed.forEach((host, miss) ->
                alike.computeIfAbsent(miss, key -> new ArrayList<>()).add(host));
        List<Line> lines = new ArrayList<>();
        alike.forEach((miss, hosts) -> lines.addAll(
                Line.of(Style.BAD, Hostlist.compress(hosts) + (miss.unreachable() ? " unreachable" : " failed"))
                        .then(": ")
                        .thenHanging(4, miss.reason())));
        return lines;
    }
}
