package org.woolyprovision.slurm.reload;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.host.Controllers;
import org.woolyprovision.slurm.host.Daemon;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * The files that have changed on a host since a daemon read them.
 *
 * <p>Where {@code scontrol reconfigure} starts the daemons anew, a process's age tells when it read them. In older
 * versions it leaves no trace but the controller's hash of {@code slurm.conf}.
 *
 * @param reconfigured whether the controller has taken up a change without a restart, and so told every slurmd
 */
public record Unread(List<HostPath> files, boolean reconfigured) {
    private static final Unread NOTHING = new Unread(List.of(), false);

    public static Unread byController(HostView host, SlurmHost slurm) {
        if (slurm.slurmctld().isEmpty()) {
            return NOTHING;
        }
        List<HostPath> changed = changedSinceStartOf(slurm.slurmctld().get(), host, slurm);
        if (changed.isEmpty() || host.read(Controllers.seenFrom(slurm)).standsBy()) {
            return new Unread(changed, false);
        }
        List<HostPath> hashed = paths(HostFiles.of(host, slurm).slurmConf(slurm.requireConf()), host);
        if (changed.stream().noneMatch(hashed::contains) || !host.read(new HashMatches(slurm))) {
            return new Unread(changed, false);
        }
        return slurm.version().filter(SlurmVersion::reconfiguresFully).isPresent()
                ? new Unread(
                        changed.stream().filter(file -> !hashed.contains(file)).toList(), false)
                : new Unread(List.of(), true);
    }

    /** Has the host's next answer tell whether its daemons have read their files. */
    public static void lookAhead(HostView host, SlurmHost slurm) {
        try {
            Stream.concat(
                            slurm.slurmctld().stream(),
                            slurm.slurmd().filter(slurmd -> !slurm.slurmdIsConfigless()).stream())
                    .forEach(daemon ->
                            host.lookAhead(Lookahead.ofFacts(FilesRead.by(daemon, slurm, allFiles(host, slurm)))));
        } catch (TaskFailure e) {
            // A fault in a file is for the task that reads it to report.
        }
    }

    /** A configless node's files are the controller's business. */
    public static Unread bySlurmd(HostView host, SlurmHost slurm) {
        return slurm.slurmd()
                .filter(slurmd -> slurm.conf().isPresent() && !slurm.slurmdIsConfigless())
                .map(slurmd -> new Unread(changedSinceStartOf(slurmd, host, slurm), false))
                .orElse(NOTHING);
    }

    /** The nodes and partitions that the controller has and its files do not. Reading those would end their jobs. */
    public static List<String> dropped(HostView host, SlurmHost slurm) {
        return dropped(Cluster.on(host, slurm));
    }

    static List<String> dropped(Cluster cluster) {
        return Stream.concat(
                        cluster.live().nodes().values().stream()
                                .filter(node -> node.state().stream().noneMatch(flag -> flag.startsWith("DYNAMIC")))
                                .map(LiveNode::name)
                                .filter(name -> !cluster.nodes().containsKey(name)),
                        cluster.live().partitionStates().keySet().stream()
                                .filter(name -> !cluster.partitions().containsKey(name)))
                .toList();
    }

    /** {@code slurm.conf}, {@code gres.conf} and all that they include. */
    public static List<HostPath> allFiles(HostView host, SlurmHost slurm) {
        HostFiles files = HostFiles.of(host, slurm);
        return slurm.conf().stream()
                .flatMap(conf ->
                        List.of(files.slurmConf(conf), files.gresConf(HostFiles.beside(conf, "gres.conf"))).stream())
                .flatMap(tree -> paths(tree, host).stream())
                .toList();
    }

    private static List<HostPath> paths(FileTree tree, HostView host) {
        return tree.files().stream()
                .map(file -> new HostPath(file.path()))
                .filter(path -> host.checksum(path).isPresent())
                .toList();
    }

    private static List<HostPath> changedSinceStartOf(Daemon daemon, HostView host, SlurmHost slurm) {
        List<HostPath> files = allFiles(host, slurm);
        // One question for all is enough on nearly every host.
        if (!host.read(FilesRead.by(daemon, slurm, files)).isEmpty()) {
            return List.of();
        }
        return files.stream()
                .filter(file ->
                        host.read(FilesRead.by(daemon, slurm, List.of(file))).isEmpty())
                .toList();
    }

    /** {@code scontrol} hashes this host's {@code slurm.conf}, and compares that with what the controller read. */
    private record HashMatches(SlurmHost slurm) implements Fact<Boolean> {
        @Override
        public Command command() {
            return slurm.command("scontrol", "show", "config");
        }

        @Override
        public Boolean parse(CommandResult result) {
            return result.stdout().lines().anyMatch(line -> line.matches("HASH_VAL += Match"));
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
