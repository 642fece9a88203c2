package org.woolyprovision.ssh;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.TransportConfig;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Running;
import org.woolyprovision.lab.SlurmRelease;

/** Offers Testcontainers the Docker engine of a lab host, on a machine that has no engine of its own. */
public final class LabEngine extends DockerClientProviderStrategy {
    private static Lab lab;
    private static Running anchor;

    @Override
    public String getDescription() {
        return "the Docker engine of a lab host";
    }

    @Override
    protected boolean isApplicable() {
        return System.getenv("DOCKER_HOST") == null && !Files.exists(Path.of("/var/run/docker.sock"));
    }

    @Override
    protected int getPriority() {
        return Integer.MAX_VALUE;
    }

    @Override
    protected boolean isPersistable() {
        return false;
    }

    @Override
    public TransportConfig getTransportConfig() {
        return TransportConfig.builder().dockerHost(socket()).build();
    }

    /** Testcontainers would otherwise ask for a bridge network, which the lab's engine lacks. */
    @Override
    public String getDockerHostIpAddress() {
        return "127.0.0.1";
    }

    /** A host's files show under /proc for as long as a process of ours stays on it. */
    private static synchronized URI socket() {
        if (lab == null) {
            lab = Lab.up(SlurmRelease.V24_11);
            lab.exec("gpu01", "systemctl", "start", "docker").expectExit(0);
            anchor = lab.startOn("gpu01", "sh", "-c", "echo arrived; exec sleep infinity");
            Await.until("a process is on the host", () -> anchor.output().contains("arrived"));
        }
        return URI.create("unix:///proc/" + anchor.pid() + "/root/run/docker.sock");
    }

    static synchronized void release() {
        if (lab != null) {
            anchor.close();
            lab.close();
            lab = null;
            // At exit Testcontainers sweeps its engine once more, and this one has gone with all that was on it.
            Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
                if (thread.getThreadGroup() != DockerClientFactory.TESTCONTAINERS_THREAD_GROUP) {
                    failure.printStackTrace();
                }
            });
        }
    }
}
