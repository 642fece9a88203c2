package org.woolyprovision.engine.host.view;

import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.shell.Reply;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Access;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Inode;

/** Asks, in one round trip, for everything on the way to some paths. */
final class Probe {
    private static final long LARGEST_FILE_HASHED_AHEAD = 2 << 20;
    private static final String TIME = "(-?\\d{1,15}(?:\\.\\d{1,9})?)";
    private static final Pattern STAT = Pattern.compile("\\+([0-9a-f]{1,7}) (\\d{1,18}) " + TIME
            + " (\\d{1,18}) (\\d{1,10}) (\\d{1,10}) (\\d{1,20}) (\\d{1,20}) " + TIME + " " + TIME
            + " (\\d{1,18}) (\\d{1,18}) ([0-9a-f]{1,8}) ([0-9a-f]{1,8}) (.*)/(.*)");
    private static final Pattern CHECKSUM = Pattern.compile("(\\\\?)([0-9a-f]{64})  (.*)", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private Probe() {}

    static Request request(Collection<HostPath> paths, boolean withChecksums) {
        List<String> arguments =
                new ArrayList<>(List.of(Long.toString(withChecksums ? LARGEST_FILE_HASHED_AHEAD : -1)));
        paths.forEach(path -> arguments.add(path.text()));
        return Request.of("probe", arguments);
    }

    static Map<String, PathNode> parse(RemoteShell shell, Reply reply) {
        String[] fields = reply.text().split("\0", -1);
        int count = fields.length / 3;
        String[] lines = fields[fields.length - 1].split("\n");
        if (fields.length % 3 != 2 || lines.length < count) {
            throw shell.nonsense();
        }
        Map<String, PathNode> nodes = new HashMap<>();
        for (int i = 0; i < count; i++) {
            nodes.put(fields[3 * i], node(lines[i], fields[3 * i + 1], fields[3 * i + 2]));
        }
        for (int i = count; i < lines.length; i++) {
            Matcher line = CHECKSUM.matcher(lines[i]);
            if (line.matches()) {
                String path = line.group(1).isEmpty() ? line.group(3) : unescape(line.group(3));
                nodes.computeIfPresent(path, (key, node) -> node.withChecksum(line.group(2)));
            }
        }
        return nodes;
    }

    private static PathNode node(String line, String access, String linkTarget) {
        Matcher stat = STAT.matcher(line);
        if (!stat.matches()) {
            boolean absent = line.contains("No such file or directory") || line.contains("Not a directory");
            return absent ? PathNode.ABSENT : PathNode.unreadable(Reply.reasonIn(line));
        }
        int mode = Integer.parseInt(stat.group(1), 16);
        Kind kind = switch (mode >> 12) {
            case 010 -> Kind.FILE;
            case 004 -> Kind.DIRECTORY;
            case 012 -> Kind.LINK;
            default -> Kind.OTHER;
        };
        if (kind == Kind.LINK && linkTarget.isEmpty()) {
            return PathNode.unreadable("it is a link whose target cannot be read");
        }
        // The shell's tests go through a link; the link itself denies nothing.
        String granted = kind == Kind.LINK ? "rwx" : access;
        FileState state = new FileState(
                kind,
                new FileMode(mode & 07777),
                account(stat.group(15), stat.group(5)),
                account(stat.group(16), stat.group(6)),
                Long.parseLong(stat.group(2)),
                time(stat.group(3)),
                kind == Kind.LINK ? linkTarget : "",
                granted.chars().mapToObj(Probe::access).collect(Collectors.toUnmodifiableSet()),
                inode(stat, mode >> 12));
        return PathNode.of(state);
    }

    private static Inode inode(Matcher stat, int type) {
        long major = Long.parseLong(stat.group(13), 16);
        long minor = Long.parseLong(stat.group(14), 16);
        return new Inode(
                new BigInteger(stat.group(7)).longValue() & Long.MAX_VALUE,
                new BigInteger(stat.group(8)).longValue(),
                Long.parseLong(stat.group(4)),
                time(stat.group(9)),
                time(stat.group(10)),
                Long.parseLong(stat.group(11)),
                Long.parseLong(stat.group(12)),
                type,
                // As makedev(3) packs them.
                ((major & ~0xfffL) << 32) | ((minor & ~0xffL) << 12) | ((major & 0xfff) << 8) | (minor & 0xff));
    }

    private static Instant time(String text) {
        int point = text.indexOf('.');
        long nanos = point < 0 ? 0 : Long.parseLong((text + "00000000").substring(point + 1, point + 10));
        return Instant.ofEpochSecond(
                Long.parseLong(point < 0 ? text : text.substring(0, point)), text.startsWith("-") ? -nanos : nanos);
    }

    private static Access access(int letter) {
        return switch (letter) {
            case 'r' -> Access.READ;
            case 'w' -> Access.WRITE;
            default -> Access.EXECUTE;
        };
    }

    private static Account account(String name, String id) {
        return new Account(name.equals("UNKNOWN") ? id : name, Long.parseLong(id));
    }

    private static String unescape(String name) {
        return ESCAPE.matcher(name).replaceAll(escape -> switch (escape.group(1)) {
            case "n" -> "\n";
            case "r" -> "\r";
            default -> Matcher.quoteReplacement(escape.group(1));
        });
    }
}
