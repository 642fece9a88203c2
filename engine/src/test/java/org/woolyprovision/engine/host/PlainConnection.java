package org.woolyprovision.engine.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.ShellChannel;

/** Starts a given shell directly, in a folder that is also its home. Root becomes other users with setpriv. */
final class PlainConnection implements Connection {
    private final String shell;
    private final Path home;
    private final List<ShellChannel> channels = new CopyOnWriteArrayList<>();

    PlainConnection(String shell, Path home) {
        this.shell = shell;
        this.home = home;
    }

    @Override
    public ShellChannel openShell(Optional<Become> become) {
        List<String> words = new ArrayList<>();
        become.ifPresent(
                user -> words.addAll(List.of("setpriv", "--reuid=" + user, "--regid=65534", "--clear-groups")));
        words.addAll(List.of(shell.split(" ")));
        ProcessBuilder builder = new ProcessBuilder(words).directory(home.toFile());
        builder.environment().putAll(Map.of("HOME", home.toString(), "LC_ALL", "C.UTF-8", "PATH", "/usr/bin:/bin"));
        builder.environment().remove("XDG_STATE_HOME");
        try {
            channels.add(new Channel(builder.start()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return channels.get(channels.size() - 1);
    }

    @Override
    public void close() {
        channels.forEach(ShellChannel::close);
    }

    private record Channel(Process process) implements ShellChannel {
        @Override
        public OutputStream input() {
            return process.getOutputStream();
        }

        @Override
        public InputStream output() {
            return process.getInputStream();
        }

        @Override
        public String errors() {
            return "";
        }

        @Override
        public void close() {
            try {
                input().close();
            } catch (IOException e) {
                process.destroy();
            }
            process.onExit().join();
        }
    }
}
