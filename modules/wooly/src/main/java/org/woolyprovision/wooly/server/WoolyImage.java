package org.woolyprovision.wooly.server;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_image")
@Doc("Pulls or loads the server's image once, and gives it a local name that no later pull can move.")
public final class WoolyImage implements TaskModule<WoolyImage.Args> {

    public record Args(
            @Doc("The image, and its archive or revision.") ServerImage image,

            @Doc("What runs the server's container.") @Default("auto")
            ContainerRuntime runtime,

            @Doc("The server container's name.") String container,
            @Doc("The user at the image's registry.") Optional<String> username,

            @Doc("That user's password. It is not kept on the host.")
            Optional<String> password,

            @Doc("The way to the registry, which Podman takes from here. Docker's is set by `wooly_proxy`.")
            Optional<Proxy> proxy,

            @Doc("Seconds that pulling or loading may take.") @Default("3600")
            int timeout) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        ServerImage image = args.image();
        String pinned = image.pinned();
        Fact<Docker> fact = Docker.with(args.runtime(), args.container(), pinned);
        Docker docker = host.read(fact);
        Result result = Result.OK.with("pinned_image", pinned);
        if (docker.hasPinnedImage()) {
            return Outcome.of(result);
        }
        String from = image.archive().isPresent() ? "archive" : image.revision().isPresent() ? "registry" : "anywhere";
        String runtime = docker.runtime().program();
        Command pin = Command.script(
                        WoolyImage.class,
                        "pin.sh",
                        runtime,
                        from,
                        image.name(),
                        pinned,
                        image.registry(),
                        image.withRegistry())
                .withEnvironment(Map.of(
                        "REGISTRY_USER",
                        args.username().orElse(""),
                        "REGISTRY_PASSWORD",
                        args.password().orElse("")))
                .withEnvironment(args.proxy()
                        .filter(proxy -> docker.runtime() == ContainerRuntime.PODMAN)
                        .map(Proxy::environment)
                        .orElse(Map.of()))
                .within(Duration.ofSeconds(args.timeout()));
        String how = image.archive()
                .map(archive -> "load " + image.name() + " from " + archive.written())
                .orElse("pull " + image.name());
        Change change = new Change.RunCommand(
                        how + ", and pin it as " + pinned,
                        image.archive()
                                .map(archive -> pin.withInput(Content.of(archive.path())))
                                .orElse(pin),
                        Change.Effect.DECLARED)
                .undoneBy(Command.script(WoolyImage.class, "unpin.sh", runtime, pinned))
                .setting(fact, docker.withPinnedImage());
        String remedy = image.archive().isPresent()
                ? "Check the archive, and the free space in Docker's folder."
                : "Check the image's name, wooly_registry_username and the node's way to the registry, or set wooly_server_archive to a file from \"docker save\".";
        return Outcome.of(change)
                .reporting(result)
                .then(results -> results.get(0).succeeded()
                        ? result
                        : result.failing(
                                "could not " + how + ": " + results.get(0).explanation() + "\n" + remedy));
    }
}
