package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.engine.host.Bench.apply;
import static org.woolyprovision.engine.host.Bench.attempt;
import static org.woolyprovision.engine.host.Bench.command;
import static org.woolyprovision.engine.host.Bench.execute;
import static org.woolyprovision.engine.host.Bench.failure;
import static org.woolyprovision.engine.host.Bench.isRoot;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.host.shell.CommandCall;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;

@Tag("slow")
class CommandsTest extends OnEachShell {
    private static Command script(String text, String... arguments) {
        return Command.shell(text, List.of(arguments));
    }

    @Test
    void outputErrorsAndStatusComeBackExactly() {
        HostSession host = bench.real();
        assertThat(execute(host, script("printf 'a\\000é\\n\\n'; printf 'no end' >&2; exit 3")))
                .isEqualTo(CommandResult.of(3, "a\0é\n\n", "no end"));
        assertThat(execute(host, Command.of("true"))).isEqualTo(CommandResult.of(0, "", ""));
        assertThat(execute(host, Command.of("no-such-program")).exitCode()).isEqualTo(127);
        assertThat(execute(host, script("if then")).stderr()).containsIgnoringCase("syntax");
        assertThat(execute(host, script("kill -9 0")).timedOut()).isFalse();
        assertThat(execute(host, script("exit 124")).timedOut()).isFalse();
    }

    @Test
    void wordsAndEnvironmentStayText() {
        String odd = "-n it's \"$(false)\" `x` \\n \n\t%s * āĂĈ \u0001\u007f ";
        HostSession host = bench.real();
        assertThat(execute(host, Command.of("printf", "%s|", odd, "", "a=b")).stdout())
                .isEqualTo(odd + "||a=b|");
        assertThat(execute(host, script("printf %s \"$1$V\"", odd).withEnvironment(Map.of("V", odd)))
                        .stdout())
                .isEqualTo(odd + odd);
        assertThat(failure(attempt(host, true, command("echo \0", Change.Effect.NONE))))
                .contains("NUL");
    }

    @Test
    void neitherScriptNorEnvironmentIsInAnyProcessesArguments() {
        String secret = UUID.randomUUID().toString();
        Command look = script("# " + secret + "\ncat /proc/[0-9]*/cmdline; echo whole");
        assertThat(execute(bench.real(), look.withEnvironment(Map.of("TOKEN", secret)))
                        .stdout())
                .doesNotContain(secret)
                .endsWith("whole\n");
    }

    @Test
    void aCommandStartsInTheLoginFolderWithTheLoginLocale() throws IOException {
        HostSession host = bench.real();
        bench.file("-sub/file", "");
        apply(host, bench.write("-sub/other", "x"));
        assertThat(execute(host, script("echo $PWD $LC_ALL")).stdout()).isEqualTo(bench.root + " C.UTF-8\n");
        assertThat(execute(host, Command.of("pwd").in(new HostPath("~/-sub"))).stdout())
                .isEqualTo(bench.root + "/-sub\n");
        assertThat(execute(host, Command.of("pwd").in(bench.path("absent"))).succeeded())
                .isFalse();
        assertThat(execute(host, script("echo :$PATH:")).stdout().contains(":/usr/sbin:"))
                .isEqualTo(isRoot());
    }

    @Test
    void inputStreamsBothWaysAndWhatIsLeftUnreadIsNeverRun() {
        HostSession host = bench.real();
        String text = ("touch " + bench.root + "/ran\n").repeat(20_000);
        assertThat(execute(host, Command.of("cat").withInput(Content.of(text))).stdout())
                .isEqualTo(text);
        assertThat(execute(host, Command.of("true").withInput(Content.of(text))).succeeded())
                .isTrue();
        assertThat(execute(host, Command.of("cat")).stdout()).isEmpty();
        assertThat(bench.root).isEmptyDirectory();
    }

    @Test
    void aFloodIsCutOffAndTheCommandStillEndsWell() {
        CommandResult result = execute(bench.real(), script("head -c 30000000 /dev/zero && echo done >&2"));
        assertThat(result.stdout().length()).isEqualTo(CommandCall.OUTPUT_LIMIT);
        assertThat(List.of(result.truncated(), result.exitCode(), result.stderr()))
                .containsExactly(true, 0, "done\n");
    }

    @Test
    void theDeadlineKillsChildrenThatIgnoreIt() {
        HostSession host = bench.real();
        CommandResult result = execute(
                host, script("(trap '' TERM; exec sleep 600) & echo $!; wait").within(Duration.ofMillis(700)));
        assertThat(result.timedOut()).isTrue();
        String gone = "while grep -qs '^State:.[^Z]' /proc/$1/status; do sleep 0.05; done";
        assertThat(execute(host, script(gone, result.stdout().strip()).within(Duration.ofMinutes(1)))
                        .succeeded())
                .isTrue();
    }

    @Test
    void aDaemonNeitherBlocksTheRunNorDisturbsItNorKeepsTheLock() {
        HostSession host = bench.real();
        String daemon = "(while echo noise && echo noise >&2; do sleep 0.01; done) & echo $! >pid";
        apply(host, command(daemon, Change.Effect.UNDECLARED));
        long pid = Long.parseLong(
                host.view().content(bench.path("pid")).orElseThrow().text().strip());
        try {
            assertThat(execute(host, script("sleep 0.1; ls /proc/$1/fd", Long.toString(pid)))
                            .stdout()
                            .lines())
                    .contains("1", "2")
                    .doesNotContain("3", "4", "5", "6", "7");
            bench.cut();
            assertThat(apply(bench.real(), bench.write("file", "x"))).hasSize(1);
        } finally {
            ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
        }
    }

    @Test
    void changesStopAtTheFirstCommandThatFails() {
        Performed performed = attempt(
                bench.real(),
                true,
                bench.write("first", ""),
                command("exit 5", Change.Effect.DECLARED),
                bench.write("second", ""));
        assertThat(performed.commands()).extracting(CommandResult::exitCode).containsExactly(5);
        assertThat(performed.changes()).hasSize(2);
        assertThat(bench.root.resolve("second")).doesNotExist();
    }

    @Test
    void aCommandWithNoDeadlineOfItsOwnStillHasOne() {
        Command endless = script("tr '\\0' ' ' </proc/$PPID/cmdline").within(Duration.ZERO);

        assertThat(execute(bench.real(), endless).stdout()).startsWith("timeout -k 2 21600.");
        assertThat(new CommandCall(endless).request().patience()).isEqualTo(Duration.ofMinutes(361));
    }
}
