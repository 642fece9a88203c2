package org.woolyprovision.wooly.prolog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.SlurmConf;

/**
 * Our scripts beside the site's own.
 *
 * @param wanted ours, by the key that is to name each
 * @param own the site's value of every key; empty text for none
 */
record Chains(Map<String, HostPath> wanted, Map<String, String> own, PrologRecord ledger) {

    static Chains of(
            Map<String, HostPath> wanted,
            SlurmConf conf,
            Function<ScriptKey, String> memo,
            PrologRecord ledger,
            String gres) {
        Map<String, String> own = new LinkedHashMap<>();
        for (ScriptKey each : ScriptKey.values()) {
            String named = each.valueIn(conf);
            HostPath ours = wanted.get(each.key);
            if (ours == null) {
                own.put(
                        each.key,
                        ledger.knows(named)
                                ? SiteProlog.remembered(memo.apply(each), ledger)
                                        .orElse("")
                                : named);
                continue;
            }
            if (named.equals(ours.text())
                    && !SiteProlog.wasOurs(named, ledger)
                    && !conf.items("GresTypes").contains(gres)) {
                throw new TaskFailure(
                        "wooly_prolog_path is " + ours
                                + ", which is the site's own TaskProlog and would be overwritten. Choose another path; ours calls the site's.");
            }
            if (each != ScriptKey.TASK_PROLOG && conf.lines(each.key).size() > 1) {
                throw new TaskFailure("slurm.conf has several " + each.key + " lines, and ours can call only one.\n"
                        + "Link the scripts into one folder, and name them all as " + each.key
                        + "=FOLDER/*. They run in reverse order of name.");
            }
            own.put(each.key, SiteProlog.chained(named, memo.apply(each), ours, ledger));
        }
        return new Chains(wanted, own, ledger);
    }

    /** The nodes that have every script, each calling what it now should. */
    Set<String> nodesWithAll() {
        return wanted.entrySet().stream()
                .map(script -> ledger.nodesWith(script.getValue().text(), own.getOrDefault(script.getKey(), "")))
                .reduce((some, others) -> some.stream().filter(others::contains).collect(Collectors.toSet()))
                .orElse(Set.of());
    }

    /** The paths that were ours, and that nothing is to name. */
    List<String> retired() {
        return ledger.byPath().keySet().stream()
                .filter(path -> !wanted.containsValue(new HostPath(path)))
                .sorted()
                .toList();
    }

    PrologRecord givenTo(Set<String> nodes) {
        PrologRecord after = ledger;
        for (Map.Entry<String, HostPath> script : wanted.entrySet()) {
            after = after.with(
                    script.getValue().text(), new PrologRecord.Entry(nodes, own.getOrDefault(script.getKey(), "")));
        }
        return after;
    }

    /** A node that is down may keep a retired file, and cannot be counted on to. */
    PrologRecord afterRetiring() {
        PrologRecord after = ledger;
        for (String path : retired()) {
            after = after.with(path, new PrologRecord.Entry(Set.of(), ""));
        }
        return after;
    }
}
