package org.woolyprovision.engine.host;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.shell.Reply;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.plan.TaskFailure;

/** Requests in order. Neighbours for one shell share a round trip, and none is sent after one has failed. */
final class RequestBatch {
    private final Function<Reply, TaskFailure> failure;
    private @Nullable Waiting waiting;

    private record Waiting(RemoteShell shell, Request request) {}

    RequestBatch(Function<Reply, TaskFailure> failure) {
        this.failure = failure;
    }

    void add(RemoteShell shell, Request request) {
        if (waiting != null && !waiting.shell().equals(shell)) {
            send();
        }
        waiting =
                new Waiting(shell, waiting == null ? request : waiting.request().then(request));
    }

    /** Sends what is waiting, of which there must be some. */
    Reply send() {
        Waiting next = Objects.requireNonNull(waiting);
        waiting = null;
        Reply reply = next.shell().send(next.request());
        if (!reply.succeeded()) {
            throw failure.apply(reply);
        }
        return reply;
    }
}
