package org.woolyprovision.wooly.check;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.wooly.classic.Card;
import org.woolyprovision.wooly.classic.Detected;
import org.woolyprovision.wooly.classic.NodeGpus;
import org.woolyprovision.wooly.classic.Offer;
import org.woolyprovision.wooly.gpu.DeviceFiles;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.GpuChoice;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.pool.ClassicGpus;

@Named("wooly_classic_check")
@Doc(
        "Checks that Slurm can hand out a node's GPUs as `gpu` or `shard`, and works out its lines. Registers `offer`, `counts`, `rearranged` and `problems`.")
public final class WoolyClassicCheck implements TaskModule<WoolyClassicCheck.Args> {

    public record Args(
            @Doc("What Slurm says of the node.") NodeInSlurm slurm,

            @Doc("Its items in the controller's `slurm.conf`, by `name` or `name:type`.")
            Map<String, Long> declared,

            @Doc("The GPUs' type, or `none`. Without it, the site's types stay and new ones follow the model.")
            Optional<String> type,

            @Doc("Shards for each GPU. Without it, the node keeps any that it has.")
            Optional<Long> shardsPerGpu,

            @Doc("How many GPUs the node must have, in place of the number that Slurm has for it.")
            Optional<Long> gpuCount,

            @Doc("The GRES name of Wooly's pool.") String pool,
            @Doc("Whether the pool may be offered too.") ClassicGpus classicGpus,

            @Doc("With `split`, the GPUs that Wooly gets.") Optional<GpuChoice> pooled,

            @Doc("Seconds that `nvidia-smi` may take.") @Default("30")
            int timeout,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {

        Duration limit() {
            return Duration.ofSeconds(timeout);
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Findings found = new Findings();
        Gpus gpus = host.read(Gpus.within(args.limit()));
        found.ofGpus(gpus, args.gpuCount().orElse(args.slurm().gres().getOrDefault("gpu", 0L)));
        if (gpus.problem().isEmpty()
                && args.pooled()
                        .filter(pooled -> gpus.cards().stream().allMatch(pooled::includes))
                        .isPresent()) {
            found.problem(Findings.GPUS, "wooly_gpus leaves no GPU to Slurm.\nLook for a lost card, or name fewer.");
        }
        if (gpus.cards().stream().anyMatch(Gpu::migEnabled)) {
            found.problem(
                    "MIG",
                    "MIG is on for a GPU, and this playbook describes whole cards only.\nTurn MIG off, or move the host to slurm_compute and keep its lines by hand.");
        }
        args.slurm().fault().ifPresent(text -> found.problem(Findings.SLURM, text));
        if (args.slurm().gres().containsKey(args.pool())
                && args.classicGpus() != ClassicGpus.OVERLAP
                && args.pooled().isEmpty()) {
            found.problem(
                    "GPUs that Wooly hands out",
                    "Slurm hands out this node's GPUs as " + args.pool()
                            + ", and with \"gpu\" beside that one GPU could be booked twice.\nSet wooly_classic_gpus to overlap to offer both.");
        }
        Result values = Result.OK;
        try {
            values = found.faults.isEmpty() ? describe(args, cards(args, gpus, host), host, found) : values;
        } catch (TaskFailure e) {
            found.problem("the GPUs' lines", String.valueOf(e.getMessage()));
        }
        return found.outcome(values, args.slurm().down());
    }

    private static List<Card> cards(Args args, Gpus gpus, HostView host) {
        Map<String, String> files = host.read(new DeviceFiles(args.limit()));
        return gpus.cards().stream()
                .filter(gpu ->
                        args.pooled().filter(pooled -> pooled.includes(gpu)).isEmpty())
                .map(gpu -> new Card(
                        Optional.ofNullable(files.get(gpu.uuid()))
                                .orElseThrow(
                                        () -> new TaskFailure(
                                                "nvidia-smi tells no minor number for GPU "
                                                        + gpu.index()
                                                        + ", so its device file is unknown.\nLook for Xid errors in dmesg, and reboot the node.")),
                        gpu.name()))
                .toList();
    }

    private static Result describe(Args args, List<Card> cards, HostView host, Findings found) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        String name = args.slurm().name();
        FileTree tree = HostFiles.of(host, slurm).gresConf(HostFiles.beside(slurm.requireConf(), "gres.conf"));
        List<GresRecord> records = HostFiles.blamingHost(() -> GresConf.of(tree).recordsOf(name));
        boolean reliesOnAutodetect = args.slurm().gres().containsKey("gpu")
                && records.stream().noneMatch(record -> record.is("gpu") && record.hasFile())
                && tree.statements().stream()
                        .anyMatch(line -> line.line().entry("AutoDetect").isPresent());
        Set<String> detected = slurm.slurmd()
                .filter(slurmd -> reliesOnAutodetect)
                .map(slurmd -> host.read(new Detected(slurm, slurmd, name, args.limit())))
                .orElse(Set.of());
        if (reliesOnAutodetect && detected.isEmpty()) {
            found.warnings.add("gres.conf has AutoDetect, and \"slurmd -G\" finds no GPU with it, as on a build without"
                    + " NVML. The node gets lines with its device files, which work with or without it.");
        }
        List<Card> byMinor = cards.stream()
                .sorted(Comparator.comparing((Card card) -> card.file().length())
                        .thenComparing(Card::file))
                .toList();
        NodeGpus node = new NodeGpus(byMinor, args.declared(), records, detected);
        Offer offer = node.offer(args.type(), args.shardsPerGpu());
        // An admin's drain hides Slurm's reason, so lines that cannot work are taken for the cause.
        if (!offer.editsRecords() || !args.slurm().gres().containsKey("gpu")) {
            args.slurm().invalidity().ifPresent(text -> found.problem(Findings.SLURM, text));
        }
        if (offer.editsRecords() && !models(cards).equals(models(byMinor))) {
            found.warnings.add(
                    "the node's unlike GPUs are in another order as device files than CUDA has them, so a job"
                            + " may compute on the wrong model.\nSet ConstrainDevices=yes in cgroup.conf, which shows a job only its own.");
        }
        return Result.OK
                .with("offer", offer.values())
                .with("counts", offer.counts())
                .with("rearranged", node.isRearrangedBy(offer));
    }

    private static List<String> models(List<Card> cards) {
        return cards.stream().map(Card::model).toList();
    }
}
