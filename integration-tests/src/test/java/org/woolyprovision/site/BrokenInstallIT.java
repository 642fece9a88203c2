package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Kills the hosts' shells during the bundled playbook's first install. */
@NeedsLab
@Thorough
class BrokenInstallIT {
    private static final String FILES = "files /etc /usr/local";

    /** A cluster, and what its hosts held at the start. */
    private record Install(Site site, Breaker breaker, Map<String, Map<String, String>> start)
            implements AutoCloseable {

        static Install on(SlurmRelease slurm) {
            Site site = Site.up(slurm);
            Breaker breaker = Breaker.on(site.lab());
            return new Install(site, breaker, eachHost(host -> breaker.state(host, FILES)));
        }

        Map<String, Map<String, String>> changes() {
            return eachHost(host -> Breaker.difference(start.get(host), breaker.state(host, FILES)));
        }

        /** Applies once, and returns the hosts that were broken. Unless there are any, it must succeed. */
        List<String> apply() {
            Result result = site.apply();
            List<String> broken = Lab.HOSTS.stream()
                    .filter(host -> !breaker.run(host, "fired").isEmpty())
                    .toList();
            broken.forEach(host -> System.out.println("broke " + host + " at " + breaker.run(host, "disarm")));
            if (broken.isEmpty()) {
                result.expectExit(0);
            }
            return broken;
        }

        void assertFinishedAs(Map<String, Map<String, String>> unbroken) {
            changes()
                    .forEach((host, changes) -> assertThat(Breaker.difference(unbroken.get(host), changes))
                            .as("what differs on " + host + " from an unbroken run")
                            .isEmpty());
            assertFinished();
        }

        void assertFinished() {
            changes()
                    .forEach((host, changes) -> assertThat(changes.keySet())
                            .as(host)
                            .noneMatch(name -> name.contains("/.wooly-provision-") || name.equals("owed")));
            site.run("drift").expectExit(0);
            assertThat(site.node("gpu01,gpu02", "%G %E").lines()).containsOnly("woolyai_vram:" + Site.POOL + " none");
        }

        @Override
        public void close() {
            site.close();
        }
    }

    @Test
    void aChainOfRunsEachBrokenOneChangeLaterEndsWithNoDriftAndNoLitter() {
        try (Install install = Install.on(SlurmRelease.V22_05)) {
            int change = 0;
            do {
                change++;
                for (String host : Lab.HOSTS) {
                    String side = (change + Lab.HOSTS.indexOf(host)) % 2 == 0 ? "before " : "after ";
                    install.breaker().run(host, "arm " + side + change + " kill");
                }
            } while (!install.apply().isEmpty());
            assertThat(change).isGreaterThan(3);
            install.assertFinished();
        }
    }

    /**
     * Takes a fresh cluster for each number. gpu01 is broken before that change of its own, and gpu02 after it. The
     * other hosts have fewer than half as many, and go through both sides of each.
     */
    @TestFactory
    Stream<DynamicTest> breakingTheInstallAtEveryChangeInTurnEndsAsAnUnbrokenRunDoes() {
        return Breaker.onRequest(BrokenInstallIT::sweep);
    }

    private static void sweep(String request) {
        String[] words = request.split("[:-]");
        SlurmRelease slurm = SlurmRelease.valueOf("V" + words[0].replace('.', '_'));
        int last = words.length > 2 ? Integer.parseInt(words[2]) : Integer.MAX_VALUE;
        Map<String, Map<String, String>> unbroken = unbroken(slurm);
        int number = words.length > 1 ? Integer.parseInt(words[1]) : 1;
        while (number <= last && breakAt(number, slurm, unbroken)) {
            number++;
        }
        assertThat(number).isGreaterThan(1);
    }

    private static boolean breakAt(int number, SlurmRelease slurm, Map<String, Map<String, String>> unbroken) {
        System.out.println("Slurm " + slurm + ", change " + number);
        try (Install install = Install.on(slurm)) {
            String inTurn = (number % 2 == 1 ? "before " : "after ") + (number + 1) / 2;
            Map.of("gpu01", "before " + number, "gpu02", "after " + number, "ctl", inTurn, "cpu01", inTurn)
                    .forEach((host, point) -> install.breaker().run(host, "arm " + point + " kill"));
            List<String> broken = new ArrayList<>();
            while (broken.addAll(install.apply())) {
                // slurm.conf and gres.conf take several edits, each of which leaves a whole file.
                install.changes().forEach((host, changes) -> {
                    changes.keySet().removeIf(path -> path.startsWith("/etc/slurm/"));
                    Breaker.assertFilesAreOldOrNew("on " + host, changes, unbroken.get(host));
                });
            }
            install.assertFinishedAs(unbroken);
            return !broken.isEmpty();
        }
    }

    private static Map<String, Map<String, String>> unbroken(SlurmRelease slurm) {
        try (Install install = Install.on(slurm)) {
            install.site().apply().expectExit(0);
            return install.changes();
        }
    }

    private static <T> Map<String, T> eachHost(Function<String, T> work) {
        return Lab.HOSTS.parallelStream().collect(Collectors.toMap(host -> host, work));
    }
}
