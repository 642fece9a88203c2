package org.woolyprovision.core.facts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named({"setup", "gather_facts"})
@Doc("Sets `ansible_facts` and the `ansible_*` variables that describe the host.")
public final class Setup implements TaskModule<Setup.Args> {
    private static final String PREFIX = "ansible_";
    private static final String ALL = "ansible_facts";
    private static final Pattern NAMES =
            Pattern.compile("gather_subset|module_setup|ansible_(facts|local|env|lsb|dns|fips"
                    + "|(distribution|os_family|kernel|machine|system|user|userspace|real|effective|processor|virtualization"
                    + "|selinux|bios|board|chassis|product|ssh_host_key)(_\\w+)?|architecture|hostname|nodename|fqdn|domain"
                    + "|(mem|swap)(total|free)_mb|memory_mb|mounts|flags|uptime_seconds|loadavg|date_time|apparmor"
                    + "|(proc_)?cmdline|(pkg|service)_mgr|interfaces|default_ipv[46]|all_ipv[46]_addresses"
                    + "|lo|(en|ib|wl|br|veth)\\w+|[a-z]+\\d[\\w.]*)");

    record Args(
            @Doc("Which groups of facts: `all`, `min`, `hardware`, `network`, `virtual` and so on; `!` leaves one out.")
            @Default("[all]")
            List<String> gatherSubset,

            @Doc("Keeps only the facts whose names match one of these patterns.") @Default("[]")
            List<String> filter,

            @Doc("Seconds to wait for the sizes of mounts, and for the host's full name.") @Default("10")
            int gatherTimeout,

            @Doc("The folder of the `*.fact` files and programs that make up `ansible_local`.")
            @Default("/etc/ansible/facts.d")
            String factPath) {
        Args {
            Subset.chosenBy(gatherSubset);
            if (gatherTimeout < 0) {
                throw new IllegalArgumentException("\"gather_timeout\" cannot be negative");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Set<Subset> subsets = Subset.chosenBy(args.gatherSubset());
        String folder = subsets.contains(Subset.LOCAL) ? Expansion.expand(args.factPath(), host) : "";
        Answers answers = host.read(new SystemFacts(subsets, args.gatherTimeout(), folder, host.environment()));
        Predicate<String> kept = filter(args.filter());
        Map<String, Object> prefixed = new TreeMap<>();
        for (Subset subset : subsets) {
            subset.facts(answers).forEach((name, value) -> prefixed.put(PREFIX + name.replace('-', '_'), value));
        }
        prefixed.put("gather_subset", args.gatherSubset());
        prefixed.put("module_setup", true);
        prefixed.keySet().removeIf(kept.negate());
        Map<String, Object> bare = new TreeMap<>();
        // Of all the facts, only the local ones keep their prefix in ansible_facts.
        prefixed.forEach((name, value) -> bare.put(name.replaceFirst("^ansible_(?!local$)", ""), value));
        Map<String, @Nullable Object> variables = new LinkedHashMap<>(prefixed);
        // The name of an interface must not pass for a setting of the connection.
        variables.keySet().removeIf(Setup::steersTheRun);
        variables.put(ALL, bare);
        return Outcome.of(Result.OK.with(ALL, prefixed).setting(variables).warning(LocalFacts.warnings(answers)));
    }

    private static boolean steersTheRun(String name) {
        return name.matches("ansible_(host|port|user|password|connection|timeout|become.*|ssh_(?!host_key_.*_public).*"
                + "|private_key.*|sudo.*|shell_.*|.*_interpreter)");
    }

    private static Predicate<String> filter(List<String> patterns) {
        if (patterns.isEmpty() || patterns.contains("")) {
            return name -> true;
        }
        return Wildcard.anyOf(patterns.stream()
                .flatMap(pattern -> Stream.of(pattern, PREFIX + pattern))
                .toList());
    }

    @Override
    public boolean maySet(String variable, Set<String> argumentNames) {
        return NAMES.matcher(variable).matches() && !steersTheRun(variable);
    }
}
