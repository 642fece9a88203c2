package org.woolyprovision.wooly.doctor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Place;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.slurm.doctor.SlurmFiles;
import org.woolyprovision.slurm.edit.GresEdit;
import org.woolyprovision.slurm.edit.GresListEdit;
import org.woolyprovision.slurm.edit.NodeEdit;
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.edit.WantedGres;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.classic.Card;
import org.woolyprovision.wooly.gpu.Gpu;

/** Slurm's files beside the cards that the nodes have. */
final class HardwareRules {
    private static final String KILLS =
            " Changing a node's count of gpu ends the jobs that hold one there, so drain it first.";

    private record Counts(long declared, int cards) {}

    static final Rule<WholeCluster> UNDECLARED = Rule.warning(
            "gpus-not-declared",
            "A node with GPUs of which Slurm's files say nothing.",
            "sbatch answers \"Invalid generic resource (gres) specification\" to --gres=gpu, or never uses the node for it.",
            cluster -> cluster.alike(node -> Optional.of(node)
                            .filter(same -> node.definition().isPresent()
                                    && node.count("gpu") + node.pool() == 0
                                    && !node.cards().isEmpty())
                            .map(same -> Map.entry(
                                    node.cards().size(), node.seen().parts().devices())))
                    .map(found -> cluster.observe(
                            found.getValue(),
                            "the node has " + found.getKey().getKey() + " GPUs, and Slurm knows of none",
                            Fix.of("Put it in wooly_nodes or gpu_nodes, and apply. Or declare them by hand.")
                                    .with(declaring(
                                            cluster.slurm().files(),
                                            found.getValue(),
                                            found.getKey().getKey(),
                                            found.getKey().getValue())))));

    static final Rule<WholeCluster> MISSING = Rule.error(
            "gpus-missing",
            "Fewer cards than slurm.conf has GPUs.",
            "Jobs that are given a missing GPU fail, or the node becomes invalid.",
            cluster -> counts(cluster)
                    .filter(found -> found.getKey().cards() < found.getKey().declared())
                    .map(found -> cluster.observe(
                            found.getValue(),
                            text(found.getKey()),
                            Fix.of(
                                    "Look for Xid errors in dmesg. If the cards are gone for good, lower the count in slurm.conf and gres.conf."
                                            + KILLS))));

    static final Rule<WholeCluster> UNUSED = Rule.note(
            "gpus-unused",
            "More cards than slurm.conf has GPUs, on a node without a pool.",
            "No job is given the others.",
            cluster -> counts(cluster)
                    .filter(found -> found.getKey().cards() > found.getKey().declared())
                    .map(found -> cluster.observe(
                            found.getValue(),
                            text(found.getKey()),
                            Fix.of("Put the node in gpu_nodes and apply, unless they are kept for another use."))));

    static final Rule<WholeCluster> WRONG_MODEL = Rule.warning(
            "gpu-type-misleads",
            "A type that names another model than the card behind its device file. /dev/nvidiaN follows the minor number, not the index.",
            "A job that asks for one model gets another.",
            cluster -> cluster.nodes().stream()
                    .flatMap(node -> node.seen().gres().stream()
                            .flatMap(gres -> GresConf.of(gres.tree())
                                    .recordsOf(node.seen().name(), "gpu")
                                    .stream())
                            .flatMap(record -> record.files().stream()
                                    .flatMap(file -> Stream.ofNullable(
                                                    node.models().get(file))
                                            .map(model -> new Card(file, model)))
                                    .filter(card -> record.type()
                                            .filter(type -> misleads(type, card))
                                            .isPresent())
                                    .limit(1)
                                    .map(card -> node.observe(
                                                    card.file() + " has the type "
                                                            + record.type().orElse("") + ", and is a " + card.model(),
                                                    Fix.of(
                                                            "Call it " + card.shortType()
                                                                    + " in gres.conf and slurm.conf, on the drained node; users' scripts name the old type."))
                                            .at(Place.of(record.statement()))))));

    static final List<Rule<WholeCluster>> ALL = List.of(UNDECLARED, MISSING, UNUSED, WRONG_MODEL);

    private HardwareRules() {}

    /** MIG makes several GPUs of one card, and beside a pool Slurm may have only some. */
    private static Stream<Map.Entry<Counts, Set<String>>> counts(WholeCluster cluster) {
        return cluster.alike(node -> Optional.of(
                        new Counts(node.count("gpu"), node.cards().size()))
                .filter(counts -> counts.declared() > 0
                        && counts.cards() > 0
                        && node.cards().stream().noneMatch(Gpu::migEnabled))
                .filter(counts -> node.pool() == 0 || counts.cards() < counts.declared()));
    }

    private static String text(Counts counts) {
        return "slurm.conf has " + counts.declared() + " GPUs, and nvidia-smi sees " + counts.cards();
    }

    /** Only a type with a model's number in it claims to be one. */
    private static boolean misleads(String type, Card card) {
        return Pattern.compile("\\d{2,}(?!\\d|gb?)")
                .matcher(type.toLowerCase(Locale.ROOT))
                .results()
                .limit(1)
                .anyMatch(number -> !card.detectedType()
                        .replaceAll("[^a-z0-9]", "")
                        .contains(type.toLowerCase(Locale.ROOT)
                                .substring(0, number.end())
                                .replaceFirst(".*?([ahlvpkb]?\\d+)$", "$1")));
    }

    private static List<Fix.Patch> declaring(SlurmFiles files, Set<String> nodes, int cards, List<String> devices) {
        if (devices.size() != cards) {
            return List.of();
        }
        List<Fix.Patch> patches = new ArrayList<>(files.editing(tree -> {
            Map<String, byte[]> contents = new LinkedHashMap<>(
                    new SettingsEdit(Map.of(), List.of(), Map.of("GresTypes", List.of("gpu")), Map.of()).applyTo(tree));
            contents.putAll(new NodeEdit(
                            nodes,
                            new GresListEdit(Map.of("gpu", new GresCount(cards)), List.of()),
                            List.of(),
                            List.of(),
                            false)
                    .applyTo(tree.reread(contents)));
            return contents;
        }));
        WantedGres wanted = new WantedGres(
                "gpu",
                Optional.empty(),
                Optional.of(Hostlist.compressInOrder(devices)),
                Optional.empty(),
                Optional.empty());
        patches.addAll(files.gres()
                .patches(
                        Set.of(),
                        tree -> new GresEdit(Optional.of(nodes), wanted, true)
                                .applyTo(tree, files.conf().nodes()::keySet)));
        return patches;
    }
}
