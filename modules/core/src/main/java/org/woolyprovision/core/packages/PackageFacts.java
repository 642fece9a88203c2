package org.woolyprovision.core.packages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("package_facts")
@Doc("Sets the fact `packages`: for each installed package's name, a list of its versions.")
public final class PackageFacts implements TaskModule<PackageFacts.Args> {
    private static final String FACT = "packages";
    private static final Pattern ORIGIN = Pattern.compile("(?m)^ *-?\\d+ (.+)\n +release (?:.*,)?o=([^,\n]*)");

    enum Manager {
        AUTO,
        APT,
        RPM,
        DNF,
        DNF5,
        YUM,
        ZYPPER
    }

    enum Strategy {
        FIRST,
        ALL
    }

    record Args(
            @Doc("Whose packages; all but `apt` stand for `rpm`.") @Default("[auto]")
            List<Manager> manager,

            @Doc("Whether to stop at the first manager that has any.") @Default("first")
            Strategy strategy) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<String> tools = args.manager().stream()
                .flatMap(manager -> manager == Manager.AUTO
                        ? Stream.of("apt-get", "rpm")
                        : Stream.of(manager == Manager.APT ? "apt-get" : "rpm"))
                .distinct()
                .toList();
        List<Map<String, @Nullable Object>> found = new ArrayList<>();
        for (String tool : tools) {
            if ((found.isEmpty() || args.strategy() == Strategy.ALL)
                    && Answer.to(Command.of(tool, "--version"), host).succeeded()) {
                found.addAll(tool.equals("rpm") ? ofRpm(host) : ofApt(host));
            }
        }
        if (found.isEmpty()) {
            throw new TaskFailure("the host has no packages of " + String.join(" or ", tools) + "; check \"manager\"");
        }
        Map<String, List<Map<String, @Nullable Object>>> packages = new TreeMap<>();
        found.forEach(each -> packages.computeIfAbsent(String.valueOf(each.get("name")), name -> new ArrayList<>())
                .add(each));
        return Outcome.of(Result.OK
                .setting(FACT, packages)
                .setting("ansible_facts", Map.of(FACT, packages))
                .with("ansible_facts", Map.of(FACT, packages)));
    }

    @Override
    public boolean maySet(String variable, Set<String> argumentNames) {
        return variable.equals(FACT) || variable.equals("ansible_facts");
    }

    private static List<Map<String, @Nullable Object>> ofRpm(HostView host) {
        return host.read(new Rpm.Installed("/")).stream()
                .map(rpm -> {
                    Map<String, @Nullable Object> entry = entry(rpm.name(), rpm.version(), "rpm");
                    entry.put("release", rpm.release());
                    entry.put("epoch", rpm.epoch().equals("0") ? null : Long.valueOf(rpm.epoch()));
                    entry.put("arch", rpm.architecture().equals("(none)") ? null : rpm.architecture());
                    return entry;
                })
                .toList();
    }

    private static List<Map<String, @Nullable Object>> ofApt(HostView host) {
        Dpkg dpkg = host.read(new Dpkg.Query());
        Map<String, AptOffer> offers = AptOffer.of(dpkg.installed(), Optional.empty(), host);
        Map<String, String> origins = new HashMap<>();
        ORIGIN.matcher(Answer.text(Dpkg.query("policy"), "read apt's lists", host))
                .results()
                .forEach(source -> origins.put(source.group(1), source.group(2)));
        return dpkg.packages().entrySet().stream()
                .filter(each -> each.getValue().installed())
                .map(each -> {
                    Dpkg.Entry installed = each.getValue();
                    List<String> sources =
                            offers.getOrDefault(each.getKey(), AptOffer.NONE).sources(installed.version());
                    Map<String, @Nullable Object> entry = entry(each.getKey(), installed.version(), "apt");
                    entry.put("arch", installed.architecture());
                    entry.put("category", installed.section().isEmpty() ? null : installed.section());
                    entry.put("origin", sources.isEmpty() ? "" : origins.getOrDefault(sources.get(0), ""));
                    return entry;
                })
                .toList();
    }

    private static Map<String, @Nullable Object> entry(String name, String version, String source) {
        Map<String, @Nullable Object> entry = new LinkedHashMap<>();
        entry.put("name", name);
        entry.put("version", version);
        entry.put("source", source);
        return entry;
    }
}
