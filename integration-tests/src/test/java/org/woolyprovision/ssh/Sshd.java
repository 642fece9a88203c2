package org.woolyprovision.ssh;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Listens on loopback and, like inetd, starts a real sshd in the container for each connection. */
final class Sshd implements AutoCloseable {
    private final DockerClient docker;
    private final String container;
    private final List<String> command;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    private final List<Socket> clients = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile boolean frozen;
    private volatile int unwelcome;

    Sshd(DockerClient docker, String container, List<String> command) throws IOException {
        this.docker = docker;
        this.container = container;
        this.command = command;
        threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                if (clients.size() <= unwelcome) {
                    client.close();
                } else {
                    threads.submit(() -> serve(client));
                }
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** As known_hosts spells it. */
    String name() {
        return "[127.0.0.1]:" + port();
    }

    int connections() {
        return clients.size();
    }

    /** Hangs up on the first connections, as sshd does beyond MaxStartups. */
    void turnAway(int count) {
        unwelcome = count;
    }

    /** Carries nothing more and closes nothing, like a host that lost power. */
    void freeze() {
        frozen = true;
    }

    private Void serve(Socket client) throws IOException, InterruptedException {
        try (client;
                ResultCallback.Adapter<Frame> output = toClient(client)) {
            client.setTcpNoDelay(true);
            String execution = docker.execCreateCmd(container)
                    .withAttachStdin(true)
                    .withAttachStdout(true)
                    .withAttachStderr(true)
                    .withCmd(command.toArray(String[]::new))
                    .exec()
                    .getId();
            docker.execStartCmd(execution)
                    .withStdIn(fromClient(client))
                    .exec(output)
                    .awaitCompletion();
        }
        return null;
    }

    private InputStream fromClient(Socket client) throws IOException {
        return new FilterInputStream(client.getInputStream()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                // docker-java's copying thread throws whenever either end hangs up.
                Thread.currentThread().setUncaughtExceptionHandler((thread, hangUp) -> {});
                int count = in.read(bytes, offset, length);
                holdIfFrozen();
                return count;
            }
        };
    }

    private ResultCallback.Adapter<Frame> toClient(Socket client) {
        return new ResultCallback.Adapter<>() {
            @Override
            public void onNext(Frame frame) {
                holdIfFrozen();
                try {
                    if (frame.getStreamType() == StreamType.STDOUT) {
                        client.getOutputStream().write(frame.getPayload());
                    }
                } catch (IOException e) {
                    onComplete();
                }
            }
        };
    }

    private void holdIfFrozen() {
        if (frozen) {
            closed.join();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket client : clients) {
            client.close();
        }
        closed.complete(null);
        threads.shutdownNow();
    }
}
