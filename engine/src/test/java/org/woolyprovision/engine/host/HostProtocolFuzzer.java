package org.woolyprovision.engine.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.ShellChannel;
import org.woolyprovision.engine.transport.UnreachableException;

/**
 * Whatever a host answers, the task fails or the host is given up. A line of --- parts the answers. In them, ^ stands for
 * NUL and @ for the mark of a command's streams, and an answer that starts with ! has the status 1.
 */
public final class HostProtocolFuzzer {
    private static final HostPath FILE = new HostPath("/d/f");

    private HostProtocolFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Iterator<String> answers =
                List.of(new String(input, ISO_8859_1).split("\n---\n")).iterator();
        try (Hosts hosts = new Hosts(new RunInfo("run", Instant.EPOCH, "site.yml", List.of("a")), false, true)) {
            HostSession host = hosts.session("a", "", () -> new Scripted(answers), Optional.empty(), Optional.of("/d"));
            attempt(() -> host.view().content(FILE));
            attempt(() -> host.view().entries(new HostPath("/d")));
            attempt(() -> perform(host, new Change.RunCommand("run", Command.of("true"), Change.Effect.NONE)));
            attempt(() -> perform(host, new Change.WriteFile(FILE, Content.of("new"), Attributes.KEEP)));
        }
    }

    private static void perform(HostSession host, Change change) {
        host.perform(Origin.of("", "", "a"), List.of(change), Visibility.FULL, true)
                .failure()
                .ifPresent(failure -> {
                    throw failure;
                });
    }

    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (TaskFailure | UnreachableException expected) {
            assertThat(expected.getMessage()).isNotEmpty();
        }
    }

    /** A shell that runs nothing, and ends each answer as the request asks. */
    private static final class Scripted implements Connection, ShellChannel {
        private static final Pattern TOKEN = Pattern.compile("(?m)^(?:serve )?\\w{16,} (\\w{16,})(?:; exit| \\d+)$");
        private static final Pattern MARK = Pattern.compile("(?m)^(?:run|glance) (\\w+)");

        private final Iterator<String> answers;
        private final ByteArrayOutputStream request = new ByteArrayOutputStream();
        private InputStream reply = InputStream.nullInputStream();

        Scripted(Iterator<String> answers) {
            this.answers = answers;
        }

        @Override
        public ShellChannel openShell(Optional<Become> become) {
            return this;
        }

        @Override
        public OutputStream input() {
            return request;
        }

        @Override
        public InputStream output() {
            String whole = request.toString(ISO_8859_1);
            String asked = whole.substring(Math.max(0, whole.lastIndexOf("\nserve ")));
            request.reset();
            Matcher token = TOKEN.matcher(asked);
            if (token.find() && answers.hasNext()) {
                Matcher mark = MARK.matcher(asked);
                String answer = answers.next().replace('^', '\0').replace("@", mark.find() ? mark.group(1) : "@");
                String text = answer.replaceFirst("^!", "") + "\n" + token.group(1)
                        + (answer.startsWith("!") ? " 001\n" : " 000\n");
                reply = new ByteArrayInputStream(text.getBytes(ISO_8859_1));
            }
            return reply;
        }

        @Override
        public String errors() {
            return "";
        }

        @Override
        public void close() {}
    }
}
