package org.woolyprovision.core.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Result;

/** What Ansible adds to a result that names a path, for a path that is only known once a command has run. */
public final class PathInfo {
    /** For {@code stat -c}. */
    public static final String FORMAT = "%f %h %s %u %g %U/%G";

    private static final Pattern LINE = Pattern.compile("(\\p{XDigit}+) (\\d+) (\\d+) (\\d+) (\\d+) (.*)/(.*)");
    private static final int DIRECTORY = 4;
    private static final int LINK = 10;

    private PathInfo() {}

    /** From a line of {@link #FORMAT}; any other line adds nothing. */
    public static Result add(Result result, String line) {
        Matcher said = LINE.matcher(line.strip());
        if (!said.matches()) {
            return result;
        }
        int mode = Integer.parseInt(said.group(1), 16);
        String state = switch (mode >> 12) {
            case DIRECTORY -> "directory";
            case LINK -> "link";
            default -> said.group(2).equals("1") ? "file" : "hard";
        };
        return result.with("state", state)
                .with("mode", "0%03o".formatted(mode & 07777))
                .with("size", Long.parseLong(said.group(3)))
                .with("uid", Long.parseLong(said.group(4)))
                .with("gid", Long.parseLong(said.group(5)))
                .with("owner", said.group(said.group(6).equals("UNKNOWN") ? 4 : 6))
                .with("group", said.group(said.group(7).equals("UNKNOWN") ? 5 : 7));
    }
}
