package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

/**
 * Each playbook in {@code traces} starts with the messages that {@code debug} shows for each host, and may give flags
 * after {@code # args:}. If {@code ANSIBLE_PLAYBOOK} names that program, Ansible is held to the same traces.
 */
@Tag("slow")
class TracesTest {
    private static final Pattern EXPECTED = Pattern.compile("(?m)^# ([abc]): (.*)$");
    private static final Pattern FLAGS = Pattern.compile("(?m)^# args: (.*)$");
    private static final Pattern ANSIBLE_MESSAGE = Pattern.compile(
            "(?m)^(?:ok|changed): \\[(\\w+).* => \\{\n(?: {4}.*\n)*? {4}\"msg\": \"(?!All assertions)(.*)\",?$");

    @TempDir
    Path folder;

    private interface Tracer {
        Map<String, String> trace(Path playbook, String[] flags, Path work) throws Exception;
    }

    @TestFactory
    Stream<DynamicTest> playbooksLeaveTheirTraces() throws IOException {
        return tests((playbook, flags, work) ->
                trace(new Site(work).playbook(playbook).run(flags)));
    }

    @TestFactory
    Stream<DynamicTest> theyLeaveTheSameWithoutReadingAhead() throws IOException {
        return tests((playbook, flags, work) ->
                trace(new Site(work).playbook(playbook).readAhead(false).run(flags)));
    }

    @TestFactory
    Stream<DynamicTest> ansibleLeavesTheSame() throws IOException {
        String ansible = System.getenv().getOrDefault("ANSIBLE_PLAYBOOK", "");
        return ansible.isEmpty()
                ? Stream.empty()
                : tests((playbook, flags, work) -> trace(ansible, playbook, flags, work));
    }

    private Stream<DynamicTest> tests(Tracer tracer) throws IOException {
        try (Stream<Path> files = Files.list(Site.TRACES)) {
            return files.filter(Files::isRegularFile).sorted().toList().stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file, tracer)));
        }
    }

    private void check(Path playbook, Tracer tracer) throws Exception {
        String text = Files.readString(playbook);
        Matcher flags = FLAGS.matcher(text);
        assertThat(tracer.trace(
                        playbook,
                        flags.find() ? flags.group(1).split(" ") : new String[0],
                        Files.createTempDirectory(folder, "work")))
                .isNotEmpty()
                .isEqualTo(byHost(EXPECTED.matcher(text)));
    }

    private static Map<String, String> trace(RunReport report) {
        return report.tasks().stream()
                .filter(task -> task.module().equals("debug"))
                .flatMap(task -> task.results().stream())
                .filter(result -> result.status() == Status.OK || result.status() == Status.CHANGED)
                .collect(Collectors.groupingBy(
                        HostResult::host, Collectors.mapping(HostResult::message, Collectors.joining(" | "))));
    }

    private static Map<String, String> trace(String ansible, Path playbook, String[] flags, Path work)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                ansible,
                "--inventory=" + Site.TRACES.resolve("inventory/hosts.yml"),
                "--extra-vars=work=" + work + " ansible_python_interpreter={{ansible_playbook_python}}",
                playbook.toString()));
        command.addAll(List.of(flags));
        Path output = work.resolve("output");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().putAll(Map.of("LC_ALL", "C.UTF-8", "ANSIBLE_HOME", work.toString()));
        Process process = builder.start();
        process.getOutputStream().close();
        process.waitFor();
        return byHost(ANSIBLE_MESSAGE.matcher(Files.readString(output)));
    }

    private static Map<String, String> byHost(Matcher hostAndMessage) {
        return hostAndMessage
                .results()
                .collect(Collectors.groupingBy(
                        match -> match.group(1),
                        Collectors.mapping(match -> match.group(2), Collectors.joining(" | "))));
    }
}
