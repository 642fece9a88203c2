package org.woolyprovision.engine.journal;

import java.time.Instant;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.secret.Secrets;

/**
 * One step, as written down before it is made.
 *
 * @param host the inventory name through which it was made
 * @param user the account that made it
 * @param showable false if its content must not be shown: {@code no_log}, or {@code diff: false}
 * @param secret true if nothing of it may be shown: {@code no_log}
 */
public record Entry(
        Instant time, String host, String user, Origin origin, boolean showable, boolean secret, Step step) {

    /** Whoever reads the journal may lack the vault's password, and so could not mask anything. */
    public Entry withoutSecrets() {
        boolean named = step instanceof Step.OnPath change
                && Stream.of(
                                change.path().text(),
                                change.before().linkTarget(),
                                change.after().linkTarget())
                        .anyMatch(Secrets::areIn);
        return named ? new Entry(time, host, user, origin, false, true, step) : this;
    }

    public Entry withoutContent() {
        return new Entry(time, host, user, origin, false, secret, step);
    }

    public String toJson() {
        StoredJson json = StoredJson.document()
                .with("time", time.toString())
                .with("host", host)
                .with("user", user);
        origin.addTo(json);
        StepJson.add(step, json.with("showable", showable).with("secret", secret));
        return json.line();
    }

    static Entry parse(HostPath file, String text) {
        return StoredJson.read(
                file,
                text,
                json -> new Entry(
                        Instant.parse(json.text("time")),
                        json.text("host"),
                        json.text("user"),
                        Origin.from(json),
                        json.flag("showable"),
                        json.flag("secret"),
                        StepJson.from(json)));
    }
}
