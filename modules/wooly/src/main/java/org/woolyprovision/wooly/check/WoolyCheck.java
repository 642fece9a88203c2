package org.woolyprovision.wooly.check;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.wooly.client.ClientSource;
import org.woolyprovision.wooly.client.Elf;
import org.woolyprovision.wooly.gpu.DriverRules;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.pool.ClassicGpus;
import org.woolyprovision.wooly.server.Docker;
import org.woolyprovision.wooly.server.Listener;
import org.woolyprovision.wooly.server.Port;
import org.woolyprovision.wooly.server.ServerImage;

@Named("wooly_check")
@Doc(
        "Checks that a node can serve Wooly, and fails with all its problems at once. Registers `gpus`, `pool_mib`, `docker`, `docker_answers`, `pinned_image` and `problems`.")
public final class WoolyCheck implements TaskModule<WoolyCheck.Args> {
    private static final long MEBIBYTE = 1 << 20;

    public record Args(
            @Doc("The server's image.") ServerImage image,
            @Doc("Which driver each CUDA needs.") DriverRules drivers,
            @Doc("The server container's name.") String container,
            @Doc("The server's port.") Port port,
            @Doc("Where the client libraries come from.") ClientSource client,
            @Doc("Where they go.") HostPath clientDir,

            @Doc("MiB of the node's VRAM that the server keeps for itself.")
            long reserveMib,

            @Doc("The pool in MiB, in place of the computed one.")
            Optional<Long> poolMib,

            @Doc("How many GPUs the node must have, in place of the number that Slurm has for it.")
            Optional<Integer> gpuCount,

            @Doc("MiB that Docker must have free to take the image.")
            long imageSpaceMib,

            @Doc("What Slurm says of the node.") NodeInSlurm slurm,

            @Doc("What to do if Slurm also hands out the GPUs.")
            ClassicGpus classicGpus,

            @Doc("Seconds that `nvidia-smi` may take.") @Default("30")
            int timeout) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Findings found = new Findings();
        Gpus gpus = host.read(Gpus.within(Duration.ofSeconds(args.timeout())));
        int expected = args.gpuCount().orElse(args.slurm().gpuCount());
        found.ofGpus(gpus, expected);
        long pool = gpus.cards().isEmpty() ? 0 : checkCards(args, gpus.cards(), found);
        boolean lostSome = gpus.cards().size() < expected;
        // What a sick node should have, so that drift can still check the files that name its GPUs.
        List<Long> indices = lostSome
                ? LongStream.range(0, expected).boxed().toList()
                : gpus.cards().stream().map(card -> (long) card.index()).toList();
        String pinned = args.image().pinned();
        Docker docker = host.read(Docker.with(args.container(), pinned));
        found.from("Docker", () -> checkDocker(args, docker, host, found));
        found.from("the server's port", () -> checkPort(args.port(), docker, host, found));
        found.from("the client libraries", () -> checkClient(args, host, found));
        checkSlurm(args.slurm(), args.classicGpus(), found);

        return found.outcome(
                Result.OK
                        .with("gpus", indices)
                        .with("pool_mib", pool)
                        .with("docker", docker.path())
                        .with("docker_answers", docker.root().isPresent())
                        .with("pinned_image", pinned),
                args.slurm().down());
    }

    /** Returns the pool. */
    private static long checkCards(Args args, List<Gpu> cards, Findings found) {
        String driver = cards.get(0).driver();
        args.drivers().problem(driver, args.image().name()).ifPresent(text -> found.problem("the NVIDIA driver", text));
        args.drivers().warning(driver, args.image().name()).ifPresent(found.warnings::add);
        if (cards.stream().anyMatch(Gpu::migEnabled)) {
            found.problem(
                    "MIG",
                    "MIG is on for a GPU, so its memory cannot join the pool.\nTurn MIG off, or take the host out of wooly_nodes.");
        }
        boolean measured = cards.stream().allMatch(card -> card.memoryMib().isPresent());
        long usable =
                cards.stream().mapToLong(card -> card.memoryMib().orElse(0L)).sum() - args.reserveMib();
        long pool = args.poolMib().orElse(usable);
        if (!measured && args.poolMib().isEmpty()) {
            found.problem(
                    "the pool's size",
                    "nvidia-smi does not tell the memory of the " + cards.get(0).name()
                            + ", as with GPUs that use the system's RAM.\nSet wooly_pool_mib for this host; a GB10 with 124610 MiB can give 120000.");
        } else if (pool <= 0) {
            found.problem(
                    "the pool's size",
                    "the pool comes to " + pool + " MiB.\nLower wooly_reserve_mib, or set wooly_pool_mib above 0.");
        } else if (measured && pool > usable) {
            found.warnings.add("wooly_pool_mib is " + pool + ", and the GPUs have " + usable
                    + " MiB beside the server's reserve. Slurm will start more than fits.");
        }
        return pool;
    }

    private static void checkDocker(Args args, Docker docker, HostView host, Findings found) {
        docker.problem().ifPresent(text -> found.problem("Docker", text));
        if (docker.hasForeignContainer()) {
            found.problem(
                    "the server's container",
                    "a container named " + args.container()
                            + " was started by hand, and jobs may be using it.\nRemove it with \"docker rm -f "
                            + args.container() + "\" once they have ended.");
        }
        if (!docker.hasPinnedImage()) {
            docker.root()
                    .ifPresent(root -> checkSpace(
                            root,
                            args.imageSpaceMib(),
                            "the server's image",
                            ", or lower wooly_server_space_mib",
                            host,
                            found));
        }
    }

    private static void checkPort(Port port, Docker docker, HostView host, Findings found) {
        host.read(Listener.on(port))
                .filter(listener -> docker.serverNamespace().isEmpty()
                        || !listener.namespace().equals(docker.serverNamespace()))
                .ifPresent(listener -> found.problem(
                        "the server's port",
                        "port " + port + " is taken by " + listener.process()
                                + ".\nStop that, or set wooly_port to a free port."));
    }

    private static void checkClient(Args args, HostView host, Findings found) {
        Map<String, Path> libraries = args.client().libraries();
        String machine = host.read(new Machine());
        libraries.values().stream()
                .flatMap(file -> Elf.machineOf(file).stream())
                .filter(builtFor -> !builtFor.equals(machine))
                .findFirst()
                .ifPresent(builtFor -> found.problem(
                        "the client libraries",
                        "the client libraries are built for " + builtFor + ", and the node is " + machine
                                + ".\nName the release or folder for " + machine + "."));
        long bytes = 0;
        for (Map.Entry<String, Path> library : libraries.entrySet()) {
            Content content = Content.of(library.getValue());
            if (!host.checksum(args.clientDir().resolve(library.getKey())).equals(Optional.of(content.sha256()))) {
                bytes += content.size();
            }
        }
        if (bytes > 0) {
            checkSpace(args.clientDir(), bytes / MEBIBYTE + 1, "the client libraries", "", host, found);
        }
    }

    private static void checkSpace(
            HostPath path, long neededMib, String what, String otherWay, HostView host, Findings found) {
        long free = host.read(new FreeSpace(path));
        if (free < neededMib) {
            found.problem(
                    "space for " + what,
                    path + " has " + free + " MiB free, and " + neededMib + " are needed for " + what
                            + ".\nFree some space" + otherWay + ".");
        }
    }

    private static void checkSlurm(NodeInSlurm slurm, ClassicGpus classicGpus, Findings found) {
        slurm.fault().or(slurm::invalidity).ifPresent(text -> found.problem(Findings.SLURM, text));
        if (classicGpus == ClassicGpus.STOP && ClassicGpus.anyIn(slurm.gres())) {
            found.problem(
                    "GPUs that Slurm hands out",
                    "Slurm already hands out this node's GPUs as \"gpu\", and with the pool beside that one GPU could be booked twice.\n"
                            + "Set wooly_classic_gpus to replace (take \"gpu\" away once no job holds it) or to overlap (offer both).");
        }
    }
}
