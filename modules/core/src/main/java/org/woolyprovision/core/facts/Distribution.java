package org.woolyprovision.core.facts;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Which Linux a host runs, under the names that Ansible gives. */
final class Distribution {
    private static final String UNKNOWN = "NA";
    private static final Map<String, String> FAMILIES = Map.of(
            "RedHat",
            "RedHat|Fedora|CentOS|Scientific|CloudLinux|OracleLinux|Amazon|Virtuozzo|Alibaba|EulerOS|openEuler"
                    + "|AlmaLinux|Rocky|TencentOS|EuroLinux|Kylin Linux Advanced Server|MIRACLE",
            "Debian",
            "Debian|Ubuntu|KDE neon|Linux Mint|Devuan|Kali|Cumulus Linux|Pop!_OS|Parrot|Deepin",
            "Suse",
            "SLES|SLED|SLES_SAP|SL-Micro|openSUSE.*",
            "Archlinux",
            "Archlinux|Manjaro");
    private static final Map<String, String> NAMES = Map.of(
            "amzn",
            "Amazon",
            "debian",
            "Debian",
            "raspbian",
            "Debian",
            "arch",
            "Archlinux",
            "alpine",
            "Alpine",
            "kali",
            "Kali",
            "devuan",
            "Devuan",
            "linuxmint",
            "Linux Mint");

    private Distribution() {}

    static Map<String, Object> facts(Answers answers) {
        Map<String, String> system = osRelease(answers);
        String name = name(answers, system);
        String version = version(answers, system);
        String[] numbers = version.split("\\.", -1);
        Map<String, Object> facts = new HashMap<>();
        facts.put("distribution", name);
        facts.put("distribution_version", version);
        facts.put("distribution_major_version", numbers[0]);
        facts.put("distribution_release", release(answers, system));
        facts.put("os_family", familyOf(name));
        if (name.equals("Amazon") || (name.equals("Debian") && numbers.length > 1)) {
            facts.put("distribution_minor_version", numbers.length > 1 ? numbers[1] : UNKNOWN);
        }
        if (familyOf(name).equals("Suse")) {
            facts.put("distribution_release", numbers.length > 1 ? numbers[1] : name.startsWith("open") ? "" : "0");
        }
        return facts;
    }

    static String family(Answers answers) {
        return familyOf(name(answers, osRelease(answers)));
    }

    private static String familyOf(String name) {
        return FAMILIES.entrySet().stream()
                .filter(family -> name.matches(family.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(name);
    }

    private static Map<String, String> osRelease(Answers answers) {
        return answers.pairs(
                answers.find("/etc/os-release").isPresent() ? "/etc/os-release" : "/usr/lib/os-release", "=");
    }

    private static String name(Answers answers, Map<String, String> system) {
        if (answers.text("/etc/oracle-release").contains("Oracle Linux")) {
            return "OracleLinux";
        }
        Optional<String> redHat = answers.find("/etc/redhat-release");
        if (redHat.isPresent()) {
            return redHat.get().contains("Red Hat") ? "RedHat" : redHat.get().replaceFirst("(?s)\\s.*", "");
        }
        if (system.getOrDefault("VARIANT_ID", "").endsWith("-sap")
                || "SLES_SAP.prod".equals(answers.links("links").get("/etc/products.d/baseproduct"))) {
            return "SLES_SAP";
        }
        return NAMES.getOrDefault(system.getOrDefault("ID", ""), system.getOrDefault("NAME", "OtherLinux"));
    }

    /** Debian and CentOS give their point release only outside os-release. */
    private static String version(Answers answers, Map<String, String> system) {
        String file = switch (system.getOrDefault("ID", "")) {
            case "debian" -> answers.text("/etc/debian_version");
            case "centos" -> answers.text("/etc/centos-release");
            default -> "";
        };
        return first("(\\d+\\.\\d+)", file).orElse(system.getOrDefault("VERSION_ID", UNKNOWN));
    }

    private static String release(Answers answers, Map<String, String> system) {
        if (answers.text("/etc/centos-release").contains("CentOS Stream")) {
            return "Stream";
        }
        return Optional.ofNullable(system.get("VERSION_CODENAME"))
                .or(() -> Optional.ofNullable(system.get("UBUNTU_CODENAME")))
                .or(() -> first("\\((\\D+)\\)", system.getOrDefault("VERSION", "")))
                .or(() -> first("\\((.+)\\)", answers.text("/etc/redhat-release")))
                .orElse(UNKNOWN);
    }

    private static Optional<String> first(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().findFirst().map(match -> match.group(1));
    }

    static Map<String, Object> lsb(Answers answers) {
        Map<String, String> program = answers.pairs("lsb", ":");
        Map<String, String> file = answers.pairs("/etc/lsb-release", "=");
        Map<String, String> lsb = new TreeMap<>();
        Map.of("id", "Distributor ID", "description", "Description", "release", "Release", "codename", "Codename")
                .forEach((key, label) -> Optional.ofNullable(
                                program.isEmpty()
                                        ? file.get("DISTRIB_" + key.toUpperCase(Locale.ROOT))
                                        : program.get(label))
                        .ifPresent(value -> lsb.put(key, value)));
        Optional.ofNullable(lsb.get("release"))
                .ifPresent(release -> lsb.put("major_release", release.replaceFirst("\\..*", "")));
        return Map.of("lsb", lsb);
    }
}
