package org.woolyprovision.cli.schedule;

import java.nio.file.Path;
import java.util.List;

/**
 * One site's recurring drift check.
 *
 * @param calendar in the syntax of systemd's OnCalendar
 * @param folder where the check runs, and so where its relative paths start
 * @param arguments the program's, from {@code drift} on
 */
public record Schedule(
        String name, Scope scope, String calendar, Path folder, Path reportFolder, List<String> arguments) {
    static final String PREFIX = "wooly-provision-drift-";

    String service() {
        return service(name);
    }

    String timer() {
        return timer(name);
    }

    static String service(String name) {
        return PREFIX + name + ".service";
    }

    static String timer(String name) {
        return PREFIX + name + ".timer";
    }
}
