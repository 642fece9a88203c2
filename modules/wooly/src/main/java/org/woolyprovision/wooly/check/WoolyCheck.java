package org.woolyprovision.wooly.check;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.wooly.client.ClientSource;
import org.woolyprovision.wooly.client.Elf;
import org.woolyprovision.wooly.gpu.DriverRules;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.pool.ClassicGpus;
import org.woolyprovision.wooly.server.ContainerRuntime;
import org.woolyprovision.wooly.server.Docker;
import org.woolyprovision.wooly.server.Listener;
import org.woolyprovision.wooly.server.Port;
import org.woolyprovision.wooly.server.ServerImage;
import org.woolyprovision.wooly.server.WoolyPin;

@Named("wooly_check")
@Doc(
        "Checks that a node can serve Wooly, and fails with all its problems at once. Registers `gpus`, `uuids`, `pool_mib`, `runtime`, `docker`, `by_hand`, `docker_answers`, `pinned_image` and `problems`.")
public final class WoolyCheck implements TaskModule<WoolyCheck.Args> {
    private static final long MEBIBYTE = 1 << 20;

    public record Args(
            @Doc("The server's image.") ServerImage image,
            @Doc("Which driver each CUDA needs.") DriverRules drivers,

            @Doc("What runs the server's container.") @Default("auto")
            ContainerRuntime runtime,

            @Doc("The server container's name.") String container,

            @Doc("Whether one of that name that was started by hand may be taken over.") @Default("false")
            boolean adopt,

            @Doc("The server's port.") Port port,
            @Doc("Where the client libraries come from.") ClientSource client,
            @Doc("Where they go.") HostPath clientDir,
            @Doc("What the pool is to be.") PoolWishes pool,

            @Doc("MiB that the runtime must have free to take the image.")
            long imageSpaceMib,

            @Doc("What Slurm says of the node.") NodeInSlurm slurm,

            @Doc("Seconds that `nvidia-smi` may take.") @Default("30")
            int timeout) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Findings found = new Findings();
        String pinned = args.image().pinned();
        Fact<Docker> runtime = Docker.with(args.runtime(), args.container(), pinned);
        host.lookAhead(Lookahead.ofFacts(Machine.fact(), runtime, Listener.on(args.port())));
        Gpus gpus = host.read(Gpus.within(Duration.ofSeconds(args.timeout())));
        NodePool pool = NodePool.of(args.pool(), gpus, Machine.of(host), args.slurm(), found);
        if (!gpus.cards().isEmpty()) {
            args.drivers()
                    .problem(gpus.driver(), args.image().name())
                    .ifPresent(text -> found.problem("the NVIDIA driver", text));
            args.drivers().warning(gpus.driver(), args.image().name()).ifPresent(found.warnings::add);
        }

        Docker docker = host.read(runtime);
        if (docker.hasPinnedImage()) {
            host.lookAhead(Lookahead.ofFacts(WoolyPin.ids(docker.runtime().program(), pinned)));
        }
        docker.problem(pool.uuids()).ifPresent(text -> found.problem("Docker", text));
        found.from("Docker", () -> checkDocker(args, docker, host, found));
        found.from("the server's port", () -> checkPort(args.port(), docker, host, found));
        found.from("the client libraries", () -> checkClient(args, host, found));
        checkSlurm(args.slurm(), args.pool().classicGpus(), found);
        return found.outcome(
                Result.OK
                        // The server numbers its own from 0.
                        .with("gpus", LongStream.range(0, pool.gpus()).boxed().toList())
                        .with("uuids", pool.uuids())
                        .with("pool_mib", pool.mib())
                        .with("runtime", docker.runtime().program())
                        .with("docker", docker.path())
                        .with("by_hand", docker.hasForeignContainer())
                        .with("docker_answers", docker.root().isPresent())
                        .with("pinned_image", pinned),
                args.slurm().down());
    }

    private static void checkDocker(Args args, Docker docker, HostView host, Findings found) {
        if (docker.hasForeignContainer() && !args.adopt()) {
            found.problem(
                    "the server's container",
                    "a container named " + args.container()
                            + " was started by hand, and jobs may be using it.\nSet wooly_adopt to true, and it is replaced once they have ended.");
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
        host.readRecent(Listener.on(port))
                .filter(listener -> docker.serverNamespace().isEmpty()
                        || !listener.namespace().equals(docker.serverNamespace()))
                .filter(listener ->
                        !(docker.hasForeignContainer() && listener.process().startsWith("docker-proxy ")))
                .ifPresent(listener -> found.problem(
                        "the server's port",
                        "port " + port + " is taken by " + listener.process()
                                + ".\nStop that, or set wooly_port to a free port."));
    }

    private static void checkClient(Args args, HostView host, Findings found) {
        Map<String, Path> libraries = args.client().libraries();
        String machine = Machine.of(host).processor();
        libraries.values().stream()
                .flatMap(file -> Elf.machineOf(file).stream())
                .filter(builtFor -> !builtFor.equals(machine))
                .findFirst()
                .ifPresent(builtFor -> found.problem(
                        "the client libraries",
                        "the client libraries are built for " + builtFor + ", and the node is " + machine
                                + ".\nName the release or folder for " + machine + "."));

        // One new library makes a whole new set.
        if (libraries.entrySet().stream()
                .anyMatch(library -> !host.checksum(args.clientDir().resolve(library.getKey()))
                        .equals(Optional.of(Content.of(library.getValue()).sha256())))) {
            long bytes = libraries.values().stream()
                    .mapToLong(file -> Content.of(file).size())
                    .sum();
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
                            + "Set wooly_classic_gpus to replace (take \"gpu\" away once no job holds it), split (divide them by wooly_gpus) or overlap (offer both).");
        }
    }
}
