package org.woolyprovision.wooly.doctor;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Observation;
import org.woolyprovision.slurm.doctor.SeenHost;
import org.woolyprovision.slurm.doctor.SlurmFiles;
import org.woolyprovision.wooly.gpu.DeviceFiles;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.server.ContainerRuntime;
import org.woolyprovision.wooly.server.Docker;
import org.woolyprovision.wooly.survey.GpuMachine;
import org.woolyprovision.wooly.survey.Setup;
import org.woolyprovision.wooly.survey.Tour;

/**
 * A node that was visited.
 *
 * @param containers why Docker cannot run the server, on a node with a pool that root has seen
 * @param models the cards' names by device file, where {@code gres.conf} gives them types
 * @param prolog the text of the task prolog, on a node with a pool
 * @param preloadsMissing the libraries that this prolog names and the node lacks
 * @param applied whether a run of this program has changed it
 */
record GpuNode(
        SlurmFiles files,
        SeenHost seen,
        Setup setup,
        GpuMachine machine,
        Optional<String> containers,
        Map<String, String> models,
        String prolog,
        List<String> preloadsMissing,
        boolean hasPreload,
        boolean applied,
        Set<String> owed) {
    private static final Pattern PRELOAD = Pattern.compile("LD_PRELOAD=[\"']?(/[\\w./+-]+\\.so)");

    static GpuNode collect(HostView host, Tour tour, SlurmFiles files, SeenHost seen) {
        Setup setup = tour.setup(host.name());
        GpuMachine machine = GpuMachine.on(host, setup);
        boolean pooled = count(files, seen.name(), setup.pool()) > 0;
        boolean privileged = pooled && machine.has("root");
        String prolog = files.conf()
                .value("TaskProlog")
                .filter(path -> pooled && path.startsWith("/") && !seen.parts().lacksProlog())
                .flatMap(path -> host.content(new HostPath(path)))
                .map(Content::text)
                .orElse("");
        boolean typed = seen.gres().stream()
                .flatMap(gres -> GresConf.of(gres.tree()).recordsOf(seen.name(), "gpu").stream())
                .anyMatch(record -> record.type().isPresent());
        return new GpuNode(
                files,
                seen,
                setup,
                machine,
                privileged && !machine.has("cdi")
                        ? host.read(Docker.with(
                                        setup.text("wooly_runtime").equals("podman")
                                                ? ContainerRuntime.PODMAN
                                                : ContainerRuntime.AUTO,
                                        setup.text("wooly_server_name"),
                                        "none"))
                                .problem(List.of())
                        : Optional.empty(),
                typed && !machine.gpus().cards().isEmpty() ? models(host, setup, machine.gpus()) : Map.of(),
                prolog,
                PRELOAD.matcher(prolog)
                        .results()
                        .map(path -> path.group(1))
                        .distinct()
                        .filter(path -> host.checksum(new HostPath(path)).isEmpty())
                        .toList(),
                pooled
                        && host.checksum(new HostPath(setup.text("wooly_client_dir"))
                                        .resolve(setup.text("wooly_client_preload")))
                                .isPresent(),
                privileged && tour.visit().lastApply(host.name()).isPresent(),
                privileged ? tour.visit().owed(host.name()) : Set.of());
    }

    private static Map<String, String> models(HostView host, Setup setup, Gpus gpus) {
        try {
            Map<String, String> files =
                    host.read(new DeviceFiles(Duration.ofSeconds(setup.number("wooly_gpu_timeout"))));
            return gpus.cards().stream()
                    .filter(card -> files.containsKey(card.uuid()))
                    .collect(Collectors.toMap(card -> files.get(card.uuid()), Gpu::name, (one, other) -> one));
        } catch (TaskFailure e) {
            // A missing device is a finding of its own.
            return Map.of();
        }
    }

    private static long count(SlurmFiles files, String node, String name) {
        return Optional.ofNullable(files.conf().nodes().get(node))
                .map(found -> Gres.totals(found.gres()).getOrDefault(name, 0L))
                .orElse(0L);
    }

    long count(String name) {
        return count(files, seen.name(), name);
    }

    long pool() {
        return count(setup.pool());
    }

    /** None where the login may see only those of some job. */
    List<Gpu> cards() {
        return machine.has("in_job") ? List.of() : machine.gpus().cards();
    }

    /** The cards that apply would give to Wooly. */
    List<Gpu> pooledCards() {
        return setup.gpuChoice().pooled(cards());
    }

    /** Their MiB, if the driver tells that of each. */
    Optional<Long> pooledVram() {
        return machine.vram()
                .filter(all -> !pooledCards().isEmpty())
                .map(all -> pooledCards().stream()
                        .mapToLong(card -> card.memoryMib().orElse(0L))
                        .sum());
    }

    /** Whether Slurm's GPUs and the pool's are different cards, as far as the counts tell. */
    boolean isSplit() {
        return !pooledCards().isEmpty() && count("gpu") + pooledCards().size() <= cards().size();
    }

    Optional<Node> definition() {
        return Optional.ofNullable(files.conf().nodes().get(seen.name()));
    }

    Observation observe(String summary, Fix fix) {
        return Observation.of(summary, fix).on(seen.name());
    }

    /** For a text of the checks, which has its remedy on a second line. */
    Observation observe(String problem) {
        String[] parts = problem.split("\n", 2);
        return observe(
                parts[0].replaceFirst("\\.$", ""),
                Fix.of(parts.length == 2 ? parts[1] : "Upgrade the driver when it suits you."));
    }

    Stream<Observation> when(boolean found, Supplier<Observation> observation) {
        return found ? Stream.of(observation.get()) : Stream.empty();
    }
}
