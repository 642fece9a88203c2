package org.woolyprovision.engine.host.shell;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.shell.ShellWords;

/**
 * Calls to the shell library's functions, made in one round trip. They stop at the first that fails.
 *
 * @param payload streamed after the calls, for the one of them that reads it
 * @param patience how long the host may take before it counts as lost
 */
public record Request(String calls, Optional<Content> payload, Duration patience) {
    private static final Duration USUAL_PATIENCE = Duration.ofMinutes(5);
    private static final long SLOWEST_BYTES_PER_SECOND = 50_000;

    public static Request of(String function, String... arguments) {
        return of(function, List.of(arguments));
    }

    public static Request of(String function, List<String> arguments) {
        String words = ShellWords.join(arguments);
        if (words.indexOf('\0') >= 0) {
            throw new TaskFailure("a command or a path holds a NUL character, which no host can take; remove it");
        }
        // A line break is always inside single quotes, and the request must stay one line.
        return new Request(function + " " + words.replace("\n", "'\"$newline\"'"), Optional.empty(), USUAL_PATIENCE);
    }

    public Request sending(Content content) {
        return new Request(calls, Optional.of(content), patience).handling(content.size());
    }

    /** Allows time to move or hash this many bytes. */
    public Request handling(long bytes) {
        return within(patience.plusSeconds(bytes / SLOWEST_BYTES_PER_SECOND));
    }

    public Request within(Duration limit) {
        return new Request(calls, payload, limit);
    }

    public Request then(Request next) {
        Duration longer = patience.compareTo(next.patience) > 0 ? patience : next.patience;
        return new Request(calls + " && " + next.calls, payload.or(next::payload), longer);
    }

    /** Both, whatever the status of this one, with a reply that {@link Reply#split} takes apart at {@code token}. */
    Request andAfter(String token, Request next) {
        return new Request(
                calls + "; conclude $? " + token + "; " + next.calls,
                payload.or(next::payload),
                patience.plus(next.patience));
    }

    @Override
    public String toString() {
        return "a request of " + calls.length() + " characters";
    }
}
