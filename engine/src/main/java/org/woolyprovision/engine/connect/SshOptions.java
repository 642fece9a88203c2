package org.woolyprovision.engine.connect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.ssh.HostPatterns;

/** The ssh options that apply to one host. As in OpenSSH, the first value of an option holds. */
final class SshOptions {
    private final Map<String, List<Setting>> given = new HashMap<>();
    private final List<Directive> unknown = new ArrayList<>();
    private Optional<Directive> proxy = Optional.empty();

    void add(Directive directive) {
        String keyword = directive.keyword();
        if (SshKeywords.isKnown(keyword)) {
            // "ProxyJump none" rules out later jump hosts only, where "ProxyCommand none" rules out both kinds.
            boolean firstJump = directive.is("ProxyJump") && all(keyword).isEmpty() && !isNone(directive);
            if (proxy.isEmpty() && (firstJump || directive.is("ProxyCommand"))) {
                proxy = Optional.of(directive);
            }
            given.computeIfAbsent(keyword, unused -> new ArrayList<>()).add(directive.setting());
        } else if (first("IgnoreUnknown")
                .filter(names -> HostPatterns.listed(names.lowerCase(), keyword.toLowerCase(Locale.ROOT)))
                .isEmpty()) {
            unknown.add(directive);
        }
    }

    /** The option's value, which is one word. */
    Optional<Setting> first(String option) {
        return line(option).map(Setting::oneWord);
    }

    /** The option's value as it was written. */
    Optional<Setting> line(String option) {
        return all(option).stream().findFirst();
    }

    /** For the options whose values add up. */
    List<Setting> all(String option) {
        return given.getOrDefault(option, List.of());
    }

    boolean isOn(String option, boolean usual) {
        return first(option).map(Setting::isOn).orElse(usual);
    }

    /** ProxyJump or ProxyCommand, whichever came first, unless that is {@code none}. */
    Optional<Directive> proxy() {
        return proxy.filter(chosen -> !isNone(chosen));
    }

    private static boolean isNone(Directive proxy) {
        return proxy.setting().lowerCase().matches("(none|\"none\")(\\s+#.*)?");
    }

    int port() {
        return first("Port").map(port -> port.number(1, 65_535)).orElse(22);
    }

    String user() {
        return first("User").map(Setting::value).orElse(System.getProperty("user.name"));
    }

    void refuseWhatWeLack(Diagnostics problems) {
        unknown.forEach(directive -> problems.add(
                Diagnostic.of("the ssh option " + directive.setting().origin() + " is not known")
                        .suggesting(directive.keyword(), SshKeywords.all(), "remove it, or name it in IgnoreUnknown")));
        SshKeywords.LACKING.forEach((keyword, nearest) -> line(keyword)
                .filter(setting -> !setting.lowerCase().matches("\"?(no|false|none)\"?(\\s+#.*)?"))
                .ifPresent(setting -> problems.add(Diagnostic.of(
                                "the ssh option " + setting.origin() + " is not supported")
                        .withRemedy(nearest + "; to go on without it, first set it to "
                                + (List.of("CheckHostIP", "ProxyUseFdpass").contains(keyword) ? "no" : "none")
                                + " for this host"))));
    }
}
