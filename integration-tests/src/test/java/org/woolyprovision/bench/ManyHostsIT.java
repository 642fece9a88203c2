package org.woolyprovision.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.Running;
import org.woolyprovision.lab.Thorough;

/** The costs that do not depend on the machine, on the benchmark's hosts. */
@NeedsLab
class ManyHostsIT {

    @Test
    void fiftyTasksCostFewRoundTripsAndProcesses() {
        List<Integer> counts =
                onHosts(1, """
                processes_for floor; processes_for ours; processes_for ours; round_trips_for ours
                """).text().lines().map(Integer::valueOf).toList();

        int login = counts.get(0);
        assertThat(counts.get(1) - login).as("processes for a first apply").isBetween(100, 700);
        assertThat(counts.get(2) - login).as("processes with nothing to change").isBetween(1, 25);
        assertThat(counts.get(3)).as("round trips with nothing to change").isBetween(2, 4);
    }

    @Test
    void aBastionDropsNoneOfManyLogins() {
        assertEachLoginIsMadeOnce(0);
    }

    @Test
    @Thorough
    void norDoesOneThatTakesSecondsForEach() {
        assertEachLoginIsMadeOnce(1000);
    }

    // sshd tells of a drop only in its log, so the ProxyCommand counts its own starts.
    private static void assertEachLoginIsMadeOnce(int millisecondsToTheBastion) {
        Result result = onHosts(30, "delay=" + millisecondsToTheBastion + "\n" + """
                python3 "$bench/delay.py" 2222 "$delay" &
                await 30 eval 'ss -Hltn | grep -q :2222'
                printf '#!/bin/sh\\necho >>starts\\nexec ssh -F ssh_config -p 2222 -W "$1" 127.1.0.1\\n' >hop; chmod +x hop
                printf 'ConnectTimeout 60\\nHost * !127.1.0.1\\nProxyCommand ./hop %%h:%%p\\n' >>ssh_config
                echo '[{hosts: "all:!n0001", gather_facts: false, tasks: [{ping: }]}]' >ping.yml
                playbook=ping.yml ours | tail -n 1; wc -l <starts
                """);

        assertThat(result.text())
                .contains("nothing needed changing on n[0002-0030]")
                .endsWith("\n29");
    }

    @Test
    void aHostThatNeverAnswersIsWaitedForOnceThoughItsErrorsAreIgnored() {
        Result result = onHosts(1, """
                python3 -c 'import socket
                server, kept = socket.create_server(("127.2.0.1", 22)), []
                while kept.append(server.accept()) or True: print(file=open("calls", "a"), flush=True)' &
                await 30 listening 2
                sed -i '1i silent ansible_host=127.2.0.1 ansible_timeout=1' inventory
                echo '[{hosts: all, gather_facts: false, ignore_unreachable: true, tasks: [{ping: }, {ping: }, {ping: }]}]' >ping.yml
                playbook=ping.yml ours; wc -l <calls
                """);

        assertThat(result.text()).contains("3 tasks ignored").endsWith("\n1");
    }

    @Test
    void tooFewOpenFilesAreFoundBeforeAnyLogin() {
        Result result = onHosts(1, """
                use_hosts 200; ulimit -n 256
                refused() { ours 2>refusal || echo "exit $?" >>refusal; }
                processes_for refused; cat refusal
                """);

        assertThat(result.text())
                .startsWith("0\n")
                .contains("200 hosts needs 314 open files, and the limit is 256", "ulimit -n 314", "exit 4");
    }

    @Test
    void historyAndRollbackFindThemToo() {
        Result result = onHosts(1, """
                use_hosts 200; ulimit -n 256
                for command in history rollback; do
                    "${launcher[@]}" "$command" -i "$work/inventory" 2>&1 || echo "$command exits $?"
                done
                """);

        assertThat(result.text()).contains("200 hosts needs 314 open files", "history exits 4", "rollback exits 4");
    }

    @Test
    void theLauncherStartsFromAnArchiveThatHoldsWhatARunNeeds() {
        Result result = onHosts(1, """
                mkdir -p copy/cli/target copy/packaging/src; cp "$checkout/packaging/src/launch.sh" copy/packaging/src
                cp "$checkout/wooly-provision" copy; cp -r "$checkout"/cli/target/{wooly-provision.jar,lib} copy/cli/target
                launcher=(copy/wooly-provision)
                WOOLY_PROVISION_JAVA_OPTIONS=-Xlog:class+load:file=loaded ours --check >/dev/null
                grep -c 'shared objects' loaded; grep -c 'source: file:.*wooly-provision' loaded || true
                """);

        List<Integer> counts = result.text().lines().map(Integer::valueOf).toList();
        assertThat(counts.get(0)).as("classes from the archive").isGreaterThan(3000);
        assertThat(counts.get(1)).as("classes from our jars").isLessThan(100);
    }

    private static Result onHosts(int count, String commands) {
        String setUp =
                "export JAVA_HOME=%s; launcher=($JAVA_HOME/bin/java -XX:TieredStopAtLevel=1 -jar \"$checkout/cli/target/wooly-provision.jar\")%n"
                                .formatted(System.getProperty("java.home"))
                        + "start_hosts %1$d; use_hosts %1$d%n".formatted(count);
        return Running.finish(List.of(Lab.CHECKOUT.resolve("scripts/bench").toString(), "--eval", setUp + commands));
    }
}
