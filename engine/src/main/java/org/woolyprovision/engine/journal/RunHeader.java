package org.woolyprovision.engine.journal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.HostPath;

/**
 * What a journal says of a run as a whole.
 *
 * @param user who started it, on the control machine {@code from}
 * @param hosts all hosts of the run, by their inventory names
 * @param takesBack for a rollback, the id of the run that it takes back
 */
public record RunHeader(
        String id,
        Instant started,
        String user,
        String from,
        String playbook,
        List<String> hosts,
        Detours detours,
        Optional<String> takesBack) {
    public String toJson() {
        StoredJson json = StoredJson.document()
                .with("id", id)
                .with("started", started.toString())
                .with("user", user)
                .with("from", from)
                .with("playbook", playbook)
                .with("hosts", hosts)
                .with("delegates", detours.delegates())
                .with("become_users", detours.becomeUsers());
        takesBack.ifPresent(other -> json.with("takes_back", other));
        return json.line();
    }

    static RunHeader parse(HostPath file, String text) {
        return StoredJson.read(
                file,
                text,
                json -> new RunHeader(
                        json.text("id"),
                        Instant.parse(json.text("started")),
                        json.text("user"),
                        json.text("from"),
                        json.text("playbook"),
                        json.list("hosts", String.class),
                        new Detours(json.list("delegates", String.class), json.list("become_users", String.class)),
                        json.optional("takes_back", String.class)));
    }
}
