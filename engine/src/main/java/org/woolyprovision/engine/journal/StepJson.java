package org.woolyprovision.engine.journal;

import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.secret.Secrets;

/** A step's fields in its entry. */
final class StepJson {
    private static final String MASKED = "masked";

    private StepJson() {}

    static void add(Step step, StoredJson json) {
        if (step instanceof Step.OnPath change) {
            json.with("path", change.path().text())
                    .with("before", change.before().toJson())
                    .with("after", change.after().toJson())
                    .with("saved", change.saved());
        } else if (step instanceof Step.Ran ran) {
            json.with("command", ran.description());
            ran.undo().ifPresent(undo -> json.with("undo", toJson(undo)));
            ran.redo().ifPresent(redo -> json.with("redo", toJson(redo)));
        } else if (step instanceof Step.Followup followup) {
            json.with("followup_on", followup.target())
                    .with("order", (long) followup.order())
                    .with("item", followup.item());
            followup.handler().ifPresent(handler -> json.with("handler", handler));
            followup.call().ifPresent(call -> json.with("call", toJson(call)));
        } else if (step instanceof Step.Guarded guarded) {
            json.with("guard", toJson(guarded.call()))
                    .with("settings", guarded.settings())
                    .with("reversed", guarded.reversed());
        }
        // A rollback runs the command or call again, perhaps without the vault, and has to mask what that shows.
        List<String> secrets = Secrets.within(replayed(step));
        if (!secrets.isEmpty()) {
            json.with(MASKED, secrets);
        }
    }

    private static Stream<String> replayed(Step step) {
        if (step instanceof Step.Ran ran) {
            return Stream.concat(ran.undo().stream(), ran.redo().stream()).flatMap(StepJson::texts);
        } else if (step instanceof Step.Followup followup) {
            return followup.call().stream().flatMap(StepJson::texts);
        }
        return step instanceof Step.Guarded guarded ? texts(guarded.call()) : Stream.empty();
    }

    private static Stream<String> texts(Step.Call call) {
        return Stream.concat(Stream.of(call.arguments()), call.environment().values().stream());
    }

    private static Stream<String> texts(Command command) {
        return Stream.of(
                        command.script().stream(),
                        command.words().stream(),
                        command.environment().values().stream(),
                        command.directory().map(HostPath::text).stream())
                .flatMap(texts -> texts);
    }

    static Step from(StoredJson json) {
        if (json.names().contains(MASKED)) {
            json.list(MASKED, String.class).forEach(Secrets::addWhole);
        }
        if (json.names().contains("command")) {
            return new Step.Ran(
                    json.text("command"),
                    json.optional("undo", StoredJson.class).map(StepJson::command),
                    json.optional("redo", StoredJson.class).map(StepJson::command));
        }
        if (json.names().contains("followup_on")) {
            return new Step.Followup(
                    json.optional("handler", String.class),
                    (int) json.number("order"),
                    json.text("followup_on"),
                    json.text("item"),
                    json.optional("call", StoredJson.class).map(StepJson::call));
        }
        if (json.names().contains("guard")) {
            return new Step.Guarded(call(json.object("guard")), json.text("settings"), json.flag("reversed"));
        }
        HostPath path = new HostPath(json.text("path"));
        if (!path.isAbsolute() || (path + "/").contains("/../")) {
            throw new IllegalArgumentException("its path is not absolute");
        }
        return new Step.OnPath(
                path, PathState.from(json.object("before")), PathState.from(json.object("after")), json.flag("saved"));
    }

    private static StoredJson toJson(Step.Call call) {
        return new StoredJson()
                .with("module", call.module())
                .with("arguments", call.arguments())
                .with("environment", toJson(call.environment()))
                .with("may_fail", call.mayFail());
    }

    private static Step.Call call(StoredJson json) {
        return new Step.Call(json.text("module"), json.text("arguments"), environment(json), json.flag("may_fail"));
    }

    private static StoredJson toJson(Map<String, String> environment) {
        StoredJson json = new StoredJson();
        environment.forEach(json::with);
        return json;
    }

    private static StoredJson toJson(Command command) {
        StoredJson json = new StoredJson()
                .with("words", command.words())
                .with("environment", toJson(command.environment()))
                .with("timeout", command.timeout().toString());
        command.script().ifPresent(script -> json.with("script", script));
        command.directory().ifPresent(folder -> json.with("directory", folder.text()));
        command.input()
                .ifPresent(input -> json.with("input", Base64.getEncoder().encodeToString(input.bytes())));
        return json;
    }

    private static Map<String, String> environment(StoredJson holder) {
        StoredJson environment = holder.object("environment");
        return environment.names().stream().collect(Collectors.toMap(name -> name, environment::text));
    }

    private static Command command(StoredJson json) {
        return new Command(
                json.optional("script", String.class),
                json.list("words", String.class),
                environment(json),
                json.optional("directory", String.class).map(HostPath::new),
                json.optional("input", String.class)
                        .map(input -> Content.of(Base64.getDecoder().decode(input))),
                Duration.parse(json.text("timeout")));
    }
}
