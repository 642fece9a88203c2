package org.woolyprovision.slurm.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.testing.HostRun;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.slurm.cluster.Recorded;
import org.woolyprovision.slurm.host.Daemon;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.version.SlurmVersion;

/** Dry runs on real files and a real process, with a controller's recorded answer. */
class ReloadTest {
    @TempDir
    Path folder;

    private LocalHost host;
    private HostRun run;
    private Process process;
    private HostPath conf;

    @BeforeEach
    void startAProcessAfterItsFileWasWritten() throws IOException, InterruptedException {
        conf = new HostPath(Files.writeString(folder.resolve("slurm.conf"), Recorded.slurmConf())
                .toString());
        // The kernel keeps a process's start in hundredths of a second.
        Thread.sleep(50);
        process = new ProcessBuilder("sleep", "600").start();
        host = new LocalHost();
        run = host.start(true);
    }

    @AfterEach
    void stop() {
        process.destroy();
        host.close();
    }

    @Test
    void aRaisedCountRestartsSlurmdOnceBeforeTheController() {
        planPool(60000);

        assertThat(steps("22.05", Distribution.LOCAL, true)).containsExactly("restart slurmd", "restart slurmctld");
    }

    @Test
    void aLoweredCountRestartsSlurmdOnceAfterTheController() {
        planPool(40000);

        assertThat(steps("24.05", Distribution.LOCAL, true)).containsExactly("restart slurmctld", "restart slurmd");
    }

    @Test
    void aConfiglessNodeRestartsAfterTheController() {
        assertThat(steps("22.05", Distribution.CONFIGLESS, true))
                .containsExactly("restart slurmctld", "restart slurmd");
    }

    @Test
    void from2411NothingRestarts() {
        planPool(40000);

        assertThat(steps("24.11", Distribution.LOCAL, true)).containsExactly("run scontrol reconfigure");
    }

    @Test
    void aDaemonWithoutAServiceIsLeftToTheAdminUntilItHasReadItsFiles() {
        assertThat(steps("22.05", Distribution.LOCAL, false)).isEmpty();

        planPool(60000);

        assertThatThrownBy(() -> steps("22.05", Distribution.LOCAL, false))
                .hasMessageContainingAll("no systemd service", "as a service", "wooly_manage_slurm");
    }

    @Test
    void aServiceThatWouldTakeTheJobsWithItIsNotRestarted() {
        planPool(60000);
        Optional<Daemon> slurmd =
                Optional.of(new Daemon("slurmd", process.pid(), Optional.of("slurmd.service"), true, false));

        assertThatThrownBy(() -> reload("22.05", Distribution.LOCAL, slurmd, Optional.empty())
                        .nodesFirst(Optional.empty()))
                .hasMessageContaining("KillMode=process");
    }

    @Test
    void aFileThatChangedAfterTheDaemonStartedCountsAsUnread() throws IOException, InterruptedException {
        FilesRead files = new FilesRead(process.pid(), false, List.of(conf));
        assertThat(files.isCurrent(host.view())).isTrue();

        Thread.sleep(200);
        Files.writeString(Path.of(conf.text()), "# edited\n");

        assertThat(files.isCurrent(host.view())).isFalse();
    }

    @Test
    void aDaemonThatExecutesItselfAgainHasReadItsFiles() throws IOException, InterruptedException {
        Path program = Files.writeString(
                folder.resolve("Wait.java"),
                "class Wait { public static void main(String[] a) throws Exception {"
                        + " System.out.println(); System.in.read(); } }");
        String java = System.getProperty("java.home") + "/bin/java";
        process.destroy();
        process = new ProcessBuilder("sh", "-c", "read -r _; exec \"$@\"", "sh", java, program.toString()).start();
        Thread.sleep(200);
        Files.writeString(Path.of(conf.text()), "# edited\n");
        Thread.sleep(200);

        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        assertThat(process.getInputStream().read()).isEqualTo('\n');

        assertThat(new FilesRead(process.pid(), false, List.of(conf)).isCurrent(host.view()))
                .isFalse();
        assertThat(new FilesRead(process.pid(), true, List.of(conf)).isCurrent(host.view()))
                .isTrue();
    }

    private void planPool(long count) {
        Content content = Content.of(Recorded.slurmConf().replace("woolyai_vram:50000", "woolyai_vram:" + count));
        run.perform(new Change.WriteFile(conf, content, Attributes.KEEP));
    }

    private List<String> steps(String version, Distribution distribution, boolean services) {
        Function<String, Optional<Daemon>> daemon = name -> Optional.of(
                new Daemon(name, process.pid(), Optional.of(name + ".service").filter(unit -> services), false, false));
        // One process stands for both daemons, so the controller's restart is listed and not laid over the host.
        Reload reload = reload(version, distribution, daemon.apply("slurmd"), daemon.apply("slurmctld"));
        List<Change> changes =
                new ArrayList<>(reload.nodesFirst(Optional.empty()).changes());
        run.perform(changes.toArray(Change[]::new));
        changes.addAll(reload.controller(Set.of()).changes());
        changes.addAll(reload.nodesLast().changes());
        return changes.stream()
                .map(change -> ((Change.RunCommand) change).description())
                .toList();
    }

    private Reload reload(
            String version, Distribution distribution, Optional<Daemon> slurmd, Optional<Daemon> slurmctld) {
        SlurmHost slurm = new SlurmHost(
                Optional.of(new HostPath(folder.toString())),
                Optional.of(conf),
                SlurmVersion.find(version),
                distribution,
                slurmd,
                slurmctld,
                Optional.of("gpu01"));
        return new Reload(new WithRecordedController(run.view()), slurm, Duration.ofSeconds(1));
    }

    private record WithRecordedController(HostView real) implements HostView {
        @Override
        public <T> T read(Fact<T> fact) {
            return fact.live() ? fact.parse(CommandResult.of(0, Recorded.output("22.05"), "")) : real.read(fact);
        }

        @Override
        public String name() {
            return real.name();
        }

        @Override
        public FileState stat(HostPath path) {
            return real.stat(path);
        }

        @Override
        public HostPath resolve(HostPath path) {
            return real.resolve(path);
        }

        @Override
        public Optional<String> checksum(HostPath path) {
            return real.checksum(path);
        }

        @Override
        public Optional<Content> content(HostPath path) {
            return real.content(path);
        }

        @Override
        public List<String> list(HostPath directory) {
            return real.list(directory);
        }
    }
}
