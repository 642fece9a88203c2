package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import net.schmizz.sshj.common.IOUtils;

/** A TCP connection. */
record SocketLink(Socket socket) implements Link {

    /** Tries each address of the host in turn. */
    static Link to(SshTarget target, Route.Direct route) {
        IOException failure = new UnknownHostException("it has no address of the kind that AddressFamily asks for");
        for (InetAddress address : addresses(target, route.family())) {
            Socket socket = new Socket(Proxy.NO_PROXY);
            try {
                int limit = (int) target.timing().connect().toMillis();
                socket.setTcpNoDelay(true);
                socket.setKeepAlive(true);
                // This bounds the wait for the greeting; afterwards sshj reads on through such timeouts.
                socket.setSoTimeout(limit);
                if (route.from().isPresent()) {
                    bind(socket, route.from().get());
                }
                socket.connect(new InetSocketAddress(address, target.port()), limit);
                return new SocketLink(socket);
            } catch (IOException e) {
                IOUtils.closeQuietly(socket);
                failure = e;
            }
        }
        throw explain(target, failure);
    }

    private static void bind(Socket socket, String from) throws IOException {
        try {
            socket.bind(new InetSocketAddress(from, 0));
        } catch (IOException e) {
            throw new IOException("the BindAddress " + from + " is not this machine's", e);
        }
    }

    private static List<InetAddress> addresses(SshTarget target, Route.Family family) {
        try {
            return Stream.of(InetAddress.getAllByName(target.host()))
                    .filter(family::has)
                    .toList();
        } catch (UnknownHostException e) {
            throw new NoAnswer(
                    "the name " + target.host() + " is unknown. Check its spelling, or set "
                            + target.setting("ansible_host", "HostName") + " to the host's address.",
                    e);
        }
    }

    private static NoAnswer explain(SshTarget target, IOException failure) {
        if (failure instanceof SocketTimeoutException) {
            return NoAnswer.timedOut(target, "", failure);
        }
        if (failure instanceof ConnectException
                && String.valueOf(failure.getMessage()).contains("refused")) {
            return new NoAnswer(
                    target.address() + " refused the connection. Check that sshd runs there, and "
                            + target.setting("ansible_port", "Port") + ".",
                    failure);
        }
        return new NoAnswer(
                "cannot connect to " + target.address() + ": " + failure.getMessage()
                        + ". Check that the host is up, and " + target.setting("ansible_host", "HostName") + ".",
                failure);
    }

    @Override
    public InputStream input() throws IOException {
        return socket.getInputStream();
    }

    @Override
    public OutputStream output() throws IOException {
        return socket.getOutputStream();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(socket);
    }
}
