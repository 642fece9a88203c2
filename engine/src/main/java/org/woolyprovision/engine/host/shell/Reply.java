package org.woolyprovision.engine.host.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import org.woolyprovision.engine.plan.Content;

/** What a request printed, errors included, and the status of its last call. */
public final class Reply {
    /** The path is not in the state that the change was planned against. */
    public static final int CHANGED_MEANWHILE = 90;
    /** The staged file does not have the checksum of what was sent. */
    public static final int DAMAGED_IN_TRANSIT = 91;
    /** Another run holds the lock; the text says which. */
    public static final int LOCKED = 92;
    /** The journal could not be written. */
    public static final int NOT_RECORDED = 93;
    /** The state folder belongs to another user. */
    public static final int FOREIGN_FOLDER = 94;

    private final int status;
    private final byte[] output;

    Reply(int status, byte[] output) {
        this.status = status;
        this.output = output;
    }

    public int status() {
        return status;
    }

    public boolean succeeded() {
        return status == 0;
    }

    public Content content() {
        return Content.of(output);
    }

    public String text() {
        return new String(output, UTF_8);
    }

    /** One character for each byte, for finding offsets. */
    String raw() {
        return new String(output, StandardCharsets.ISO_8859_1);
    }

    /** The system's own words at the end of an error message, such as "Permission denied". */
    public String reason() {
        return reasonIn(text());
    }

    public static String reasonIn(String message) {
        String text = message.strip();
        return text.substring(text.lastIndexOf(": ") + 1).strip();
    }
}
