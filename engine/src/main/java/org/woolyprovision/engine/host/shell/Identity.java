package org.woolyprovision.engine.host.shell;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.Account;

/**
 * Who a shell is, and where.
 *
 * @param machine equal for shells that see the same files: same boot, host name, root and mount namespace
 * @param groups the numbers of all the user's groups
 * @param folder where the login starts, and so where relative paths do
 * @param stateHome {@code $XDG_STATE_HOME}, or its default
 */
public record Identity(
        String machine,
        String hostName,
        Account user,
        Account group,
        Set<Long> groups,
        int umask,
        String home,
        boolean homeIsWritable,
        String folder,
        String stateHome) {
    private static final Pattern ACCOUNTS =
            Pattern.compile("uid=(\\d{1,10})(?:\\((.*?)\\))? gid=(\\d{1,10})(?:\\((.*?)\\))?(?: .*)?", Pattern.DOTALL);
    private static final Pattern GROUP = Pattern.compile("(?:groups=|,)(\\d{1,10})");

    /** Empty if {@code introduction} is not what serve.sh prints. */
    static Optional<Identity> parse(String inventoryName, String introduction) {
        String[] fields = introduction.split("\0", -1);
        if (fields.length != 9 || !fields[8].strip().matches("[0-7]{1,4}")) {
            return Optional.empty();
        }
        Matcher accounts = ACCOUNTS.matcher(fields[3]);
        if (!accounts.matches()) {
            return Optional.empty();
        }
        Account group = account(accounts.group(3), accounts.group(4));
        Set<Long> groups = new HashSet<>(Set.of(group.id()));
        GROUP.matcher(fields[3]).results().forEach(found -> groups.add(Long.parseLong(found.group(1))));
        String boot = fields[0].isEmpty() ? inventoryName : fields[0];
        return Optional.of(new Identity(
                String.join(" ", boot, fields[1], fields[2]),
                fields[1],
                account(accounts.group(1), accounts.group(2)),
                group,
                Set.copyOf(groups),
                Integer.parseInt(fields[8].strip(), 8),
                fields[4],
                !fields[5].isEmpty(),
                fields[6],
                fields[7].startsWith("/") ? fields[7] : fields[4] + "/.local/state"));
    }

    private static Account account(String id, @Nullable String name) {
        return new Account(name == null ? id : name, Long.parseLong(id));
    }

    public boolean isRoot() {
        return user.id() == 0;
    }
}
