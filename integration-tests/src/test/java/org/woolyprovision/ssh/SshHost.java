package org.woolyprovision.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.transport.DockerHttpClient;
import com.github.dockerjava.zerodep.ZerodepDockerHttpClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Container;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.dockerclient.TransportConfig;
import org.testcontainers.utility.MountableFile;
import org.woolyprovision.lab.Lab;

/**
 * An unprivileged container with OpenSSH and sudo. It has no network, so its accounts are open to nobody else: a
 * {@link Sshd} carries each connection in.
 */
final class SshHost implements AutoCloseable {
    static final String PASSWORD = "p\"a's$ w0rd;%h";

    private static final Path SCRIPTS =
            Lab.CHECKOUT.resolve("integration-tests/src/test/resources/org/woolyprovision/ssh");

    private final DockerClient docker = DockerClientFactory.instance().client();
    private final String image = "wooly-provision-test-sshd:" + UUID.randomUUID();
    private final GenericContainer<?> container = new GenericContainer<>(image);

    void start(Keys keys) throws IOException, InterruptedException {
        importImage(keys.folder().resolveSibling("image.tar"));
        container
                .withNetworkMode("none")
                .withTmpFs(Map.of("/tmp", "rw,noexec,mode=1777"))
                .withImagePullPolicy(name -> false)
                .withCommand("sleep", "3600")
                .withCopyFileToContainer(MountableFile.forHostPath(keys.folder()), "/keys")
                .withCopyFileToContainer(MountableFile.forHostPath(SCRIPTS.resolve("accounts.sh")), "/accounts.sh")
                .start();
        Container.ExecResult result = container.execInContainer("sh", "/accounts.sh", PASSWORD);
        assertThat(result.getExitCode()).as(result.getStderr()).isZero();
    }

    private void importImage(Path archive) throws IOException, InterruptedException {
        Process build = new ProcessBuilder(SCRIPTS.resolve("image.sh").toString(), Lab.CHECKOUT.toString())
                .redirectOutput(archive.toFile())
                .start();
        String said = new String(build.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(build.waitFor()).as(said).isZero();
        // docker-java's own import command does not send the archive's bytes.
        TransportConfig engine = DockerClientFactory.instance().getTransportConfig();
        try (DockerHttpClient http = new ZerodepDockerHttpClient.Builder()
                        .dockerHost(engine.getDockerHost())
                        .sslConfig(engine.getSslConfig())
                        .build();
                InputStream files = Files.newInputStream(archive);
                DockerHttpClient.Response response = http.execute(DockerHttpClient.Request.builder()
                        .method(DockerHttpClient.Request.Method.POST)
                        .path("/images/create?fromSrc=-&repo=" + image)
                        .body(files)
                        .build())) {
            assertThat(response.getBody()).asString(StandardCharsets.UTF_8).contains("sha256:");
        }
    }

    /** A server on a loopback port of this machine, with lines that go before those of its sshd_config. */
    Sshd serve(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of("/usr/sbin/sshd", "-i"));
        Stream.of(options).map(option -> "-o" + option).forEach(command::add);
        return new Sshd(docker, container.getContainerId(), command);
    }

    @Override
    public void close() {
        container.stop();
        docker.removeImageCmd(image).withForce(true).exec();
    }
}
