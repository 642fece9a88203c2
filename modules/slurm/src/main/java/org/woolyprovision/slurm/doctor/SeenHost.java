package org.woolyprovision.slurm.doctor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.reload.Unread;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Grammar;

/**
 * What one host has of Slurm.
 *
 * @param name its node's, or else its name in the inventory
 * @param gres its own {@code gres.conf}, if it is a node that has Slurm's files
 * @param copies those of its files that differ from the controller's
 * @param unread the files that changed after its daemons read them, by daemon
 */
public record SeenHost(
        String name,
        String host,
        boolean isNode,
        SlurmHost slurm,
        Optional<MendedTree> gres,
        List<Copy> copies,
        Map<String, List<HostPath>> unread,
        Parts parts) {

    /** A file beside the controller's. {@code own} is empty if it is missing. */
    public record Copy(ConfFile own, ConfFile controllers) {}

    /**
     * @param plugins the kinds of autodetect that its build has; none if that cannot be told
     * @param devices its {@code /dev/nvidiaN}
     * @param missing the device files of its {@code gres.conf} that are not there
     */
    public record Parts(Set<String> plugins, List<String> devices, List<String> missing, boolean lacksProlog) {}

    /** {@code pluginFolders} is the controller's {@code PluginDir}; empty if that is not known. */
    public static SeenHost collect(HostView host, SlurmHost slurm, SlurmFiles controllers, String pluginFolders) {
        // With a broken slurm.conf, Slurm cannot say which node this is.
        Optional<String> node = slurm.nodeName()
                .or(() -> Optional.of(host.name()).filter(controllers.conf().nodes()::containsKey));
        Optional<MendedTree> gres = slurm.conf()
                .filter(conf -> node.isPresent())
                .map(conf -> MendedTree.of(
                        Grammar.GRES_CONF, HostFiles.beside(conf, "gres.conf").text(), HostFiles.of(host, slurm)));
        List<String> devices = gres.stream()
                .flatMap(own -> GresConf.of(own.tree()).recordsOf(node.orElseThrow()).stream())
                .filter(record -> controllers.conf().items("GresTypes").stream().anyMatch(record::is))
                .flatMap(record -> record.files().stream())
                .distinct()
                .toList();
        String prolog = controllers
                .conf()
                .value("TaskProlog")
                .filter(path -> path.startsWith("/") && node.isPresent())
                .orElse("");
        return new SeenHost(
                node.orElse(host.name()),
                host.name(),
                node.isPresent(),
                slurm,
                gres,
                copies(host, slurm, controllers),
                unread(host, slurm),
                host.read(new Look(pluginFolders, prolog, devices)));
    }

    private static List<Copy> copies(HostView host, SlurmHost slurm, SlurmFiles controllers) {
        if (slurm.conf().isEmpty() || slurm.distribution() == Distribution.CONFIGLESS) {
            return List.of();
        }
        String main = controllers.main().tree().main().path();
        String theirs = FileTree.folderOf(main);
        List<Copy> copies = new ArrayList<>();
        controllers.main().originals().forEach((path, content) -> {
            HostPath own = path.equals(main)
                    ? slurm.requireConf()
                    : path.startsWith(theirs)
                            ? HostFiles.beside(slurm.requireConf(), path.substring(theirs.length()))
                            : new HostPath(path);
            if (!host.checksum(own).equals(Optional.of(Content.of(content).sha256()))) {
                copies.add(new Copy(
                        ConfFile.parse(
                                own.text(),
                                host.content(own).map(Content::bytes).orElse(new byte[0])),
                        ConfFile.parse(path, content)));
            }
        });
        return copies;
    }

    private static Map<String, List<HostPath>> unread(HostView host, SlurmHost slurm) {
        try {
            return new TreeMap<>(Map.of(
                    "slurmctld",
                    Unread.byController(host, slurm).files(),
                    "slurmd",
                    Unread.bySlurmd(host, slurm).files()));
        } catch (TaskFailure e) {
            // A file that cannot be read is a finding of its own.
            return Map.of();
        }
    }

    private record Look(String pluginFolders, String prolog, List<String> devices) implements Fact<Parts> {
        @Override
        public Command command() {
            return Command.script(
                    SeenHost.class,
                    "host.sh",
                    Stream.concat(Stream.of(pluginFolders, prolog), devices.stream())
                            .toArray(String[]::new));
        }

        @Override
        public Parts parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("Looking at the devices and plugins failed: " + result.explanation());
            }
            Function<String, List<String>> names = word -> result.stdout()
                    .lines()
                    .filter(line -> line.startsWith(word + " "))
                    .map(line -> line.substring(word.length() + 1))
                    .toList();
            return new Parts(
                    Set.copyOf(names.apply("plugin")),
                    Hostlist.sorted(names.apply("device"), name -> name),
                    names.apply("missing"),
                    !names.apply("unusable").isEmpty());
        }
    }
}
