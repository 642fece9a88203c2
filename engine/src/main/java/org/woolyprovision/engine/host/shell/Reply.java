package org.woolyprovision.engine.host.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** The replies to requests that went together. */
    List<Reply> split(String token) {
        List<Reply> parts = new ArrayList<>();
        Matcher end = Pattern.compile("\n" + token + " (\\d{3})\n").matcher(raw());
        int start = 0;
        while (end.find()) {
            parts.add(new Reply(Integer.parseInt(end.group(1)), Arrays.copyOfRange(output, start, end.start())));
            start = end.end();
        }
        parts.add(new Reply(status, Arrays.copyOfRange(output, start, output.length)));
        return parts;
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
