package org.woolyprovision.core.transfer;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.shell.ShellWords;

/**
 * Bytes that a host can read: from a URL, from a file of its own, or sent from the control machine.
 *
 * @param shown its name in plans and messages
 */
record Source(String shown, Map<String, String> variables, Optional<Content> sent) {
    private static final Map<String, String> NONE = Map.of("TRANSFER_URL", "", "TRANSFER_PATH", "");

    static Source of(Url url, UrlOptions access, Map<String, String> moreHeaders) {
        return new Source(url.toString(), access.variables(url, moreHeaders), Optional.empty());
    }

    static Source of(HostPath path) {
        return new Source(path.text(), Map.of("TRANSFER_PATH", path.text()), Optional.empty());
    }

    static Source of(String name, Content content) {
        return new Source(name, Map.of(), Optional.of(content));
    }

    /** Runs {@code calls} to the functions of {@code source.sh}, for as long as that takes. */
    Command command(String calls) {
        Command command =
                Scripts.calling(calls, "source.sh").withEnvironment(NONE).withEnvironment(variables);
        return sent.map(command::withInput).orElse(command);
    }

    CommandResult ask(HostView host, List<String> call) {
        return Scripts.ask(
                host,
                command(ShellWords.join(call))
                        .withEnvironment(host.environment())
                        .withEnvironment(variables));
    }

    /** At most {@code count} bytes from the start. */
    byte[] first(int count, HostView host) {
        return sent.map(content -> part(content, 0, count))
                .orElseGet(() -> bytes(ask(host, List.of("first_bytes", String.valueOf(count))), count));
    }

    /** At most {@code count} bytes from the end. */
    byte[] last(int count, HostView host) {
        return sent.map(content -> part(content, Math.max(0, content.size() - count), count))
                .orElseGet(() -> bytes(ask(host, List.of("last_bytes", String.valueOf(count))), -1));
    }

    /** A reader that was cut off after {@code enough} bytes complains of that, and has not failed. */
    private byte[] bytes(CommandResult result, int enough) {
        byte[] bytes = Base64.getDecoder().decode(result.stdout().strip());
        Response response = Response.of(result);
        if (response.failed() && (response.refused() || bytes.length != enough)) {
            throw unreadable(response);
        }
        return bytes;
    }

    TaskFailure unreadable(Response response) {
        return new TaskFailure("cannot get " + shown + ": " + response.problem()
                + "\nCheck that it is there, and that the host can reach it.");
    }

    private static byte[] part(Content content, long start, int count) {
        try (InputStream in = content.open()) {
            in.skipNBytes(start);
            return in.readNBytes(count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
