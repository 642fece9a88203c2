package org.woolyprovision.slurm.host;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.version.SlurmVersion;

/** Looks for Slurm's daemons, commands and main file. Finding none is an answer, not a failure. */
record Discovery(Optional<HostPath> conf, Optional<HostPath> binDir) implements Fact<SlurmHost> {

    @Override
    public Command command() {
        return Command.script(
                        Discovery.class,
                        "discover.sh",
                        conf.map(HostPath::text).orElse(""),
                        binDir.map(HostPath::text).orElse(""))
                .within(Duration.ofSeconds(90));
    }

    @Override
    public SlurmHost parse(CommandResult result) {
        if (!result.succeeded()) {
            throw new TaskFailure("Looking for Slurm failed; check for a hung file system: " + result.explanation());
        }
        Map<String, String> found = new HashMap<>();
        for (String line : result.stdout().split("\n")) {
            String[] pair = line.split("=", 2);
            if (pair.length == 2 && !pair[1].isEmpty()) {
                found.putIfAbsent(pair[0], pair[1]);
            }
        }
        return new SlurmHost(
                Optional.ofNullable(found.get("bin_dir")).map(HostPath::new),
                Optional.ofNullable(found.get("conf")).map(HostPath::new),
                SlurmVersion.find(found.getOrDefault("version", "")),
                distribution(found),
                daemon("slurmd", found),
                daemon("slurmctld", found),
                Optional.ofNullable(found.get("node_name")));
    }

    private static Distribution distribution(Map<String, String> found) {
        String path = found.getOrDefault("real_conf", "");
        if (path.contains("/conf-cache/") || path.startsWith("/run/slurm/conf/")) {
            return Distribution.CONFIGLESS;
        }
        return FileSystems.isLocal(found.getOrDefault("file_system", "none")) && !found.containsKey("read_only")
                ? Distribution.LOCAL
                : Distribution.SHARED;
    }

    private static Optional<Daemon> daemon(String name, Map<String, String> found) {
        return Optional.ofNullable(found.get(name + ".pid"))
                .filter(pid -> pid.matches("[0-9]{1,10}"))
                .map(pid -> new Daemon(
                        name,
                        Long.parseLong(pid),
                        Optional.ofNullable(found.get(name + ".unit")),
                        Set.of("control-group", "mixed").contains(found.getOrDefault(name + ".kill_mode", "")),
                        found.containsKey(name + ".conf_server")));
    }
}
