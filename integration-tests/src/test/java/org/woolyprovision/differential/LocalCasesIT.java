package org.woolyprovision.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.cli.RepeatedRuns;
import org.woolyprovision.lab.Folders;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Running;

/** Runs each case through real Ansible and through us, on local hosts that work in a temporary folder. */
@NeedsLab
class LocalCasesIT {
    private static final String INVENTORY = """
            [web]
            a
            b
            [db]
            c
            """;

    private static final String LISTING = "cd work && find . -mindepth 1 -printf '%p %y %m %u:%g %n %l\\n' | sort"
            + " && find . -type f -print0 | sort -z | xargs -0r tail -v -c +1 | cat -v";

    @TempDir
    Path folder;

    /** Ansible takes seconds over each. So every sixth stands for all, unless the run is thorough or names its cases. */
    static List<Case> cases() {
        List<Case> all = Case.in("local");
        int step = Boolean.getBoolean("thorough") || System.getProperty("cases") != null ? 1 : 6;
        return IntStream.range(0, all.size())
                .filter(place -> place % step == 0)
                .mapToObj(all::get)
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void weDoWhatAnsibleDoes(Case subject) throws IOException {
        Path site = folder.toRealPath().resolve("site");
        Outcome ansible = Outcome.remembered(
                subject,
                site,
                () -> run(
                        subject,
                        site,
                        flags -> Trace.ofAnsible(
                                Running.finish(Ansible.command(site, folder.resolve("home"), "playbook", flags)))));
        Outcome ours = run(subject, site, flags -> {
            List<String> arguments = new ArrayList<>(List.of("apply", "--format", "json"));
            arguments.addAll(flags);
            return Trace.ofOurs(RepeatedRuns.here(arguments, site));
        });

        for (int i = 0; i < ansible.runs().size(); i++) {
            new Comparison(subject).check(ansible.runs().get(i), ours.runs().get(i));
        }
        if (subject.refusal().isEmpty()) {
            assertThat(ours.files()).as("the files").isEqualTo(ansible.files());
        }
    }

    /** Both programs get the same path, since results and files may name it. */
    private Outcome run(Case subject, Path site, Function<List<String>, Trace> program) throws IOException {
        Folders.delete(site);
        subject.writeTo(site, INVENTORY);
        Path settings = Files.writeString(
                folder.resolve("settings.yml"), """
                work: %s
                provision_state_dir: %s
                ansible_connection: local
                ansible_python_interpreter: /usr/bin/python3
                """.formatted(site.resolve("work"), folder.resolve("state")));
        shell(site, subject.setup());
        List<Trace> runs = new ArrayList<>();
        for (List<String> flags : subject.runs()) {
            List<String> arguments = new ArrayList<>(List.of("main.yml", "-e", "@" + settings));
            arguments.addAll(
                    flags.contains("-i")
                                    || subject.sections()
                                            .getOrDefault("ansible.cfg", "")
                                            .contains("\ninventory")
                            ? List.of()
                            : List.of("-i", "hosts.ini"));
            arguments.addAll(flags);
            runs.add(program.apply(arguments));
        }
        return new Outcome(runs, shell(site, LISTING));
    }

    private static String shell(Path site, String script) {
        return Running.finish(List.of("env", "--chdir=" + site, "LC_ALL=C", "sh", "-ec", script))
                .expectExit(0)
                .stdout();
    }
}
