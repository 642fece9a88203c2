package org.woolyprovision.core.packages;

import java.util.Comparator;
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

@Named({"dnf", "yum"})
@Doc("Installs, upgrades, removes or lists packages with dnf 4.")
public final class Dnf implements TaskModule<Dnf.Args> {
    enum State {
        PRESENT,
        INSTALLED,
        LATEST,
        ABSENT,
        REMOVED
    }

    enum Backend {
        AUTO,
        DNF,
        DNF4,
        YUM,
        YUM4
    }

    record Args(
            @Doc("Names, patterns, `foo-1.2`, `foo >= 1.2`, `@group`, what a package provides, RPM files or URLs.")
            @Alias("pkg")
            @Default("[]")
            List<String> name,

            @Doc("`present` unless `autoremove` is set.") Optional<State> state,

            @Doc("Lists `installed`, `available`, `updates`, `repos` or a package, in `results`.")
            Optional<String> list,

            @Doc("Whether to check the repositories' metadata first.") @Alias("expire-cache") @Default("false")
            boolean updateCache,

            @Doc("Whether to use only the cache.") @Default("false")
            boolean cacheonly,

            @Doc("Repositories to use for this task.") @Default("[]")
            List<String> enablerepo,

            @Doc("Repositories to leave out of this task.") @Default("[]")
            List<String> disablerepo,

            @Doc("Packages to leave out.") @Default("[]") List<String> exclude,

            @Doc("Whose excludes to lift: `all`, `main` or a repository.")
            Optional<String> disableExcludes,

            @Doc("Plugins to use for this task.") @Default("[]")
            List<String> enablePlugin,

            @Doc("Plugins to leave out of this task.") @Default("[]")
            List<String> disablePlugin,

            @Doc("Whether to do without signatures.") @Default("false")
            boolean disableGpgCheck,

            @Doc("Whether to check the repositories' TLS certificates.") @Default("true")
            boolean sslverify,

            @Doc("Whether to check TLS certificates in a task that names a URL.") @Default("true")
            boolean validateCerts,

            @Doc("Whether a version may go down.") @Default("false")
            boolean allowDowngrade,

            @Doc("Whether packages in the way may be removed.") @Default("false")
            boolean allowerasing,

            @Doc("Whether to remove what nothing needs any more.") @Default("false")
            boolean autoremove,

            @Doc("Whether recommended packages come too.") @Default("true")
            boolean installWeakDeps,

            @Doc("Whether only the highest version will do.")
            Optional<Boolean> best,

            @Doc("The opposite of `best`.") Optional<Boolean> nobest,

            @Doc("Whether to pass over what cannot be installed.") @Default("false")
            boolean skipBroken,

            @Doc("Whether to pass over packages that are not installed.") @Default("false")
            boolean updateOnly,

            @Doc("Whether `latest` takes only security fixes.") @Default("false")
            boolean security,

            @Doc("Whether `latest` takes only bug fixes.") @Default("false")
            boolean bugfix,

            @Doc("Whether to download without installing.") @Default("false")
            boolean downloadOnly,

            @Doc("Where `download_only` puts the files.") Optional<String> downloadDir,
            @Doc("The configuration file of dnf.") Optional<String> confFile,
            @Doc("The root to install under.") @Default("/") String installroot,
            @Doc("The value of `$releasever`.") Optional<String> releasever,

            @Doc("The version of dnf; `dnf5` is not supported.") @Alias("use") @Default("auto")
            Backend useBackend,

            @Doc("No effect, as in Ansible: dnf waits by itself.") @Default("30")
            int lockTimeout,

            @Doc("No effect, as in Ansible.") @Default("true")
            boolean installRepoquery) {
        Args {
            if ((list.isPresent() && !name.isEmpty()) || (best.isPresent() && nobest.isPresent())) {
                throw new IllegalArgumentException(
                        "give only one of \"name\" and \"list\", and of \"best\" and \"nobest\"");
            }
            if (autoremove && state.filter(given -> given != State.ABSENT).isPresent()) {
                throw new IllegalArgumentException("\"autoremove\" goes alone or with \"state: absent\"");
            }
            name = split(name);
            for (String spec : Stream.concat(name.stream(), list.stream()).toList()) {
                if (spec.startsWith("-") || !spec.matches("\\S+|.*[@<=>].*")) {
                    throw new IllegalArgumentException('"' + spec + "\" names no package; several names go in a list");
                }
            }
        }

        static List<String> split(List<String> items) {
            return items.stream()
                    .flatMap(item -> Stream.of(item.split(",", -1)))
                    .map(String::strip)
                    .filter(item -> !item.isEmpty())
                    .distinct()
                    .toList();
        }

        boolean removes() {
            return state.map(given -> given == State.ABSENT || given == State.REMOVED)
                    .orElse(autoremove);
        }

        boolean upgrades() {
            return state.equals(Optional.of(State.LATEST));
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        DnfCalls calls = new DnfCalls(args, host);
        if (args.list().isPresent()) {
            return Outcome.of(Result.OK
                    .with("msg", "")
                    .with("results", calls.list(args.list().get())));
        }
        if (args.updateCache() && args.name().isEmpty()) {
            Command refresh = calls.command(List.of("--assumeyes", "makecache"));
            return Outcome.of(new RunCommand("update dnf's metadata", refresh, Effect.NONE))
                    .reporting(result(List.of(), "Cache updated"));
        }
        List<Rpm> before = host.read(new Rpm.Installed(args.installroot()));
        DnfSteps steps = new DnfSteps(args, calls, before);
        if (steps.refusal().isPresent()) {
            return Outcome.of(steps.refusal().get());
        }
        List<RunCommand> commands = steps.commands();
        if (commands.isEmpty()) {
            return Outcome.of(result(steps.notes(), "Nothing to do"));
        }
        List<String> foreseen =
                Stream.concat(steps.notes().stream(), steps.results().stream()).toList();
        return Outcome.of(commands)
                .reporting(result(foreseen, "Check mode: No changes made, but would have if not in check mode")
                        .saying(steps.summary()))
                .then(results -> conclude(args, steps, before, results));
    }

    private static Result conclude(Args args, DnfSteps steps, List<Rpm> before, List<CommandResult> results) {
        CommandResult last = results.get(results.size() - 1);
        if (!last.succeeded()) {
            return DnfCalls.failure(steps.commands().get(results.size() - 1).description(), last)
                    .with("changed", results.size() > 1);
        }
        List<String> done = results.stream()
                .flatMap(result -> DnfTable.parse(result.stdout(), before).results(args.downloadOnly()).stream())
                .distinct()
                .sorted(Comparator.comparing(line -> line.startsWith("Removed")))
                .toList();
        return result(
                        Stream.concat(steps.notes().stream(), done.stream()).toList(),
                        done.isEmpty() ? "Nothing to do" : "")
                .with("changed", !done.isEmpty());
    }

    private static Result result(List<String> results, String message) {
        return Result.OK.with("msg", message).with("results", results).with("rc", 0L);
    }
}
