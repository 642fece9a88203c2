package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.inventory.InventoryText;
import org.woolyprovision.cli.inventory.InventoryView;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.yaml.ExtraVariables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "inventory",
        description = "Show the hosts, groups and variables, and where each value is set.",
        sortOptions = false,
        customSynopsis = {"wooly-provision inventory --list|--graph [GROUP]|--host HOST [OPTIONS]"})
final class InventoryCommand implements Subcommand {

    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Where --graph starts; by default at all.")
    private @Nullable String group;

    @Option(names = "--list", order = 1, description = "Show all of it, as an inventory script would.")
    private boolean list;

    @Option(names = "--graph", order = 2, description = "Draw the groups and their hosts.")
    private boolean graph;

    @Option(names = "--host", paramLabel = "HOST", order = 3, description = "Show one host's variables.")
    private @Nullable String host;

    @Option(names = "--vars", order = 4, description = "Add the variables to --graph.")
    private boolean variables;

    @Option(
            names = {"-y", "--yaml"},
            order = 5,
            description = "Write YAML in place of JSON.")
    private boolean yaml;

    @Option(names = "--export", order = 6, description = "Keep each group's variables with the group.")
    private boolean export;

    @Option(names = "--explain", order = 7, description = "Say where each value is set, and what it overrides.")
    private boolean explain;

    @Option(
            names = "--playbook-dir",
            paramLabel = "DIR",
            order = 8,
            description = "Also read group_vars and host_vars here; by default beside the settings' playbook, or here.")
    private @Nullable String playbookFolder;

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "VARIABLES",
            order = 12,
            description = "key=value pairs, JSON or YAML, or @FILE. May be repeated.")
    private List<String> extra = new ArrayList<>();

    @Mixin
    private InventoryFlags flags = new InventoryFlags();

    @Override
    public int perform(Invocation invocation) {
        checkUsage();
        Path current = invocation.folder();
        Inventory inventory = flags.load(FlagValues.given("--playbook-dir", playbookFolder), invocation);
        List<String> hosts = hosts(inventory, invocation);
        InventoryView view = new InventoryView(
                inventory, hosts, ExtraVariables.parse(FlagValues.withAbsoluteFiles(extra, current)), export);
        Object data = host != null ? view.ofHost(hosts.get(0)) : yaml ? view.tree() : view.list();
        Fields fields = new Fields().with("inventory", data);
        List<String> lines = new ArrayList<>();
        if (explain) {
            Map<String, Object> origins = new LinkedHashMap<>();
            for (String name : hosts) {
                lines.addAll(InventoryText.origins(name, view.origins(name)));
                origins.put(name, InventoryText.fields(view.origins(name)));
            }
            fields.with("origins", origins);
        } else if (graph) {
            lines.addAll(view.graph(top(inventory), variables));
        } else {
            lines.addAll(yaml ? InventoryText.yaml(data) : InventoryText.json(data));
        }
        invocation.show(lines.stream().map(Line::of).toList());
        return invocation.end(Ending.OK, fields.toMap());
    }

    private void checkUsage() {
        if (Stream.of(list, graph, host != null).filter(given -> given).count() != 1) {
            throw new InputException(
                    "inventory needs one of --list, --graph and --host", "for example: inventory --graph");
        }
        if (group != null && !graph) {
            throw new InputException("only --graph takes a group", "choose hosts with --limit " + group);
        }
        if (explain && (graph || yaml)) {
            throw new InputException(
                    "--explain has a form of its own", "use it with --host or --list, and without --yaml");
        }
    }

    private List<String> hosts(Inventory inventory, Invocation invocation) {
        if (host != null) {
            List<String> matched = inventory.match(host);
            if (matched.size() != 1) {
                throw new InputException(Diagnostic.of("--host " + host + " picks " + matched.size() + " hosts")
                        .suggesting(host, inventory.hosts(), "name one host; --list --limit shows several"));
            }
            return matched;
        }
        return flags.hosts(inventory, invocation);
    }

    private String top(Inventory inventory) {
        String name = Objects.requireNonNullElse(group, "all");
        if (!inventory.groups().containsKey(name)) {
            throw new InputException(Diagnostic.of("there is no group \"" + name + "\"")
                    .suggesting(name, inventory.groups().keySet(), "--graph without a group shows them all"));
        }
        return name;
    }
}
