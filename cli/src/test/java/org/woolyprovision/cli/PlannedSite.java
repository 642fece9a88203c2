package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.cli.SiteFolder.Ran;

/** A site of two local hosts, with a plan key of its own. */
abstract class PlannedSite {
    static final String MOTD = "- {name: Write the motd, copy: {dest: '{{ home }}/motd', content: \"hello\\n\"}}\n";

    @TempDir
    Path folder;

    SiteFolder site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder).withHosts().write("inventory/hosts", "[nodes]\ngpu[01:02]\n");
    }

    Ran plan(String... flags) {
        return run(Stream.of("plan", "site.yml", "-o", "p", "--plan-key", "keys/plan.key"), flags);
    }

    Ran saved(String... flags) {
        return expect(0, plan(flags));
    }

    Ran apply(String... flags) {
        return run(Stream.of("apply", "--plan", "p"), flags);
    }

    /** Applies the plan, and returns the refusal, after which all files are as they were. */
    String refused(String... flags) throws IOException {
        Map<Path, String> before = files();
        Ran ran = expect(4, apply(flags));
        assertThat(files()).isEqualTo(before);
        return ran.err();
    }

    static Ran expect(int exit, Ran ran) {
        assertThat(ran.exit()).as(ran.all()).isEqualTo(exit);
        return ran;
    }

    String read(String file) throws IOException {
        return Files.readString(folder.resolve(file));
    }

    private Ran run(Stream<String> command, String... flags) {
        return site.run(Stream.concat(command, Stream.of(flags)).toArray(String[]::new));
    }

    private Map<Path, String> files() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.toList()) {
                files.put(path, Files.isRegularFile(path) ? Files.readString(path) : "");
            }
        }
        return files;
    }
}
