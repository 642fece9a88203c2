package org.woolyprovision.wooly.classic;

import java.time.Duration;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.slurm.host.Daemon;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** The device files of the GPUs that {@code slurmd -G} finds. Only the build itself knows whether its autodetect works. */
public record Detected(SlurmHost slurm, Daemon slurmd, String node, Duration limit) implements Fact<Set<String>> {
    private static final Pattern GPU = Pattern.compile("Gres Name=gpu .* File=(/\\S+)");

    @Override
    public Command command() {
        return slurm.configured(Command.script(Detected.class, "detected.sh", String.valueOf(slurmd.pid()), node))
                .within(limit);
    }

    @Override
    public Set<String> parse(CommandResult result) {
        return result.stdout()
                .lines()
                .map(GPU::matcher)
                .filter(Matcher::find)
                .flatMap(line -> Hostlist.expand(line.group(1)).stream())
                .collect(Collectors.toSet());
    }
}
