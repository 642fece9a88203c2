package org.woolyprovision.slurm.reload;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.host.Daemon;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.version.SlurmVersion;

/** The checksums of the files as a daemon read them when it started; none if any has changed since. */
record FilesRead(long pid, boolean reexecutes, List<HostPath> files) implements Fact<List<String>> {

    static FilesRead by(Daemon daemon, SlurmHost slurm, List<HostPath> files) {
        return new FilesRead(
                daemon.pid(),
                slurm.version().filter(SlurmVersion::reconfiguresFully).isPresent(),
                files);
    }

    @Override
    public Command command() {
        String[] arguments = Stream.concat(
                        Stream.of(Long.toString(pid), Boolean.toString(reexecutes)),
                        files.stream().map(HostPath::text))
                .toArray(String[]::new);
        return Command.script(FilesRead.class, "files-read.sh", arguments);
    }

    @Override
    public List<String> parse(CommandResult result) {
        return (result.succeeded() && !result.stdout().isBlank())
                ? List.of(result.stdout().strip().split(" "))
                : List.of();
    }

    /** The value once the daemon has read the files that {@code host} shows, planned ones included. */
    List<String> wanted(HostView host) {
        return files.stream().map(file -> host.checksum(file).orElse("")).toList();
    }

    boolean isCurrent(HostView host) {
        return host.read(this).equals(wanted(host));
    }
}
