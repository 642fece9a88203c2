package org.woolyprovision.slurm.doctor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.edit.GresEdit;
import org.woolyprovision.slurm.edit.WantedDevices;
import org.woolyprovision.slurm.edit.WantedGres;
import org.woolyprovision.slurm.edit.WantedRecords;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.Line;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Statement;
import org.woolyprovision.slurm.why.Snapshot;

/**
 * Nodes of which the files say the same about GRES.
 *
 * @param line the first that defines one of them
 * @param declared their {@code Gres} in {@code slurm.conf}
 * @param records their lines of {@code gres.conf}
 * @param owners the hosts whose {@code gres.conf} this is; none if it is the same as the controller's
 * @param devices the GPUs' device files; none if they are not known
 * @param doubt why what the files seem to say may not hold; empty if it does
 */
public record NodeKind(
        SlurmFiles files,
        Set<String> nodes,
        Optional<Statement> line,
        List<Gres> declared,
        MendedTree gres,
        List<GresRecord> records,
        Set<String> owners,
        Autodetect autodetect,
        List<String> devices,
        String doubt) {

    static List<NodeKind> all(SlurmFiles files, Optional<Snapshot> live, List<SeenHost> hosts) {
        Map<String, SeenHost> visited = new HashMap<>();
        hosts.stream().filter(host -> host.gres().isPresent()).forEach(host -> visited.put(host.name(), host));
        Map<String, Statement> lines = new HashMap<>();
        files.conf()
                .nodeLines()
                .forEach(line -> line.names()
                        .forEach(name -> lines.put(name, line.definition().statement())));
        Collection<String> names = files.main().exists()
                ? files.conf().nodes().keySet()
                : Stream.concat(GresConf.of(files.gres().tree()).namedNodes().stream(), Stream.of(GresConf.OTHER_NODE))
                        .toList();
        boolean oneFile = hosts.isEmpty() || files.conf().isConfigless();
        Map<List<ConfFile>, Function<String, Optional<Statement>>> detectors = new HashMap<>();
        Map<List<?>, NodeKind> kinds = new LinkedHashMap<>();
        for (String name : names) {
            Optional<SeenHost> host = Optional.ofNullable(visited.get(name));
            MendedTree gres = host.flatMap(SeenHost::gres).orElse(files.gres());
            boolean invalid = live.map(cluster -> cluster.nodes().get(name))
                    .filter(NodeRules::isInvalid)
                    .isPresent();
            boolean known = oneFile || host.isPresent() || (invalid && gres.exists());
            if (!known && !gres.exists()) {
                continue;
            }
            boolean own = host.isPresent()
                    && !gres.tree().files().equals(files.gres().tree().files())
                    && !host.get().slurm().slurmdIsConfigless();
            // A configless node's files are a cache of the controller's, and are never edited.
            gres = own ? gres : files.gres();
            MendedTree read = gres;
            Set<String> plugins = host.or(() -> hosts.stream().findFirst().filter(controller -> invalid))
                    .map(seen -> seen.parts().plugins())
                    .orElse(Set.of());
            NodeKind kind = new NodeKind(
                    files,
                    new LinkedHashSet<>(),
                    Optional.ofNullable(lines.get(name)),
                    Optional.ofNullable(files.conf().nodes().get(name))
                            .map(Node::gres)
                            .orElse(List.of()),
                    gres,
                    GresConf.of(gres.tree()).recordsOf(name),
                    new TreeSet<>(),
                    Autodetect.of(
                            detectors
                                    .computeIfAbsent(gres.tree().files(), key -> Autodetect.linesOf(read.tree()))
                                    .apply(name),
                            plugins,
                            files.version()),
                    host.map(seen -> seen.parts().devices()).orElse(List.of()),
                    !known
                            ? "the node's own gres.conf differs from the controller's"
                            : gres.partial()
                                    ? "the part of gres.conf that was not read says otherwise"
                                    : files.doubt());
            NodeKind same = kinds.computeIfAbsent(kind.likeness(), key -> kind);
            same.nodes.add(name);
            host.filter(seen -> own).ifPresent(seen -> same.owners.add(seen.host()));
        }
        return List.copyOf(kinds.values());
    }

    private List<?> likeness() {
        return List.of(
                declared,
                gres.tree().files(),
                records.stream()
                        .map(record -> GresRecord.meaningOf(record.line()))
                        .toList(),
                autodetect.kind(),
                autodetect.standing(),
                devices,
                doubt);
    }

    public long count(String name) {
        return Gres.totals(declared).getOrDefault(name, 0L);
    }

    public List<GresRecord> recordsOf(String name) {
        return records.stream().filter(record -> record.is(name)).toList();
    }

    public List<Gres> itemsOf(String name) {
        return declared.stream().filter(item -> item.name().equals(name)).toList();
    }

    boolean hasGpuFiles() {
        return recordsOf("gpu").stream().anyMatch(GresRecord::hasFile);
    }

    /** At the first record of that name, or else at the node's line. */
    public Observation observe(String name, String summary, Fix fix) {
        return Observation.of(summary, fix)
                .at(recordsOf(name).stream()
                        .map(GresRecord::statement)
                        .findFirst()
                        .or(() -> line))
                .on(nodes.stream()
                        .filter(node -> !node.equals(GresConf.OTHER_NODE))
                        .toList())
                .unless(doubt);
    }

    /** Lines without {@code NodeName} are edited as they are. */
    public List<Fix.Patch> describing(WantedRecords wanted) {
        List<GresRecord> old = recordsOf(wanted.name());
        boolean general =
                !old.isEmpty() && old.stream().allMatch(record -> record.nodes().isEmpty());
        return gres.patches(
                owners,
                tree -> new GresEdit(general ? Optional.empty() : Optional.of(nodes), wanted, true)
                        .applyTo(tree, files.conf().nodes()::keySet));
    }

    /** Changes each record of a name, for all the nodes that it names. */
    List<Fix.Patch> changing(String name, UnaryOperator<Line> change) {
        return gres.patches(owners, tree -> {
            Rewrite rewrite = new Rewrite(tree);
            GresConf conf = GresConf.of(tree);
            nodes.forEach(node -> conf.recordsOf(node, name)
                    .forEach(record -> rewrite.replace(record.statement(), List.of(change.apply(record.line())))));
            return rewrite.contents();
        });
    }

    /** Gives each GPU of {@code slurm.conf} a device file, in the order of the node's own, or else of the usual ones. */
    Fix namingDevices() {
        boolean seen = devices.size() >= count("gpu");
        Iterator<String> paths = (seen
                        ? devices.stream()
                        : LongStream.range(0, Math.min(count("gpu"), Hostlist.MOST_NAMES))
                                .mapToObj(minor -> "/dev/nvidia" + minor))
                .iterator();
        List<Fix.Patch> patches;
        try {
            List<WantedGres> groups = new ArrayList<>();
            for (Gres item : itemsOf("gpu")) {
                List<String> own = new ArrayList<>();
                while (own.size() < item.count() && paths.hasNext()) {
                    own.add(paths.next());
                }
                groups.add(new WantedGres(
                        "gpu",
                        Optional.of(item.type()).filter(type -> !type.isEmpty()),
                        Optional.of(Hostlist.compressInOrder(own)),
                        Optional.empty(),
                        Optional.empty()));
            }
            patches = describing(new WantedDevices("gpu", groups));
        } catch (InputException e) {
            patches = List.of();
        }
        boolean certain = seen && itemsOf("gpu").size() == 1;
        return Fix.of("Name the GPUs' device files in gres.conf"
                        + (certain
                                ? "."
                                : ", and check them against \"nvidia-smi -q\", which gives each card's minor number."))
                .with(patches);
    }
}
