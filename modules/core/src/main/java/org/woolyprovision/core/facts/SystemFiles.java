package org.woolyprovision.core.facts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Facts that each restate one small file of the host. */
final class SystemFiles {
    private static final Pattern KERNEL_WORD = Pattern.compile("(?:[^\\s\"]|\"[^\"]*\")+");

    private SystemFiles() {}

    static Map<String, Object> apparmor(Answers answers) {
        return Map.of(
                "apparmor", Map.of("status", answers.has("/sys/kernel/security/apparmor") ? "enabled" : "disabled"));
    }

    static Map<String, Object> fips(Answers answers) {
        return Map.of("fips", answers.text("/proc/sys/crypto/fips_enabled").equals("1"));
    }

    static Map<String, Object> selinux(Answers answers) {
        Map<String, String> config = answers.pairs("/etc/selinux/config", "=");
        Map<String, Object> state = answers.find("/sys/fs/selinux/enforce")
                .map(enforce -> Map.<String, Object>of(
                        "status", "enabled",
                        "mode", enforce.equals("1") ? "enforcing" : "permissive",
                        "config_mode", config.getOrDefault("SELINUX", "unknown"),
                        "type", config.getOrDefault("SELINUXTYPE", "unknown"),
                        "policyvers",
                                Answers.number(answers.text("/sys/fs/selinux/policyvers"))
                                        .orElse(0L)))
                .orElse(Map.of("status", "disabled"));
        return Map.of("selinux", new TreeMap<>(state), "selinux_python_present", true);
    }

    static Map<String, Object> commandLine(Answers answers) {
        Map<String, List<Object>> given = new LinkedHashMap<>();
        KERNEL_WORD.matcher(answers.text("/proc/cmdline")).results().forEach(word -> {
            String[] pair = word.group().split("=", 2);
            given.computeIfAbsent(pair[0], name -> new ArrayList<>()).add(pair.length == 2 ? pair[1] : true);
        });
        Map<String, Object> last = new LinkedHashMap<>();
        Map<String, Object> all = new LinkedHashMap<>();
        given.forEach((name, values) -> {
            Object value = values.get(values.size() - 1);
            last.put(name, value);
            all.put(name, values.size() > 1 && value instanceof String ? values : value);
        });
        return given.isEmpty() ? Map.of() : Map.of("cmdline", last, "proc_cmdline", all);
    }

    static Map<String, Object> dns(Answers answers) {
        Map<String, Object> dns = new LinkedHashMap<>();
        List<String> servers = new ArrayList<>();
        for (List<String> row : answers.rows("/etc/resolv.conf")) {
            List<String> rest = row.subList(1, row.size());
            switch (row.get(0)) {
                case "nameserver" -> {
                    servers.addAll(rest);
                    dns.put("nameservers", servers);
                }
                case "domain" -> rest.stream().findFirst().ifPresent(domain -> dns.put("domain", domain));
                case "search", "sortlist" -> dns.put(row.get(0), rest);
                case "options" -> {
                    Map<String, Object> options = new LinkedHashMap<>();
                    rest.stream()
                            .map(option -> option.split(":", 2))
                            .forEach(pair -> options.put(pair[0], pair.length == 2 ? pair[1] : true));
                    dns.put("options", options);
                }
                default -> {}
            }
        }
        return Map.of("dns", dns);
    }

    static Map<String, Object> hostKeys(Answers answers) {
        Map<String, Object> facts = new HashMap<>();
        for (String kind : List.of("dsa", "rsa", "ecdsa", "ed25519")) {
            answers.rows("/etc/ssh/ssh_host_" + kind + "_key.pub").stream()
                    .filter(row -> row.size() > 1)
                    .findFirst()
                    .ifPresent(row -> {
                        facts.put("ssh_host_key_" + kind + "_public", row.get(1));
                        facts.put("ssh_host_key_" + kind + "_public_keytype", row.get(0));
                    });
        }
        return facts;
    }
}
