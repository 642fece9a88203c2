package org.woolyprovision.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Running;

/** A Debian 13 node of the lab that also has dnf, and the repositories of {@code repository.sh}. */
public record PackageNode(Lab lab, String name) {
    private static final Path SCRIPTS =
            Lab.CHECKOUT.resolve("integration-tests/src/test/resources/org/woolyprovision/core");

    public static PackageNode equip(Lab lab, String name) {
        String tools = Running.finish(
                        List.of(SCRIPTS.resolve("package-tools.sh").toString(), Lab.CHECKOUT.toString()))
                .expectExit(0)
                .text();
        lab.exec(name, read(Path.of(tools)), "tar", "-xC", "/", "--keep-directory-symlink", "--no-overwrite-dir")
                .expectExit(0);
        PackageNode node = new PackageNode(lab, name);
        node.script("repository.sh", "");
        return node;
    }

    /** Its packages, accounts, homes and units, a line for each. */
    public String state() {
        return script("node-state.sh", "show");
    }

    /** Without the configuration that a removed package leaves behind. */
    public String stateOfWhatIsInstalled() {
        return state().replaceAll("(?m)^config-files .*\n", "");
    }

    /** Shows only the lines that differ. */
    public static void requireSame(String what, String actual, String expected) {
        List<String> actualLines = actual.lines().toList();
        List<String> expectedLines = expected.lines().toList();
        assertThat(actual.lines().filter(line -> !expectedLines.contains(line)).toList())
                .as(what)
                .isEqualTo(expected.lines()
                        .filter(line -> !actualLines.contains(line))
                        .toList());
    }

    /** Removes the tests' packages, accounts and units, and then runs {@code setup}. */
    public void reset(String setup) {
        script("node-state.sh", "reset");
        lab.exec(name, "sh", "-ec", setup).expectExit(0);
    }

    private String script(String file, String verb) {
        return lab.exec(name, read(SCRIPTS.resolve(file)), "sh", "-c", "eval \"$(cat)\"", file, verb)
                .expectExit(0)
                .stdout();
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
