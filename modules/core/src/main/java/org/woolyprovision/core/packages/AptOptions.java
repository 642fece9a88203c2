package org.woolyprovision.core.packages;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A task's arguments as options of apt-get and dpkg. */
final class AptOptions {
    private AptOptions() {}

    /** Each verb gets those that Ansible gives it. The empty one stands for a rollback. */
    static List<String> of(Apt.Args args, String verb) {
        boolean installs = verb.matches("install|build-dep");
        boolean brings = installs || verb.endsWith("upgrade");
        List<String> options = new ArrayList<>(List.of("--option=DPkg::Lock::Timeout=" + args.lockTimeout()));
        forDpkg(args).forEach(option -> options.add("--option=Dpkg::Options::=" + option));
        Map<String, Boolean> flags = new TreeMap<>(Map.of(
                "--force-yes", args.force(),
                "--purge", args.purge() && verb.endsWith("remove"),
                "--auto-remove", args.autoremove() && args.deb().isEmpty() && verb.matches("install|remove|.*upgrade"),
                "--no-remove", args.failOnAutoremove() && brings,
                "--only-upgrade", args.onlyUpgrade() && args.deb().isEmpty() && installs,
                "--fix-broken", args.state().is("fixed") && installs,
                "--allow-unauthenticated", args.allowUnauthenticated(),
                "--allow-downgrades", args.allowDowngrade() && brings,
                "--allow-change-held-packages", args.allowChangeHeldPackages() && !verb.endsWith("upgrade")));
        flags.keySet().stream().filter(flags::get).forEach(options::add);
        args.defaultRelease()
                .filter(release -> brings)
                .ifPresent(release -> options.add("--target-release=" + release));
        // What a file recommends comes only on request, and a rollback brings nothing new.
        (verb.isEmpty()
                        ? Optional.of(false)
                        : args.installRecommends().or(() -> args.deb().map(file -> false)))
                .filter(wanted -> installs || verb.isEmpty())
                .ifPresent(wanted -> options.add("--option=APT::Install-Recommends=" + wanted));
        return options;
    }

    /** The options with which dpkg installs a file by force; empty without {@code force}. */
    static String forcing(Apt.Args args) {
        return args.force() ? String.join(" ", forDpkg(args)) + " --force-all" : "";
    }

    private static List<String> forDpkg(Apt.Args args) {
        return Stream.of(args.dpkgOptions().split(",", -1))
                .filter(option -> !option.isBlank())
                .map(option -> "--" + option.strip())
                .toList();
    }
}
