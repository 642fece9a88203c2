package org.woolyprovision.wooly.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;

/** Docker or Podman on a host, and what it has of the server. */
public record Docker(ScriptFields fields) {

    public static Fact<Docker> with(ContainerRuntime runtime, String container, String pinnedImage) {
        return new Query(runtime, container, pinnedImage);
    }

    public ContainerRuntime runtime() {
        return fields.get("runtime").equals(Optional.of("podman")) ? ContainerRuntime.PODMAN : ContainerRuntime.DOCKER;
    }

    public String path() {
        return fields.get("path").orElse("");
    }

    /** Where it keeps images; empty if it does not answer. */
    public Optional<HostPath> root() {
        return fields.get("root").map(HostPath::new);
    }

    public boolean hasPinnedImage() {
        return fields.get("pinned").isPresent();
    }

    /** Whether a container that is not ours has the server's name. */
    public boolean hasForeignContainer() {
        return fields.get("container").filter(label -> !label.equals("server")).isPresent();
    }

    /** The PID namespace of the container of that name, if it runs. */
    public Optional<String> serverNamespace() {
        return fields.get("namespace");
    }

    /** Why it cannot run a container with these GPUs, or with all if none is named, and the remedy. */
    public Optional<String> problem(List<String> uuids) {
        return runtime() == ContainerRuntime.PODMAN ? ofPodman(uuids) : ofDocker();
    }

    Docker withPinnedImage() {
        Map<String, String> values = new HashMap<>(fields.values());
        values.put("pinned", "yes");
        return new Docker(new ScriptFields(values));
    }

    private Optional<String> ofDocker() {
        if (path().isEmpty()) {
            return Optional.of("Docker is not installed.\nInstall Docker or Podman, and the NVIDIA Container Toolkit.");
        }
        return fields.get("error")
                .map(error -> "Docker does not answer: " + error + "\nStart it with \"systemctl enable --now docker\".")
                .or(
                        () -> fields.get("toolkit").isPresent()
                                ? Optional.empty()
                                : Optional.of(
                                        "Docker cannot give a container GPUs, since the NVIDIA Container Toolkit is missing.\nInstall nvidia-container-toolkit, and restart Docker."))
                .or(() -> fields.get("toolkit_error")
                        .map(error -> "the NVIDIA Container Toolkit cannot reach the GPUs: " + error
                                + "\nMake \"nvidia-container-cli info\" work."));
    }

    private Optional<String> ofPodman(List<String> uuids) {
        if (path().isEmpty()) {
            return Optional.of("Podman is not installed.\nInstall it, or unset wooly_runtime.");
        }
        List<String> known = List.of(fields.get("cdi").orElse("").split(" "));
        return fields.get("error")
                .map(error -> "Podman does not work: " + error + "\nMake \"podman info\" work for root.")
                .or(
                        () -> (uuids.isEmpty() ? Stream.of("all") : uuids.stream())
                                .filter(name -> !known.contains(name))
                                .findFirst()
                                .map(
                                        name -> "Podman has no CDI device nvidia.com/gpu=" + name
                                                + ".\nInstall the NVIDIA Container Toolkit, and run \"nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml\"."));
    }

    private record Query(ContainerRuntime runtime, String container, String pinnedImage) implements Fact<Docker> {

        @Override
        public Command command() {
            return Command.script(Docker.class, "docker.sh", runtime.program(), container, pinnedImage)
                    .within(Duration.ofMinutes(1));
        }

        @Override
        public Docker parse(CommandResult result) {
            return new Docker(
                    result.timedOut()
                            ? new ScriptFields(Map.of(
                                    "runtime",
                                    runtime.program(),
                                    "path",
                                    "docker",
                                    "error",
                                    "no answer within a minute"))
                            : ScriptFields.of(result, "Docker"));
        }
    }
}
