package org.woolyprovision.slurm.reload;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** The checksums of the files as a daemon read them when it started; none if any has changed since. */
record FilesRead(long pid, List<HostPath> files) implements Fact<List<String>> {

    @Override
    public Command command() {
        String[] arguments = Stream.concat(
                        Stream.of(Long.toString(pid)), files.stream().map(HostPath::text))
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
