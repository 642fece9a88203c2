package org.woolyprovision.engine.connect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.ssh.SshTarget;

/** Reads the value of ProxyJump. */
final class JumpHosts {
    private static final Pattern HOP = Pattern.compile(
            "(?:ssh://)?(?:(?<user>.+)@)?(?:\\[(?<address>[^\\]]+)]|(?<name>[^:@/\\[\\]]+))(?::(?<port>[^/]+))?/?");

    private JumpHosts() {}

    /**
     * The command that ssh would run for the last hop. Of the host's own command line it gets only {@code -F}, and the
     * hops before it become its ProxyJump.
     */
    static SshCommand last(Setting hops, Optional<Setting> configFile) {
        int comma = hops.value().lastIndexOf(',');
        Matcher hop = HOP.matcher(hops.value().substring(comma + 1));
        if (!hop.matches() || comma == 0) {
            throw hops.wrong("write [USER@]HOST[:PORT], with commas between the hops");
        }
        List<Directive> options = new ArrayList<>();
        add(options, "User", Optional.ofNullable(hop.group("user")).map(hops::with));
        add(options, "Port", Optional.ofNullable(hop.group("port")).map(hops::with));
        if (comma > 0) {
            String before = hops.value().substring(0, comma).replace("%", "%%");
            add(options, "ProxyJump", Optional.of(hops.with(before)));
        }
        Setting host = hops.with(hop.group(hop.group("name") == null ? "address" : "name"));
        return new SshCommand(host, options, configFile, SshTarget.Secrets.NONE, 0);
    }

    private static void add(List<Directive> options, String keyword, Optional<Setting> value) {
        value.ifPresent(setting -> options.add(new Directive(keyword, setting.quoted())));
    }
}
