package org.woolyprovision.wooly.doctor;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Place;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.wooly.survey.GpuMachine;

/** The server and the client on a node that has a pool. */
final class ServerRules {
    private static final String FAIL = "Every Wooly job on the node fails.";
    private static final String APPLY = " Apply does this.";

    static final Rule<GpuNode> NO_CONTAINERS = Rule.error(
            "containers-lack-gpus",
            "No Docker, no NVIDIA Container Toolkit, or under Podman no CDI device.",
            FAIL,
            node -> node.machine().get("cdi").equals("empty")
                    ? Stream.of(node.observe(
                            "nvidia-ctk lists no CDI device for Podman",
                            Fix.of("Run \"nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml\" on the node.")))
                    : node.containers().stream().map(node::observe));

    static final Rule<GpuNode> DOWN = Rule.error(
            "server-down",
            "A node with a pool whose server is missing, stopped, crashing or not listening.",
            FAIL,
            node -> Stream.of(node.machine().server())
                    .filter(server -> server != GpuMachine.Server.UP && server != GpuMachine.Server.UNKNOWN)
                    .map(server -> node.observe(
                                    "the server " + node.setup().text("wooly_server_name") + " is "
                                            + server.name()
                                                    .toLowerCase(Locale.ROOT)
                                                    .replace('_', ' '),
                                    Fix.of("Apply. \"journalctl -u "
                                            + node.setup().text("wooly_server_name") + "\" on the node has its log."))
                            .unless(
                                    server == GpuMachine.Server.ABSENT
                                                    && node.machine().has("client")
                                            ? "it has another name than wooly_server_name"
                                            : "")));

    static final Rule<GpuNode> NO_CLIENT = Rule.error(
            "client-missing",
            "A node with a pool that lacks the client's config or preload library.",
            FAIL,
            node -> node.when(
                    !node.machine().has("client") || !node.hasPreload(),
                    () -> node.observe(
                                    (node.hasPreload()
                                                    ? node.setup().text("wooly_client_config")
                                                    : node.setup().text("wooly_client_dir") + "/"
                                                            + node.setup().text("wooly_client_preload"))
                                            + " is missing",
                                    Fix.of("Apply."))
                            .unless(
                                    PrologRules.isForeign(node) || node.prolog().isEmpty()
                                            ? "jobs are given another path"
                                            : "")));

    static final Rule<GpuNode> PORTS = Rule.error(
            "ports-differ",
            "A client that dials another port than the server listens on, as the vendor's samples do.",
            FAIL,
            node -> node.when(
                    node.machine().has("port")
                            && node.machine().has("client_PORT")
                            && !node.machine().has("client_routed")
                            && !node.machine().get("port").equals(node.machine().get("client_PORT")),
                    () -> node.observe(
                                    "the client dials port " + node.machine().get("client_PORT")
                                            + ", and the server listens on "
                                            + node.machine().get("port"),
                                    Fix.of("Write PORT = " + node.machine().get("port")
                                            + " in the client's config. Apply sets both from wooly_port."))
                            .at(clientConfig(node))
                            .unless(
                                    node.machine().get("network").matches("host|")
                                            ? ""
                                            : "Docker maps the one to the other")));

    static final Rule<GpuNode> FIRST_GPU = Rule.error(
            "client-uses-one-gpu",
            "Several cards in the pool, and no GPUS in the client's config.",
            "Every job lands on GPU 0, and runs out of memory while the others are idle.",
            node -> node.when(
                    node.machine().has("client")
                            && !node.machine().has("client_GPUS")
                            && !node.machine().has("client_routed")
                            && node.cards().size() > 1
                            && node.pool() > node.cards().get(0).memoryMib().orElse(0L),
                    () -> node.observe(
                                    "GPUS is not set, which means GPU 0 alone",
                                    Fix.of("Write GPUS = "
                                            + node.cards().stream()
                                                    .map(card -> String.valueOf(card.index()))
                                                    .collect(Collectors.joining(","))
                                            + " in the client's config." + APPLY))
                            .at(clientConfig(node))));

    static final Rule<GpuNode> PULLS = Rule.warning(
            "server-pulls-always",
            "--pull always in the server's unit.",
            "Any restart may upgrade the server, past the client libraries or the driver.",
            node -> node.when(
                    node.machine().has("pulls"),
                    () -> node.observe(
                                    "the server's unit has --pull always",
                                    Fix.of("Take it out, and run a pinned image." + APPLY))
                            .at(new Place(node.machine().get("unit_file"), 0))));

    static final Rule<GpuNode> OPEN = Rule.warning(
            "server-port-open",
            "A server that listens on the network, with no firewall rule on the node that names its port.",
            "Whoever can reach the port can use the GPUs, past Slurm. The vendor documents no authentication.",
            node -> node.when(
                    node.machine().has("open")
                            && !node.machine().has("filtered")
                            && !node.machine().has("client_routed"),
                    () -> node.observe(
                            "port " + node.machine().get("port") + " is open to the network",
                            Fix.of(
                                    "Have the node's firewall drop it, except from the node itself: with nftables, the input rule \"iif != lo tcp dport "
                                            + node.machine().get("port")
                                            + " drop\". Apply does this with wooly_firewall: true."))));

    static final Rule<GpuNode> STRIPPABLE = Rule.warning(
            "server-can-lose-gpus",
            "A server that has its GPUs by --gpus alone, under Docker's systemd cgroup driver.",
            "After anyone's \"systemctl daemon-reload\", Wooly jobs can fail until the server is restarted.",
            node -> node.when(
                    node.machine().has("strippable"),
                    () -> node.observe(
                            "systemd does not know of the server's GPUs",
                            Fix.of(
                                    "Give Docker the cgroupfs driver, or the container its /dev/nvidia* files by --device as well."
                                            + APPLY))));

    static final Rule<GpuNode> UNPROVEN = Rule.warning(
            "wooly-unproven",
            "A pool that this program has not set up, or whose sanity job is still owed.",
            "Jobs may run on the bare GPU unnoticed: the vendor's own sanity job passes without Wooly.",
            node -> node.when(
                    node.machine().has("root")
                            && (!node.applied() || node.owed().contains("Run the sanity job")),
                    () -> node.observe(
                            node.applied()
                                    ? "the sanity job has not passed since the last change"
                                    : "the pool was set up in another way, and has not been proven by this program",
                            Fix.of("Run \"wooly-provision verify\", which requires a device of Wooly's."))));

    static final List<Rule<GpuNode>> ALL =
            List.of(NO_CONTAINERS, DOWN, NO_CLIENT, PORTS, FIRST_GPU, PULLS, OPEN, STRIPPABLE, UNPROVEN);

    private ServerRules() {}

    private static Place clientConfig(GpuNode node) {
        return new Place(node.setup().text("wooly_client_config"), 0);
    }
}
