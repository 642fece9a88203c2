package org.woolyprovision.core.system;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;

/** The facts that {@code setup} reports, under their names in {@code ansible_facts}. */
record SystemFacts() implements Fact<Map<String, Object>> {
    private static final List<String> TEXTS = List.of(
            "system",
            "kernel",
            "machine",
            "nodename",
            "fqdn",
            "service_mgr",
            "pkg_mgr",
            "user_id",
            "user_dir",
            "user_shell",
            "distribution_version",
            "distribution_release");
    private static final List<String> NUMBERS = List.of(
            "memtotal_mb",
            "memfree_mb",
            "swaptotal_mb",
            "swapfree_mb",
            "processor_vcpus",
            "processor_nproc",
            "processor_count",
            "processor_cores",
            "processor_threads_per_core",
            "user_uid",
            "user_gid");
    private static final List<String> DERIVED = List.of(
            "architecture", "hostname", "domain", "distribution", "distribution_major_version", "os_family", "env");
    static final Set<String> NAMES =
            Stream.of(TEXTS, NUMBERS, DERIVED).flatMap(List::stream).collect(Collectors.toUnmodifiableSet());

    /** By the {@code ID} of os-release, where Ansible's name is not just that with a capital. */
    private static final Map<String, String> DISTRIBUTIONS = Map.of(
            "rhel",
            "RedHat",
            "centos",
            "CentOS",
            "almalinux",
            "AlmaLinux",
            "amzn",
            "Amazon",
            "ol",
            "OracleLinux",
            "sles",
            "SLES",
            "opensuse-leap",
            "openSUSE Leap",
            "arch",
            "Archlinux",
            "linuxmint",
            "Linux Mint");

    private static final Map<String, String> FAMILIES = Map.of(
            "debian",
            "Debian",
            "ubuntu",
            "Debian",
            "rhel",
            "RedHat",
            "fedora",
            "RedHat",
            "suse",
            "Suse",
            "sles",
            "Suse",
            "arch",
            "Archlinux");

    @Override
    public Command command() {
        return Command.script(SystemFacts.class, "system-facts.sh");
    }

    /** Free memory and the environment differ from one connection to the next. */
    @Override
    public boolean live() {
        return true;
    }

    @Override
    public Map<String, Object> parse(CommandResult result) {
        if (!result.succeeded()) {
            throw new TaskFailure("cannot gather facts: " + result.explanation());
        }
        String[] parts = result.stdout().split("\0", 2);
        Map<String, String> said = pairs(parts[0], "\n");
        Map<String, Object> facts = new TreeMap<>();
        TEXTS.forEach(name -> facts.put(name, said.getOrDefault(name, "")));
        NUMBERS.stream()
                .filter(name -> said.getOrDefault(name, "").matches("\\d{1,18}"))
                .forEach(name -> facts.put(name, Long.parseLong(said.getOrDefault(name, ""))));
        facts.put("architecture", said.getOrDefault("machine", "").replaceFirst("^i[3-6]86$", "i386"));
        facts.put("hostname", said.getOrDefault("nodename", "").replaceFirst("\\..*", ""));
        facts.put("domain", said.getOrDefault("fqdn", "").replaceFirst("[^.]*\\.?", ""));
        facts.put(
                "distribution_major_version",
                said.getOrDefault("distribution_version", "").replaceFirst("\\..*", ""));
        String id = said.getOrDefault("id", "linux");
        String distribution =
                DISTRIBUTIONS.getOrDefault(id, id.substring(0, 1).toUpperCase(Locale.ROOT) + id.substring(1));
        facts.put("distribution", distribution);
        facts.put(
                "os_family",
                Arrays.stream((id + " " + said.getOrDefault("id_like", "")).split(" "))
                        .flatMap(like -> Stream.ofNullable(FAMILIES.get(like)))
                        .findFirst()
                        .orElse(distribution));
        facts.put("env", pairs(parts.length > 1 ? parts[1] : "", "\0"));
        return Collections.unmodifiableMap(facts);
    }

    private static Map<String, String> pairs(String text, String separator) {
        Map<String, String> pairs = new TreeMap<>();
        Arrays.stream(text.split(separator))
                .map(entry -> entry.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> pairs.put(pair[0], pair[1]));
        return Collections.unmodifiableMap(pairs);
    }
}
