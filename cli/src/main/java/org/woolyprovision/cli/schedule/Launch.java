package org.woolyprovision.cli.schedule;

import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How to start this program again from systemd, which gives a service next to no environment. */
public record Launch(List<String> command, Map<String, String> environment) {

    /**
     * The first word is a system program, because systemd refuses a quote in that word, reads a dollar sign there by
     * other rules, and under SELinux may not run a file in a home folder.
     */
    public static Launch ofThisProgram(Class<?> main) {
        Map<String, String> environment = new LinkedHashMap<>();
        for (String name : List.of("PATH", "JAVA_HOME", "WOOLY_PROVISION_JAVA_OPTIONS")) {
            String value = System.getenv(name);
            if (value != null && !value.isEmpty()) {
                environment.put(name, value);
            }
        }
        // They may choose the inventory, the roles and the vault's password file. Every user can read a unit.
        new TreeMap<>(System.getenv()).forEach((name, value) -> {
            if (name.startsWith("ANSIBLE_") && !name.matches(".*(PASS|PASSWORD|PASSPHRASE|_KEY|TOKEN|SECRET)")) {
                environment.put(name, value);
            }
        });
        environment.computeIfPresent(
                "PATH",
                (name, path) -> Stream.of(path.split(":"))
                        .filter(folder -> folder.startsWith("/"))
                        .distinct()
                        .collect(Collectors.joining(":")));
        // Java takes the encoding of file names and arguments from the locale.
        environment.put("LC_ALL", "C.UTF-8");

        String launcher = System.getProperty("wooly-provision.launcher");
        if (launcher != null) {
            // Given a script that has gone, dash would exit with 2, which stands for drift.
            return new Launch(List.of("/bin/sh", "-c", "exec \"$0\" \"$@\"", launcher), environment);
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        return new Launch(List.of("/usr/bin/env", java, "-cp", classPath, main.getName()), environment);
    }
}
