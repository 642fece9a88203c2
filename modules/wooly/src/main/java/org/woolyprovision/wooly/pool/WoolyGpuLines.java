package org.woolyprovision.wooly.pool;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.text.LosslessUtf8;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.edit.GresEdit;
import org.woolyprovision.slurm.edit.WantedGres;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.module.FileEdits;
import org.woolyprovision.slurm.syntax.FileTree;

@Named("wooly_gpu_lines")
@Doc("Gives nodes back their records of `gpu`, `shard` and `mps` in `gres.conf`, with every key that those had.")
public final class WoolyGpuLines implements TaskModule<WoolyGpuLines.Args> {

    public record Args(
            @Doc("The main `slurm.conf`; `gres.conf` is beside it.")
            HostPath conf,

            @Doc("The nodes.") List<String> nodes,

            @Doc("The nodes that read this `gres.conf`, if not all do.")
            Optional<List<String>> readers,

            @Doc("The records, without `NodeName`.") List<String> lines) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        HostFiles files = FileEdits.filesOn(host, Optional.empty());
        FileTree tree = files.gresConf(HostFiles.beside(args.conf(), "gres.conf"));
        Set<String> nodes = new LinkedHashSet<>(args.nodes());
        args.readers().ifPresent(nodes::retainAll);
        return FileEdits.writing(
                () -> edited(
                        tree,
                        nodes,
                        args.lines(),
                        () -> files.meaningOf(args.conf()).nodes().keySet()),
                Attributes.KEEP);
    }

    static Map<String, byte[]> edited(
            FileTree tree, Set<String> all, List<String> lines, Supplier<Set<String>> cluster) {
        Set<String> nodes = new LinkedHashSet<>(all);
        nodes.removeIf(node -> GpusBefore.linesOf(node, GresConf.of(tree)).equals(lines));
        Map<String, byte[]> contents = new LinkedHashMap<>();
        if (nodes.isEmpty()) {
            return contents;
        }
        for (String name : ClassicGpus.NAMES) {
            WantedGres any =
                    new WantedGres(name, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
            contents.putAll(new GresEdit(Optional.of(nodes), any, false).applyTo(tree.reread(contents), cluster));
        }
        String text = LosslessUtf8.decode(tree.reread(contents).main().bytes());
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        if (!lines.isEmpty()) {
            contents.put(
                    tree.main().path(),
                    LosslessUtf8.encode(lines.stream()
                            .map(line -> "NodeName=" + Hostlist.compress(nodes) + " " + line + lineEnd)
                            .collect(Collectors.joining(
                                    "", text.isEmpty() || text.endsWith("\n") ? text : text + lineEnd, ""))));
        }
        return contents;
    }
}
