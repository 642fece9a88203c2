package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.inventory.Limit;
import org.woolyprovision.cli.settings.Settings;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.run.RunOptions;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.why.NodeLoad;
import org.woolyprovision.slurm.why.Snapshot;
import org.woolyprovision.wooly.survey.Tour;

/**
 * The way to a cluster for which there is no inventory: to its controller, and on to the nodes that it names.
 *
 * @param controller as it was given, without a user; it may end in a port
 */
record ControllerRoute(String controller, Map<String, String> variables, RunOptions options, Path folder) {
    private static final Pattern HOST = Pattern.compile("(?:(\\w[\\w.@-]*)@)?(\\w[\\w.-]*(?::\\d{1,5})?)");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\..*|::1");
    private static final int NODES_TRIED = 3;

    /**
     * @param hosts each node's name in the inventory, which is the controller's where that is a node too
     * @param inventory the variables of each host
     * @param jump whether the nodes are reached through the controller
     */
    record Route(
            Tour tour,
            Snapshot live,
            Map<String, String> hosts,
            Map<String, Map<String, String>> inventory,
            boolean jump) {}

    static ControllerRoute of(String given, HostFlags flags, Invocation invocation) {
        Matcher host = HOST.matcher(given.strip());
        if (!host.matches()) {
            throw new InputException(
                    "\"" + given + "\" cannot be the controller", "give one host, as in head, admin@head or head:2222");
        }
        Path folder = invocation.folder();
        Settings settings = invocation.settings(folder, Optional.empty());
        flags.unlock(settings, folder, invocation);
        RunOptions options = flags.options(true, Set.of(), Set.of(), settings, folder);
        Map<String, @Nullable Object> login = new LinkedHashMap<>(options.flagVariables());
        Optional.ofNullable(host.group(1)).ifPresent(user -> login.put("ansible_user", user));
        login.putAll(flags.login().passwords(invocation.console(), folder));
        return new ControllerRoute(
                host.group(2),
                host.group(2).equals("localhost") ? Map.of("ansible_connection", "local") : Map.of(),
                new RunOptions(
                        true,
                        options.limit(),
                        Set.of(),
                        Set.of(),
                        options.extraVariables(),
                        login,
                        options.forks(),
                        invocation.prompts()),
                folder);
    }

    String name() {
        return controller.replaceFirst(":.*", "");
    }

    Tour toController() {
        return tour(Map.of(controller, variables), Optional.empty());
    }

    /** Nodes that do not answer this machine may answer the controller, which then serves as the jump host. */
    Route toNodes() {
        Map.Entry<Snapshot, Optional<String>> asked;
        try (Tour first = toController()) {
            asked = first.askController((host, slurm) -> Map.entry(host.read(Snapshot.of(slurm)), slurm.nodeName()));
        }
        Snapshot live = asked.getKey();
        Map<String, String> hosts = new LinkedHashMap<>();
        List<NodeLoad> others = new ArrayList<>();
        for (NodeLoad node : Hostlist.sorted(live.nodes().values(), NodeLoad::name)) {
            if (asked.getValue().equals(Optional.of(node.name())) || node.name().equals(name())) {
                hosts.put(node.name(), name());
            } else if (node.name().matches("\\w[\\w.-]*")
                    && node.address().matches("\\w[\\w.:-]*")
                    && !LOOPBACK.matcher(node.address()).matches()
                    && !node.isOff()) {
                // Such an address would lead to this machine, and an idle cloud node's to anyone's.
                hosts.put(node.name(), node.name());
                others.add(node);
            }
        }
        List<NodeLoad> sample = others.stream()
                .sorted(Comparator.comparing(node -> !node.takesJobs()))
                .limit(NODES_TRIED)
                .toList();
        boolean jump = !sample.isEmpty()
                && !variables.containsKey("ansible_connection")
                && !answers(sample, false)
                && answers(sample, true);
        Map<String, Map<String, String>> inventory = inventory(others, jump);
        return new Route(tour(inventory, options.limit()), live, hosts, inventory, jump);
    }

    private boolean answers(List<NodeLoad> nodes, boolean jump) {
        try (Tour trial = tour(inventory(nodes, jump), Optional.empty())) {
            return trial
                            .visit()
                            .ask(nodes.stream().map(NodeLoad::name).toList(), host -> host.stat(new HostPath("/")))
                            .missed()
                            .values()
                            .stream()
                            .filter(Visit.Miss::unreachable)
                            .count()
                    < nodes.size();
        }
    }

    private Map<String, Map<String, String>> inventory(List<NodeLoad> nodes, boolean jump) {
        Map<String, Map<String, String>> hosts = new LinkedHashMap<>(Map.of(controller, variables));
        for (NodeLoad node : nodes) {
            Map<String, String> own = new TreeMap<>();
            if (!node.address().equals(node.name())) {
                own.put("ansible_host", node.address());
            }
            if (jump) {
                own.put(
                        "ansible_ssh_extra_args",
                        (flag("ansible_ssh_extra_args").orElse("") + " -J "
                                        + flag("ansible_user")
                                                .map(user -> user + "@")
                                                .orElse("") + controller)
                                .strip());
            }
            hosts.put(node.name(), own);
        }
        return hosts;
    }

    Optional<String> flag(String variable) {
        return Optional.ofNullable(options.flagVariables().get(variable)).map(Values::text);
    }

    private Tour tour(Map<String, Map<String, String>> hosts, Optional<String> limit) {
        Inventory inventory = Inventory.of(hosts);
        Visit visit = new Visit(
                new Playbook(folder.resolve("site.yml"), List.of(), ModuleRegistry.of()),
                inventory,
                options.withLimit(limit.map(text -> Limit.asPattern(text, inventory, folder))));
        return new Tour(visit, name(), visit.hosts(), Bundled.defaults());
    }
}
