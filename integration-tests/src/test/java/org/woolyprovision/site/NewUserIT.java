package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.woolyprovision.cli.RepeatedRuns;
import org.woolyprovision.lab.Folders;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** The README's first steps. The GPUs and WoolyAI's binaries are stand-ins. */
@NeedsLab
class NewUserIT {

    @Test
    void theReadmeLeadsFromInitToAVerifiedCluster() throws IOException {
        try (Lab lab = Lab.up(SlurmRelease.V24_11, Layout.HYPERPOD);
                RepeatedRuns program = new RepeatedRuns(lab)) {
            Folders.delete(lab.site().resolve("inventory"));
            Files.delete(lab.site().resolve("site.yml"));
            Files.move(lab.site().resolve("client-libraries"), lab.site().resolve("wooly-client"));
            Files.move(lab.site().resolve("server-image.tar"), lab.site().resolve("wooly-server.tar"));
            String readme = Files.readString(Lab.CHECKOUT.resolve("README.md"))
                    .replaceFirst("(?s).*## On your cluster(.*?)\n## .*", "$1");
            List<String> commands = Pattern.compile("(?m)^wooly-provision ([^#\n]*)")
                    .matcher(readme)
                    .results()
                    .map(line -> line.group(1).strip())
                    .toList();
            assertThat(commands.get(0)).isEqualTo("init --controller head -u admin");

            assertThat(program.run(init(lab, "ctl")).expectExit(0).stdout())
                    .contains("Slurm 24.11", "shared files at /opt/slurm/etc", "ip-192-0-2-[11-12]", "2 x H100");
            Path variables = lab.site().resolve("inventory/group_vars/all.yml");
            String text = Files.readString(variables);
            for (MatchResult setting : Pattern.compile("(?m)^(wooly_\\w+): \\S+")
                    .matcher(readme)
                    .results()
                    .toList()) {
                text = text.replaceFirst("(?m)^(# )?" + setting.group(1) + ":.*", setting.group());
            }
            Files.writeString(variables, text);

            List<String> outputs = commands.stream()
                    .skip(1)
                    .map(command -> program.run(List.of(command.split(" ")))
                            .expectExit(0)
                            .stdout())
                    .toList();

            assertThat(commands).contains("plan", "apply", "verify --thorough", "status", "doctor");
            assertThat(String.join("", outputs)).contains("one too many waits", "0 used, " + Site.POOL + " free");
            program.run(init(lab, "ctl")).expectExit(4);
            assertThat(variables).hasContent(text);
        }
    }

    @Test
    @Thorough
    void initCopesWithANodeThatIsOffAndWithNodesThatOnlyTheControllerReaches() throws IOException {
        try (Site site = Site.up(SlurmRelease.V22_05)) {
            site.powerOff("gpu02", "fans");
            for (String node : List.of("gpu01", "cpu01")) {
                site.sh(
                        node,
                        "echo 'AllowUsers *@192.0.2.10' >/etc/ssh/sshd_config.d/inside.conf && systemctl restart ssh");
            }

            Result init = site.program()
                    .run(Stream.concat(init(site.lab(), "admin@ctl").stream(), Stream.of("-T", "2", "new"))
                            .toList())
                    .expectExit(3);

            assertThat(init.stdout()).contains("2 x H100", "gpu02: ", "did not answer");
            assertThat(site.lab().site().resolve("new/inventory/hosts.yml"))
                    .content()
                    .contains("-J admin@ctl", "gpu02:  # did not answer");
            assertThat(site.program()
                            .run(List.of("status", "--playbook", "new/site.yml"))
                            .expectExit(0)
                            .stdout())
                    .contains("580.95.05", "gpu02: fans", "gpu02: unreachable");
        }
    }

    private static List<String> init(Lab lab, String controller) throws IOException {
        Path config = Files.writeString(
                lab.site().resolve("ssh_config"),
                "IdentityFile %s/.lab/id_ed25519\nUserKnownHostsFile %<s/.lab/known_hosts\n".formatted(lab.site()));
        return List.of("init", "--controller", controller, "-u", "admin", "--ssh-common-args", "-F " + config);
    }
}
