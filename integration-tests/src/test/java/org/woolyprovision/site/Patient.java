package org.woolyprovision.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Result;

/** An admin who asks {@code doctor} and {@code why}, and does what they print. */
record Patient(Site site) {

    JsonNode doctor(int exit, String... flags) {
        return Site.json(ask("doctor", flags).expectExit(exit)).required("doctor");
    }

    /** Each as its id and nodes. */
    List<String> findings(int exit, String severity) {
        return stream(doctor(exit).required("findings"))
                .filter(finding -> finding.required("severity").asText().equals(severity))
                .map(finding -> (finding.required("id").asText() + " "
                                + String.join(",", texts(finding.required("nodes"))))
                        .strip())
                .toList();
    }

    JsonNode why(int exit, String... flags) {
        return Site.json(ask("why", flags).expectExit(exit)).required("why");
    }

    Result ask(String command, String... flags) {
        return site.program()
                .run(Stream.concat(Stream.of(command, "--format", "json"), Stream.of(flags))
                        .toList());
    }

    /** Applies the diffs of these findings to every copy, one at a time, reloads, and runs their commands. */
    void cure(String... ids) {
        List<JsonNode> findings = current(ids);
        assertThat(findings)
                .extracting(finding -> finding.required("id").asText())
                .contains(ids);
        long edits = findings.stream()
                .filter(finding -> !finding.required("patches").isEmpty())
                .count();
        for (int done = 0; done < edits; done++) {
            stream((done == 0 ? findings : current(ids)).get(0).required("patches"))
                    .forEach(patch -> Lab.HOSTS.forEach(host -> site.lab()
                            .exec(
                                    host,
                                    patch.required("diff").asText().getBytes(UTF_8),
                                    "busybox",
                                    "patch",
                                    patch.required("file").asText())
                            .expectExit(0)));
        }
        restart();
        findings.forEach(finding -> texts(finding.required("commands")).forEach(command -> {
            Await.until(
                    "the nodes have registered",
                    () -> !site.sh("ctl", "sinfo -h -O StateComplete:99").contains("unknown"));
            site.sh("ctl", command);
        }));
        Await.until("all nodes are idle", () -> site.sh("ctl", "sinfo -h -o %T").equals("idle"));
    }

    private List<JsonNode> current(String... ids) {
        return stream(Site.json(ask("doctor")).at("/doctor/findings"))
                .filter(finding -> List.of(ids).contains(finding.required("id").asText()))
                .toList();
    }

    void restart() {
        Lab.HOSTS.stream().skip(1).forEach(host -> site.sh(host, "systemctl restart slurmd"));
        site.sh("ctl", "systemctl restart slurmctld");
    }

    static List<String> texts(JsonNode list) {
        return stream(list).map(JsonNode::asText).toList();
    }

    static Stream<JsonNode> stream(JsonNode list) {
        return StreamSupport.stream(list.spliterator(), false);
    }
}
