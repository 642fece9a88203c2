package org.woolyprovision.core.packages;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("apt")
@Doc("Installs, upgrades or removes packages with apt-get.")
public final class Apt implements TaskModule<Apt.Args> {
    record State(String word) {
        static State parse(String word) {
            if (!word.matches("present|absent|latest|build-dep|fixed")) {
                throw new IllegalArgumentException(
                        "expected one of present, absent, latest, build-dep, fixed, not \"" + word + '"');
            }
            return new State(word);
        }

        boolean is(String other) {
            return word.equals(other);
        }
    }

    enum Upgrade {
        NO,
        SAFE,
        FULL;

        static Upgrade parse(String word) {
            return switch (word) {
                case "no", "False" -> NO;
                case "yes", "True", "safe" -> SAFE;
                case "dist", "full" -> FULL;
                default ->
                    throw new IllegalArgumentException(
                            "expected one of no, yes, safe, dist, full, not \"" + word + '"');
            };
        }
    }

    record Args(
            @Doc("The packages: `foo`, `foo=1.2*`, `foo>=1.2` or `foo*`. With `state: latest`, `*` is all.")
            @Alias({"package", "pkg"})
            Optional<List<AptSpec>> name,

            @Doc("`present`, `absent`, `latest`, `build-dep` or `fixed`.") @Default("present")
            State state,

            @Doc("A file on the host or a URL to install; several have commas between them.")
            Optional<String> deb,

            @Doc("Upgrades all: `yes` or `safe` removes nothing, `dist` or `full` may.")
            Optional<Upgrade> upgrade,

            @Doc("Whether to update the lists first.") @Alias("update-cache") @Default("false")
            boolean updateCache,

            @Doc("Updates the lists only if they are older than this many seconds.") @Default("0")
            int cacheValidTime,

            @Doc("How often to try the update.") @Default("5")
            int updateCacheRetries,

            @Doc("The longest pause between those tries, in seconds.") @Default("12")
            int updateCacheRetryMaxDelay,

            @Doc("Whether removing takes the configuration too. A rollback cannot bring that back.") @Default("false")
            boolean purge,

            @Doc("Whether to remove what nothing needs any more.") @Default("false")
            boolean autoremove,

            @Doc("Whether to delete the downloaded files that no list has any more.") @Default("false")
            boolean autoclean,

            @Doc("Whether to delete all downloaded files first.") @Default("false")
            boolean clean,

            @Doc("The release to prefer, as for `apt-get -t`.") @Alias("default-release")
            Optional<String> defaultRelease,

            @Doc("Whether recommended packages come too; by default as the host has it.") @Alias("install-recommends")
            Optional<Boolean> installRecommends,

            @Doc("Whether to pass over packages that are not installed.") @Default("false")
            boolean onlyUpgrade,

            @Doc("Whether to fail rather than remove anything.") @Default("false")
            boolean failOnAutoremove,

            @Doc("Whether a version may go down.")
            @Alias({"allow-downgrade", "allow_downgrades", "allow-downgrades"})
            @Default("false")
            boolean allowDowngrade,

            @Doc("Whether to do without signatures.") @Alias("allow-unauthenticated") @Default("false")
            boolean allowUnauthenticated,

            @Doc("Whether a held package may change.") @Default("false")
            boolean allowChangeHeldPackages,

            @Doc("Turns off every safety check of apt.") @Default("false")
            boolean force,

            @Doc("Options for dpkg, with commas between them.") @Default("force-confdef,force-confold")
            String dpkgOptions,

            @Doc("What `policy-rc.d` answers meanwhile; 101 keeps services from starting.")
            Optional<Integer> policyRcD,

            @Doc("The seconds to wait for another apt.") @Default("60")
            int lockTimeout,

            @Doc("No effect: apt-get is always used.") @Default("false")
            boolean forceAptGet,

            @Doc("No effect: nothing is needed on the host.") @Default("true")
            boolean autoInstallModuleDeps) {
        Args {
            if (Stream.of(name, deb, upgrade).filter(Optional::isPresent).count() > 1) {
                throw new IllegalArgumentException("give only one of \"name\", \"deb\" and \"upgrade\"");
            }
            if (deb.isPresent() && !state.is("present")) {
                throw new IllegalArgumentException("\"deb\" needs \"state: present\"; remove a package by its name");
            }
            List<AptSpec> all = name.orElse(List.of());
            if (all.size() > 1 && state.is("latest") && all.stream().anyMatch(Args::isEverything)) {
                throw new IllegalArgumentException(
                        "\"*\" upgrades all; name the other packages in a task of their own");
            }
        }

        private static boolean isEverything(AptSpec spec) {
            return spec.toString().equals("*");
        }

        List<AptSpec> specs() {
            return name.orElse(List.of()).stream()
                    .filter(spec -> !isEverything(spec))
                    .toList();
        }

        Upgrade upgrading() {
            boolean all = state.is("latest") && name.orElse(List.of()).stream().anyMatch(Args::isEverything);
            return all ? Upgrade.SAFE : upgrade.orElse(Upgrade.NO);
        }

        boolean wantsFreshLists() {
            return updateCache || cacheValidTime != 0;
        }

        boolean namesNothing() {
            return name.orElse(List.of()).isEmpty() && upgrading() == Upgrade.NO && deb.isEmpty();
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        AptLists lists = host.read(new AptLists.Query());
        try {
            return outcome(args, lists, host);
        } catch (AptTransaction.Refusal refusal) {
            CommandResult answer = refusal.answer();
            return Outcome.of(printing(Result.OK, args, answer.stdout(), answer.stderr())
                    .failing(String.valueOf(refusal.getMessage()))
                    .with("rc", (long) answer.exitCode())
                    .with("cache_updated", false)
                    .with("cache_update_time", (long) lists.updated()));
        }
    }

    private static Outcome outcome(Args args, AptLists lists, HostView host) {
        List<RunCommand> commands = new ArrayList<>();
        if (args.clean()) {
            commands.add(new RunCommand("delete apt's downloaded files", Command.of("apt-get", "clean"), Effect.NONE));
        }
        boolean onlyCleans = args.clean() && args.namesNothing();
        boolean onlyUpdates = args.wantsFreshLists() && args.namesNothing() && !onlyCleans;
        boolean updates = lists.areDue(args) && !onlyCleans;
        if (updates) {
            commands.addAll(lists.update(args));
        }
        int prepared = commands.size();
        Result result = Result.OK.with("cache_updated", updates).with("cache_update_time", (long) lists.updated());
        if (onlyCleans || onlyUpdates) {
            result = result.with("changed", !commands.isEmpty());
            if (args.autoremove() || args.autoclean() || (onlyCleans && args.wantsFreshLists())) {
                result = result.warning(List.of("with no package named, this task stops after it has "
                        + (onlyCleans ? "cleaned" : "updated the lists")
                        + ", as in Ansible; give the rest its own task"));
            }
        } else {
            AptSteps steps = new AptSteps(args, host, updates, lists.outdated());
            commands.addAll(steps.commands());
            result = result.saying(steps.summary());
            if (steps.onlyMarks()) {
                result = result.with("changed", false);
            }
        }
        Result known = commands.isEmpty() ? printing(result, args, "", "") : result;
        Outcome outcome = Outcome.of(commands).reporting(known);
        return commands.isEmpty()
                ? outcome
                : outcome.then(results -> {
                    CommandResult last = results.get(results.size() - 1);
                    Result said = printing(
                            known.saying(""),
                            args,
                            results.size() > prepared || onlyCleans ? last.stdout() : "",
                            last.stderr());
                    if (!last.succeeded()) {
                        return said.failing(AptTransaction.failure(
                                        commands.get(results.size() - 1).description(), last))
                                .with("rc", (long) last.exitCode())
                                .with("changed", false);
                    }
                    AptLists after = updates ? new AptLists.Query().parse(results.get(prepared - 1)) : lists;
                    boolean updated = after.updated() != lists.updated();
                    return said.with("cache_updated", updated)
                            .with("cache_update_time", (long) after.updated())
                            .with(
                                    "changed",
                                    onlyCleans
                                            || (onlyUpdates && updated)
                                            || results.stream().anyMatch(Apt::didSomething));
                });
    }

    private static boolean didSomething(CommandResult result) {
        return result.stdout()
                .lines()
                .anyMatch(line -> line.matches("\\d+ upgraded, .*")
                        ? !line.startsWith("0 upgraded, 0 newly installed, 0 to remove")
                        : line.matches("(Del|Unpacking) .*"));
    }

    private static Result printing(Result result, Args args, String stdout, String stderr) {
        return (args.upgrading() == Upgrade.NO ? result : result.with("msg", stdout))
                .with("stdout", stdout)
                .with("stdout_lines", stdout.lines().toList())
                .with("stderr", stderr)
                .with("stderr_lines", stderr.lines().toList());
    }
}
