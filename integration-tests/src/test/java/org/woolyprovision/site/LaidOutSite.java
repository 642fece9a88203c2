package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Result;

/** What must hold of a run in any layout. {@code daemons} are the hosts that run slurmd or slurmctld. */
record LaidOutSite(Site site, List<String> daemons) {

    /** With config_overrides Slurm believes its own file, and a reload in the wrong order would go unnoticed. */
    void checkNodesStrictly(List<String> hostsWithFiles) {
        hostsWithFiles.forEach(host -> site.sh(
                host,
                "sed -i -e /config_overrides/d -e 's/CPUs=. RealMemory=[0-9]*/CPUs=2 RealMemory=2500/' "
                        + Site.SLURM_CONF));
        restartAll();
    }

    void restartAll() {
        daemons.forEach(
                host -> site.sh(host, "systemctl restart " + (host.startsWith("ctl") ? "slurmctld" : "slurmd")));
        Await.until(
                "all nodes are idle",
                () -> site.lab().exec("ctl", "sinfo", "-h", "-o", "%T").stdout().equals("idle\n"));
    }

    /** Plans and applies. The two must agree, and each daemon must start exactly once, as it also does on a reconfigure. */
    List<Site.Change> applyAsPlanned(int exitCode) {
        Map<String, Integer> expected = starts();
        expected.replaceAll((host, count) -> count + 1);
        Result plan = site.run("plan", "--format", "json");
        List<Site.Change> changes =
                Site.changes(site.apply("--diff", "--format", "json").expectExit(exitCode));
        // Apply takes the nodes in batches, and a plan all at once.
        assertThat(changes).containsExactlyInAnyOrderElementsOf(Site.changes(plan));
        assertThat(starts()).isEqualTo(expected);
        return changes;
    }

    /** Each as "host path". */
    static List<String> slurmFilesWritten(List<Site.Change> changes) {
        return changes.stream()
                .filter(change -> change.subject().matches("/\\S*\\.conf"))
                .map(change -> change.host() + " " + change.subject())
                .distinct()
                .toList();
    }

    /** The pool, state and reason of gpu01 and gpu02. */
    List<String> gpuNodes() {
        return site.sh("gpu01", "sinfo -h -N -n gpu01,gpu02 -o '%G %T %E'")
                .replace("woolyai_vram:", "")
                .replaceAll(" drained\\S*", " drained")
                .lines()
                .toList();
    }

    void raiseOnePoolAndLowerTheOther() {
        site.add("inventory/host_vars/gpu01.yml", "wooly_pool_mib: 170000");
        site.add("inventory/host_vars/gpu02.yml", "wooly_pool_mib: 90000");
    }

    private Map<String, Integer> starts() {
        Map<String, Integer> starts = new TreeMap<>();
        daemons.forEach(host -> starts.put(
                host, Integer.valueOf(site.sh(host, "cat /var/log/slurm/*.log | grep -c ' version .* started'"))));
        return starts;
    }
}
