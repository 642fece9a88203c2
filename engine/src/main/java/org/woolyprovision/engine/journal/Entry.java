package org.woolyprovision.engine.journal;

import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;

/**
 * One change, as written down before it is made.
 *
 * @param host the inventory name through which it was made
 * @param user the account that made it
 * @param showable false if its content must not be shown: {@code no_log}, or {@code diff: false}
 * @param secret true if nothing of it may be shown: {@code no_log}
 */
public record Entry(
        Instant time, String host, String user, String play, String task, boolean showable, boolean secret, Step step) {

    public String toJson() {
        Json json = Json.document()
                .with("time", time.toString())
                .with("host", host)
                .with("user", user)
                .with("play", play)
                .with("task", task)
                .with("showable", showable)
                .with("secret", secret);
        if (step instanceof Step.OnPath change) {
            json.with("path", change.path().text())
                    .with("before", change.before().toJson())
                    .with("after", change.after().toJson())
                    .with("saved", change.saved());
        } else if (step instanceof Step.Ran ran) {
            json.with("command", ran.description());
            ran.undo().ifPresent(undo -> json.with("undo", toJson(undo)));
        }
        return json.line();
    }

    private static Json toJson(Command command) {
        Json environment = new Json();
        command.environment().forEach(environment::with);
        Json json = new Json()
                .with("words", command.words())
                .with("environment", environment)
                .with("timeout", command.timeout().toString());
        command.script().ifPresent(script -> json.with("script", script));
        command.directory().ifPresent(folder -> json.with("directory", folder.text()));
        command.input()
                .ifPresent(input -> json.with("input", Base64.getEncoder().encodeToString(input.bytes())));
        return json;
    }

    static Entry parse(HostPath file, String text) {
        return Json.read(
                file,
                text,
                json -> new Entry(
                        Instant.parse(json.text("time")),
                        json.text("host"),
                        json.text("user"),
                        json.text("play"),
                        json.text("task"),
                        json.flag("showable"),
                        json.flag("secret"),
                        step(json)));
    }

    private static Step step(Json json) {
        if (json.names().contains("command")) {
            return new Step.Ran(
                    json.text("command"), json.optional("undo", Json.class).map(Entry::command));
        }
        return new Step.OnPath(
                new HostPath(json.text("path")),
                PathState.from(json.object("before")),
                PathState.from(json.object("after")),
                json.flag("saved"));
    }

    private static Command command(Json json) {
        Json environment = json.object("environment");
        return new Command(
                json.optional("script", String.class),
                json.list("words", String.class),
                environment.names().stream().collect(Collectors.toMap(name -> name, environment::text)),
                json.optional("directory", String.class).map(HostPath::new),
                json.optional("input", String.class)
                        .map(input -> Content.of(Base64.getDecoder().decode(input))),
                Duration.parse(json.text("timeout")));
    }
}
