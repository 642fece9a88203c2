package org.woolyprovision.engine.journal;

import java.time.Instant;
import java.util.List;
import org.woolyprovision.engine.plan.HostPath;

/**
 * What a journal says of a run as a whole.
 *
 * @param user who started it, on the control machine {@code from}
 * @param hosts all hosts of the run, by their inventory names
 */
public record RunHeader(String id, Instant started, String user, String from, String playbook, List<String> hosts) {

    public String toJson() {
        return Json.document()
                .with("id", id)
                .with("started", started.toString())
                .with("user", user)
                .with("from", from)
                .with("playbook", playbook)
                .with("hosts", hosts)
                .line();
    }

    static RunHeader parse(HostPath file, String text) {
        return Json.read(
                file,
                text,
                json -> new RunHeader(
                        json.text("id"),
                        Instant.parse(json.text("started")),
                        json.text("user"),
                        json.text("from"),
                        json.text("playbook"),
                        json.list("hosts", String.class)));
    }
}
