package org.woolyprovision.cli.notify;

import java.io.IOException;

/** A way to tell somebody. */
public sealed interface Channel permits CommandChannel, Webhook {
    /** Names the channel in messages, and in the record of what it was told. */
    String word();

    /** Throws an {@code InputException} if the channel is set up wrongly. It sends nothing. */
    default void probe() {}

    /** The exception's message says why the news did not arrive, and holds no secret. */
    void send(News news) throws IOException;
}
