package org.woolyprovision.engine.host.view;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.shell.Reply;
import org.woolyprovision.engine.host.shell.Request;

/** One round trip: a question, and those that come along because their answers will be wanted. */
final class Trip {

    /** A small read shares the question's patience, or each would add minutes to the wait for a host that hangs. */
    private static final Duration FOR_A_READ = Duration.ofSeconds(1);

    private final List<Request> requests = new ArrayList<>();
    private final List<Consumer<Reply>> takers = new ArrayList<>();

    /** {@code taker} hears only of a reply that succeeded. */
    void bring(Request request, Consumer<Reply> taker) {
        requests.add(request);
        takers.add(taker);
    }

    void bringRead(Request request, Consumer<Reply> taker) {
        bring(request.within(FOR_A_READ), taker);
    }

    Reply make(RemoteShell shell, Request question) {
        List<Reply> replies = shell.sendTogether(
                Stream.concat(Stream.of(question), requests.stream()).toList());
        for (int i = 0; i < takers.size(); i++) {
            if (replies.get(i + 1).succeeded()) {
                takers.get(i).accept(replies.get(i + 1));
            }
        }
        return replies.get(0);
    }
}
