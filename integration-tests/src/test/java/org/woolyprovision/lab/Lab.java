package org.woolyprovision.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** A cluster booted by {@code scripts/lab} in a temporary site folder. It goes down with this JVM at the latest. */
public final class Lab implements AutoCloseable {
    public static final List<String> HOSTS = List.of("ctl", "gpu01", "gpu02", "cpu01");
    public static final String SERVER_IMAGE = "woolyai/server:cuda12.9.1-latest";

    /** Part of the site's licence file; it must never show in the program's output. */
    public static final String LICENCE_SECRET = "lab-licence-secret-7f3a9c51";

    public static final Path CHECKOUT = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
            .filter(folder -> Files.isRegularFile(folder.resolve("scripts/lab")))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("the tests must run inside a checkout"));

    private static final byte[] NO_INPUT = {};

    private final Path site;

    private Lab(Path site) {
        this.site = site;
    }

    /** Hosts beyond {@link #HOSTS}, and programs beyond the image. */
    public enum Extra {
        /** {@code ctl2}, the second {@code SlurmctldHost}. */
        BACKUP,
        /** {@code login01}, which runs no daemon. */
        LOGIN,
        /** A compiler, module systems, nftables and strace; on 22.05 slurmdbd, and on 24.11 Podman, Apptainer and a proxy. */
        TOOLS
    }

    public static Lab up(SlurmRelease slurm) {
        return up(slurm, Layout.COPIED);
    }

    public static Lab up(SlurmRelease slurm, Layout layout, Extra... extras) {
        return up(slurm, ProcessHandle.current().pid(), layout, extras);
    }

    static Lab up(SlurmRelease slurm, long owner) {
        return up(slurm, owner, Layout.COPIED);
    }

    private static Lab up(SlurmRelease slurm, long owner, Layout layout, Extra... extras) {
        Lab lab;
        try {
            lab = new Lab(Files.createTempDirectory("wooly-lab-site").toRealPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<String> options = new ArrayList<>(
                List.of("--slurm", slurm.toString(), "--layout", layout.toString(), "--owner", Long.toString(owner)));
        for (Extra extra : extras) {
            options.addAll(List.of("--with", extra.name().toLowerCase(Locale.ROOT)));
        }
        Result result = lab.script("up", options.toArray(String[]::new));
        if (result.exitCode() != 0) {
            lab.close();
        }
        result.expectExit(0);
        return lab;
    }

    /** The folder with {@code site.yml} and the inventory. */
    public Path site() {
        return site;
    }

    /** Runs the checkout's built program in the site folder. */
    public Result provision(String... arguments) {
        return finish(startProvision(arguments));
    }

    public Running startProvision(String... arguments) {
        List<String> program = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                CHECKOUT.resolve("cli/target/wooly-provision.jar").toString());
        return launch("run", program, arguments, NO_INPUT);
    }

    /** Runs a command of this machine in the site folder, with the hosts in reach. */
    public Result run(String... command) {
        return finish(start(command));
    }

    public Running start(String... command) {
        return launch("run", List.of(), command, NO_INPUT);
    }

    /** Runs a command as root on a host. */
    public Result exec(String host, String... command) {
        return finish(startOn(host, command));
    }

    public Result exec(String host, byte[] input, String... command) {
        return finish(launch("exec", List.of(host), command, input));
    }

    public Running startOn(String host, String... command) {
        return launch("exec", List.of(host), command, NO_INPUT);
    }

    /** Runs a command as {@code user1} on a host, in that user's home folder. */
    public Result asUser(String host, String... command) {
        List<String> prefix = List.of(host, "runuser", "--user=user1", "--", "env", "--chdir=/home/user1");
        return finish(launch("exec", prefix, command, NO_INPUT));
    }

    public String read(String host, String path) {
        return exec(host, "cat", path).expectExit(0).stdout();
    }

    /** Writes a file on a host; one that exists keeps its owner and mode. */
    public void write(String host, String path, String content) {
        exec(host, content.getBytes(UTF_8), "dd", "status=none", "of=" + path).expectExit(0);
    }

    /** Copies a file of this machine to a host; a relative source is in the site folder. */
    public void upload(Path source, String host, String path) {
        try {
            exec(host, Files.readAllBytes(site.resolve(source)), "dd", "status=none", "of=" + path)
                    .expectExit(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies files from a folder of this machine into one on a host. */
    public void bring(String host, String from, String to, String... what) {
        // A distribution's Java may have links to files of packages that are not installed.
        run(Stream.concat(
                                Stream.of("tar", "-chf", ".lab/parcel.tar", "--ignore-failed-read", "-C", from),
                                Stream.of(what))
                        .toArray(String[]::new))
                .expectExit(0);
        upload(Path.of(".lab/parcel.tar"), host, "/var/tmp/parcel.tar");
        exec(host, "mkdir", "-p", to).expectExit(0);
        exec(host, "tar", "-xf", "/var/tmp/parcel.tar", "--no-same-owner", "-C", to)
                .expectExit(0);
    }

    /** Puts this JVM's Java in {@code /opt/java}. */
    public void bringJava(String host) {
        bring(
                host,
                System.getProperty("java.home"),
                "/opt/java",
                "--exclude=src.zip",
                "--exclude=ct.sym",
                "bin/java",
                "conf",
                "lib");
    }

    /** Makes {@code wooly-provision} a command of the host. */
    public void bringProgram(String host) {
        bringJava(host);
        bring(host, CHECKOUT + "/cli/target", "/opt/program", "wooly-provision.jar", "lib");
        write(
                host,
                "/usr/local/bin/wooly-provision",
                "#!/bin/sh\nexec /opt/java/bin/java -XX:TieredStopAtLevel=1 -jar /opt/program/wooly-provision.jar \"$@\"\n");
        exec(host, "chmod", "755", "/usr/local/bin/wooly-provision").expectExit(0);
    }

    /** Shuts a host down cleanly, if it is on, and waits until it has booted again. */
    public void reboot(String host) {
        script("reboot", host).expectExit(0);
    }

    /** Boots a host from a new disk. */
    public void replace(String host) {
        script("replace", host).expectExit(0);
    }

    @Override
    public void close() {
        script("down").expectExit(0);
        Folders.delete(site);
    }

    Result script(String verb, String... arguments) {
        return finish(launch(verb, List.of(), arguments, NO_INPUT));
    }

    private Running launch(String verb, List<String> prefix, String[] arguments, byte[] input) {
        List<String> command =
                new ArrayList<>(List.of(CHECKOUT.resolve("scripts/lab").toString(), verb, site.toString()));
        command.addAll(prefix);
        command.addAll(List.of(arguments));
        return new Running(command, input);
    }

    private static Result finish(Running running) {
        try (running) {
            return running.await();
        }
    }
}
