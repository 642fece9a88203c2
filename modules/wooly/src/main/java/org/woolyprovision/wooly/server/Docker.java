package org.woolyprovision.wooly.server;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;

/**
 * Docker on a host, and what it has of the server.
 *
 * @param problem why it cannot run a container with GPUs, with the remedy
 * @param root where it keeps images
 * @param hasForeignContainer whether a container that is not ours has the server's name
 * @param serverNamespace the PID namespace of our container, if that runs
 */
public record Docker(
        String path,
        Optional<String> problem,
        Optional<HostPath> root,
        boolean hasPinnedImage,
        boolean hasForeignContainer,
        Optional<String> serverNamespace) {

    public static Fact<Docker> with(String container, String pinnedImage) {
        return new Query(container, pinnedImage);
    }

    Docker withPinnedImage() {
        return new Docker(path, problem, root, true, hasForeignContainer, serverNamespace);
    }

    private record Query(String container, String pinnedImage) implements Fact<Docker> {

        @Override
        public Command command() {
            return Command.script(Docker.class, "docker.sh", container, pinnedImage)
                    .within(Duration.ofMinutes(1));
        }

        @Override
        public Docker parse(CommandResult result) {
            Fields fields = result.timedOut()
                    ? new Fields(Map.of("path", "docker", "error", "no answer within a minute"))
                    : Fields.of(result, "Docker");
            boolean foreign = fields.get("container")
                    .filter(label -> !label.equals("server"))
                    .isPresent();
            return new Docker(
                    fields.get("path").orElse(""),
                    problem(fields),
                    fields.get("root").map(HostPath::new),
                    fields.get("pinned").isPresent(),
                    foreign,
                    fields.get("namespace").filter(namespace -> !foreign));
        }

        private static Optional<String> problem(Fields fields) {
            if (fields.get("path").isEmpty()) {
                return Optional.of("Docker is not installed.\nInstall Docker and the NVIDIA Container Toolkit.");
            }
            return fields.get("error")
                    .map(error ->
                            "Docker does not answer: " + error + "\nStart it with \"systemctl enable --now docker\".")
                    .or(
                            () -> fields.get("toolkit").isPresent()
                                    ? Optional.empty()
                                    : Optional.of(
                                            "Docker cannot give a container GPUs, since the NVIDIA Container Toolkit is missing.\nInstall nvidia-container-toolkit, and restart Docker."))
                    .or(() -> fields.get("toolkit_error")
                            .map(error -> "the NVIDIA Container Toolkit cannot reach the GPUs: " + error
                                    + "\nMake \"nvidia-container-cli info\" work."));
        }
    }
}
