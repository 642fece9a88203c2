package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Output;

class UsageTest {
    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder).withHosts().tasks("- debug: {msg: hello}");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "bad-usage.csv", delimiter = '|', quoteCharacter = '`')
    void badUsageNamesItsCauseAndRemedyInBothFormats(String line, String cause, String remedy) {
        Ran text = site.run(words(line));
        assertThat(text.exit()).isEqualTo(4);
        assertThat(text.out()).isEmpty();
        assertThat(text.err()).startsWith("error: ").contains(cause, remedy).doesNotContain("hunter2");

        for (String withFormat : List.of("--format json " + line, line + " --format=json")) {
            Ran json = site.run(words(withFormat));
            assertThat(json.exit()).isEqualTo(4);
            assertThat(json.json("outcome")).isEqualTo("bad_input");
            assertThat(json.json("errors.0.summary")).asString().contains(cause);
        }
    }

    private static String[] words(String line) {
        return Stream.of(line.split(" ")).map(word -> word.replace("''", "")).toArray(String[]::new);
    }

    @Test
    void noCommandListsTheCommands() {
        Ran ran = site.run();
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err())
                .contains(
                        "init, validate, plan, apply, drift, report, verify, status, doctor, why, history, rollback, inventory, vault, doc, schedule");
    }

    @Test
    void anUnknownFormatIsRefused() {
        assertThat(site.run("doc", "--format", "jsno").err()).contains("did you mean \"json\"?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"validate", "plan", "apply", "drift", "verify", "doc", "schedule"})
    void theManualHasEveryFlagOfTheHelp(String command) throws IOException {
        Ran help = site.run(command, "--help");
        assertThat(help.exit()).isZero();
        List<String> flags = Pattern.compile("--[a-z-]+")
                .matcher(help.out())
                .results()
                .map(found -> "`" + found.group())
                .toList();
        StringBuilder manual = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of("../docs"))) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                manual.append(Files.readString(page));
            }
        }
        assertThat(manual).contains("`" + command).contains(flags);
    }

    @Test
    void helpAndVersionComeAsJsonToo() {
        assertThat(site.run("--help", "--format", "json").json("help"))
                .isEqualTo(site.run("-h").out());
        Ran version = site.run("--format=json", "--version");
        assertThat(site.run("--version").out())
                .isEqualTo("wooly-provision " + version.json("version") + " (commit " + version.json("commit") + ")\n");
    }

    @Test
    void aClosedPipeIsQuietAndTheRunGoesOn() throws IOException {
        site.tasks("- copy: {dest: '{{ home }}/a', content: a}\n- copy: {dest: '{{ home }}/b', content: b}");
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
            assertThat(site.run(out, () -> new byte[0], "apply", "site.yml")).isEqualTo(new Ran(0, "", ""));
        }
        assertThat(folder.resolve("gpu03/b")).hasContent("b");
    }

    @Test
    void aReportThatCannotBeWrittenIsNoSuccess() throws IOException {
        OutputStream closed = Files.newOutputStream(folder.resolve("report"));
        closed.close();
        Ran ran = site.run(closed, () -> new byte[0], "validate", "site.yml");
        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.err()).contains("standard output could not be written");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3})
    void anInternalErrorIsOwnedUpToAndTracedOnlyOnRequest(int verbosity) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Output output = new Output(err, false);
        Console console = new Console(output, output, InputStream.nullInputStream(), false, Optional.empty());
        int exit = Program.failInternally(
                new Invocation(console, folder, Optional.empty(), false, verbosity),
                new IllegalStateException("hunter2"));
        String shown = err.toString(UTF_8);
        assertThat(exit).isEqualTo(1);
        assertThat(shown).contains("a fault in wooly-provision, not in your input");
        assertThat(shown.contains("\tat ") || shown.contains("hunter2")).isEqualTo(verbosity == 3);
    }
}
