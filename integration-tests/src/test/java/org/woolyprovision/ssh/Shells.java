package org.woolyprovision.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.woolyprovision.engine.transport.ShellChannel;

/** Talks to a shell as the engine does. */
final class Shells {
    private Shells() {}

    static void send(ShellChannel shell, String command) throws IOException {
        shell.input().write((command + "\n").getBytes(UTF_8));
        shell.input().flush();
    }

    /** The first line that the shell prints after the command is sent, so anything left from the login shows. */
    static String ask(ShellChannel shell, String command) throws IOException {
        send(shell, command);
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = shell.output().read();
                next != '\n';
                next = shell.output().read()) {
            assertThat(next).as(shell::errors).isNotNegative();
            line.write(next);
        }
        return line.toString(UTF_8);
    }

    static void assertCarriesAnyByte(ShellChannel shell, int size) throws IOException {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        String upload = "file=$(mktemp); echo reading; head -c " + size + " >\"$file\"; cat \"$file\"; rm \"$file\"";
        assertThat(ask(shell, upload)).isEqualTo("reading");
        shell.input().write(bytes);
        shell.input().flush();
        assertThat(Arrays.mismatch(shell.output().readNBytes(size), bytes)).isEqualTo(-1);
    }
}
