package org.woolyprovision.cli.init;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.files.OwnTemplates;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.check.NodePool;
import org.woolyprovision.wooly.pool.ClassicGpus;
import org.woolyprovision.wooly.survey.Census;

/**
 * The files of a new site folder.
 *
 * @param hosts the inventory's variables of each host, the controller first; a name may end in a port
 * @param login the variables that say how to log in to all of them
 */
public record SiteFiles(
        Census census,
        String pool,
        int unifiedPercent,
        Map<String, Map<String, String>> hosts,
        Map<String, String> login) {

    /** The text of each, by its path in the folder. */
    public Map<String, String> texts() {
        Map<String, Object> values = new HashMap<>(variables());
        values.putAll(inventory());
        values.put("cluster", comment(census.cluster()));
        values.put("version", census.version());
        values.put("layout", census.layout());
        Map<String, String> texts = new LinkedHashMap<>();
        for (String path : paths()) {
            texts.put(path, OwnTemplates.render(SiteFiles.class, path.replaceFirst(".*/", "") + ".ftl", values));
        }
        return texts;
    }

    public static List<String> paths() {
        return List.of("site.yml", "wooly-provision.toml", "inventory/hosts.yml", "inventory/group_vars/all.yml");
    }

    /** What must be decided or mended before {@code plan} passes, besides the licence and the libraries. */
    public List<String> advice() {
        List<String> advice = new ArrayList<>();
        List<String> absent =
                names(census.nodes().stream().filter(node -> node.host().isEmpty()));
        if (pooled().isEmpty()) {
            advice.add("No NVIDIA GPU was found. Move the GPU nodes to wooly_nodes in inventory/hosts.yml.");
        }
        if (!classic().isEmpty()) {
            advice.add("Slurm hands out the GPUs of " + Hostlist.compress(classic())
                    + " as \"gpu\". The site is set to replace that with the pool, after which --gres=gpu no longer works there;"
                    + " see wooly_classic_gpus.");
        }
        if (census.nodes().stream().anyMatch(Census.Member::missed)) {
            advice.add(
                    "The nodes that did not answer are listed by what Slurm says of them. Move any that has GPUs to wooly_nodes.");
        }
        if (!absent.isEmpty()) {
            advice.add(Hostlist.compress(absent)
                    + " could not be listed, and need the task prolog too; docs/prolog.md has the ways.");
        }
        if (!census.generatedBy().isEmpty()) {
            advice.add(
                    "Another tool writes slurm.conf, so plan will print the lines to add to its template; see wooly_manage_slurm.");
        }
        if (census.layout().equals("copied")) {
            advice.add(
                    "Slurm does not know its login nodes. List them in slurm_login, so that their slurm.conf is edited too.");
        }
        return advice;
    }

    private Map<String, Object> inventory() {
        String controller = hosts.keySet().iterator().next();
        Map<String, String> jump = hosts.values().stream()
                .skip(1)
                .limit(1)
                .flatMap(own -> own.entrySet().stream())
                .filter(variable -> variable.getKey().equals("ansible_ssh_extra_args"))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        List<Map<String, Object>> controllers =
                new ArrayList<>(List.of(entry(controller, hosts.getOrDefault(controller, Map.of()), "")));
        census.backups().stream()
                .filter(name -> name.matches("\\w[\\w.-]*"))
                .forEach(name -> controllers.add(entry(name, jump, "a backup controller")));
        return Map.of(
                "controllers",
                controllers,
                "pooled",
                entries(pooled().stream()),
                "others",
                entries(census.nodes().stream().filter(node -> node.host().isPresent() && !node.hasGpus(pool))));
    }

    /** Neighbours that are alike share a range. */
    private List<Map<String, Object>> entries(Stream<Census.Member> nodes) {
        Map<List<?>, List<Census.Member>> alike = new LinkedHashMap<>();
        nodes.forEach(
                node -> alike.computeIfAbsent(List.of(variablesOf(node), describe(node)), key -> new ArrayList<>())
                        .add(node));
        List<Map<String, Object>> entries = new ArrayList<>();
        alike.values()
                .forEach(same -> ranges(same.stream()
                                .flatMap(node -> node.host().stream())
                                .toList())
                        .forEach(range -> entries.add(entry(range, variablesOf(same.get(0)), describe(same.get(0))))));
        return entries;
    }

    private Map<String, String> variablesOf(Census.Member node) {
        Map<String, String> variables =
                new TreeMap<>(hosts.getOrDefault(node.host().orElse(""), Map.of()));
        if (node.gpus()
                .filter(gpus ->
                        gpus.cards().stream().anyMatch(card -> card.memoryMib().isEmpty()))
                .isPresent()) {
            variables.put("wooly_pool_mib", Long.toString(NodePool.ofUnifiedMemory(node.ramMib(), unifiedPercent)));
        }
        return variables;
    }

    private static String describe(Census.Member node) {
        return node.missed()
                ? "did not answer"
                : node.gpus()
                        .filter(gpus -> !gpus.cards().isEmpty())
                        .map(gpus -> gpus.describe() + ", driver " + gpus.driver()
                                + (gpus.cards().get(0).memoryMib().isEmpty() ? "; the pool is a share of the RAM" : ""))
                        .orElse(node.problem().lines().findFirst().orElse(""));
    }

    private Map<String, Object> variables() {
        List<Census.Section> shared = census.partitions().stream()
                .filter(partition -> !Collections.disjoint(partition.nodes(), names(pooled().stream())))
                .toList();
        Set<String> sized =
                shared.stream().flatMap(partition -> partition.nodes().stream()).collect(Collectors.toSet());
        return Map.of(
                "overlaps",
                pooled().stream().anyMatch(node -> ClassicGpus.anyIn(node.gres()))
                        && classic().isEmpty(),
                "login",
                quoted(login),
                "classic",
                Hostlist.compress(classic()),
                "generated",
                comment(census.generatedBy()),
                "unsized",
                partitions(shared.stream().filter(partition -> !partition.hasDefaultMemory())),
                "exclusive",
                partitions(shared.stream().filter(Census.Section::isExclusive)),
                "share",
                census.nodes().stream()
                        .filter(node -> sized.contains(node.name()))
                        .mapToLong(node -> Math.max(1, node.memory() / Math.max(1, node.cpus())))
                        .min()
                        .orElse(1));
    }

    private List<Census.Member> pooled() {
        return census.nodes().stream()
                .filter(node -> node.host().isPresent() && node.hasGpus(pool))
                .toList();
    }

    private List<String> classic() {
        return names(pooled().stream()
                .filter(node -> ClassicGpus.anyIn(node.gres()) && !node.gres().containsKey(pool)));
    }

    /** Slurm's {@code gpu[01-04,07]} as Ansible's {@code gpu[01:04]} and {@code gpu07}. */
    private static List<String> ranges(List<String> names) {
        return CommaList.split(Hostlist.compress(names)).stream()
                .flatMap(item -> {
                    String[] parts = item.split("[\\[\\]]", -1);
                    return parts.length == 1
                            ? Stream.of(item)
                            : Stream.of(parts[1].split(","))
                                    .flatMap(range ->
                                            range.matches("0\\d+-\\d+") && range.indexOf('-') * 2 + 1 != range.length()
                                                    ? Hostlist.expand(parts[0] + "[" + range + "]" + parts[2]).stream()
                                                    : Stream.of(parts[0]
                                                            + (range.contains("-")
                                                                    ? "[" + range.replace('-', ':') + "]"
                                                                    : range)
                                                            + parts[2]));
                })
                .toList();
    }

    private static Map<String, Object> entry(String name, Map<String, String> variables, String comment) {
        return Map.of(
                "name",
                name.matches("(?!(yes|no|on|off|true|false|null)$)[a-z][\\w.-]*(\\[\\d+:\\d+])?")
                        ? name
                        : Json.write(name),
                "variables",
                quoted(variables),
                "comment",
                comment(comment));
    }

    /** As YAML reads it back, and never as a template. */
    private static Map<String, String> quoted(Map<String, String> variables) {
        Map<String, String> quoted = new TreeMap<>();
        variables.forEach((name, value) -> quoted.put(
                name,
                value.matches("[1-9]\\d{0,9}") ? value : (value.contains("{") ? "!unsafe " : "") + Json.write(value)));
        return quoted;
    }

    private static String comment(String text) {
        return text.replaceAll("[^ -~]", "?");
    }

    private static String partitions(Stream<Census.Section> partitions) {
        return comment(partitions.map(Census.Section::name).collect(Collectors.joining(", ")));
    }

    private static List<String> names(Stream<Census.Member> nodes) {
        return nodes.map(Census.Member::name).toList();
    }
}
