package org.woolyprovision.core.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.Result;

/** What Ansible adds to any result that names a path which exists. */
public final class PathInfo {
    /** For {@code stat -c}. */
    public static final String FORMAT = "%f %s %u %g %U/%G";

    private static final Pattern LINE = Pattern.compile("(\\p{XDigit}+) (\\d+) (\\d+) (\\d+) (.*)/(.*)");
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
        Kind kind = mode >> 12 == DIRECTORY ? Kind.DIRECTORY : mode >> 12 == LINK ? Kind.LINK : Kind.FILE;
        return add(
                result, kind, mode, Long.parseLong(said.group(2)), account(said.group(5), said.group(3)), account(said.group(6), said.group(4)));
    }

    public static Result add(Result result, FileState state) {
        return state.exists()
                ? add(result, state.kind(), state.mode().bits(), state.size(), state.owner(), state.group())
                : result;
    }

    private static Account account(String name, String id) {
        return new Account(name.equals("UNKNOWN") ? id : name, Long.parseLong(id));
    }

    private static Result add(Result result, Kind kind, int mode, long size, Account owner, Account group) {
        return result.with("state", kind == Kind.DIRECTORY ? "directory" : kind == Kind.LINK ? "link" : "file")
                .with("mode", "0%03o".formatted(mode & 07777))
                .with("size", size)
                .with("owner", owner.name())
                .with("uid", owner.id())
                .with("group", group.name())
                .with("gid", group.id());
    }
}
