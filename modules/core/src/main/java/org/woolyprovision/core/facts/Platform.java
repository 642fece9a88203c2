package org.woolyprovision.core.facts;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.TaskFailure;

/** The kernel, the host's names, the user, and what manages packages and services. */
final class Platform {
    private static final Pattern UNAME = Pattern.compile("(\\S+) (\\S*) (\\S+) (.*) (\\S+)");
    private static final int PASSWD_FIELDS = 7;

    private Platform() {}

    static Map<String, Object> facts(Answers answers) {
        Matcher uname = UNAME.matcher(answers.text("uname"));
        if (!uname.matches()) {
            throw new TaskFailure("cannot gather facts: \"uname\" gave no answer. Check that it is on the PATH.");
        }
        String node = uname.group(2);
        List<String> names = answers.rows("names").stream()
                .limit(1)
                .flatMap(row -> row.stream().skip(1))
                .toList();
        String fqdn = Stream.concat(names.stream().filter(name -> name.contains(".")), names.stream())
                .findFirst()
                .orElse(node);
        String architecture = uname.group(5).replaceFirst("^i[3-6]86$", "i386");
        String bits = answers.find("bits").orElse("64");
        Map<String, Object> facts = new HashMap<>();
        facts.put("system", uname.group(1));
        facts.put("kernel", uname.group(3));
        facts.put("kernel_version", uname.group(4));
        facts.put("machine", uname.group(5));
        facts.put("architecture", architecture);
        facts.put("nodename", node);
        facts.put("hostname", node.replaceFirst("\\..*", ""));
        facts.put("fqdn", fqdn);
        facts.put("domain", fqdn.replaceFirst("[^.]*\\.?", ""));
        facts.put("userspace_bits", bits);
        if (architecture.matches("x86_64|i386")) {
            facts.put("userspace_architecture", bits.equals("64") ? "x86_64" : "i386");
        }
        answers.find("/var/lib/dbus/machine-id")
                .or(() -> answers.find("/etc/machine-id"))
                .ifPresent(id -> facts.put("machine_id", id));
        return facts;
    }

    static Map<String, Object> user(Answers answers) {
        List<String> lines = answers.text("user").lines().toList();
        String[] entry = lines.size() < 2 ? new String[0] : lines.get(1).split(":", -1);
        if (entry.length < PASSWD_FIELDS) {
            return Map.of();
        }
        long uid = Long.parseLong(entry[2]);
        long gid = Long.parseLong(lines.get(0));
        return Map.of(
                "user_id",
                entry[0],
                "user_uid",
                uid,
                "user_gid",
                Long.parseLong(entry[3]),
                "user_gecos",
                entry[4],
                "user_dir",
                entry[5],
                "user_shell",
                entry[6],
                "real_user_id",
                uid,
                "effective_user_id",
                uid,
                "real_group_id",
                gid,
                "effective_group_id",
                gid);
    }

    static Map<String, Object> packageManager(Answers answers) {
        return Map.of(
                "pkg_mgr",
                switch (Distribution.family(answers)) {
                    case "Debian" -> "apt";
                    case "RedHat" -> ofRedHat(answers);
                    default ->
                        Stream.of("/sbin/apk", "/usr/bin/pacman", "/usr/bin/zypper", "/usr/bin/apt-get", "/usr/bin/dnf")
                                .filter(answers::has)
                                .map(path -> path.replaceAll(".*/|-get", ""))
                                .findFirst()
                                .orElse("unknown");
                });
    }

    private static String ofRedHat(Answers answers) {
        if (answers.has("/run/ostree-booted")) {
            return "atomic_container";
        }
        if ("dnf5".equals(answers.links("links").get("/usr/bin/dnf"))) {
            return "dnf5";
        }
        return answers.has("/usr/bin/dnf") || answers.has("/usr/bin/microdnf") ? "dnf" : "unknown";
    }

    /** The first process names it, unless that is a shell or just "init". */
    static Map<String, Object> serviceManager(Answers answers) {
        return Map.of(
                "service_mgr",
                answers.find("/proc/1/comm")
                        .filter(name -> !name.equals("init") && !name.endsWith("sh"))
                        .map(name -> name.replaceFirst("^(runit|openrc)-init$", "$1"))
                        .orElseGet(() -> installedManager(answers)));
    }

    private static String installedManager(Answers answers) {
        if (answers.has("systemctl")
                && (answers.has("/run/systemd/system")
                        || "systemd".equals(answers.links("links").get("/sbin/init")))) {
            return "systemd";
        }
        if (answers.has("/sbin/openrc")) {
            return "openrc";
        }
        return answers.has("/etc/init.d") ? "sysvinit" : "service";
    }
}
