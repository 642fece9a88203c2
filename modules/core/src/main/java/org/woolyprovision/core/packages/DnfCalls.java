package org.woolyprovision.core.packages;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.Unforeseen;

/** The calls of dnf for one task, each with the task's options and environment. */
record DnfCalls(Dnf.Args args, HostView host) {
    private static final Pattern UNKNOWN = Pattern.compile("(?m)^No match for argument: (.+)$");
    private static final HostPath REPOSITORIES = new HostPath("/etc/yum.repos.d");

    Command command(List<String> words) {
        return script("run", Stream.concat(options(true).stream(), words.stream()));
    }

    /** What a task's options say of its packages does not hold for those that a rollback brings back. */
    Command restore(List<String> back, List<String> asked, List<String> fresh) {
        Stream<String> lists = Stream.of(back, asked, fresh).map(list -> String.join(" ", list));
        return script("restore", Stream.concat(lists, options(false).stream()));
    }

    /** dnf may refresh its own cache of metadata for this. */
    CommandResult ask(List<String> words) {
        return Answer.to(command(words).withEnvironment(host.environment()), host);
    }

    /** The names of the installed packages that provide {@code capability}. */
    List<String> providers(String capability) {
        return Answer.text(script("providers", Stream.of(capability)), "ask what provides " + capability, host)
                .lines()
                .toList();
    }

    List<Rpm> offered(List<Rpm> packages) {
        Stream<String> words = Stream.of(
                        options(false).stream(),
                        Stream.of(
                                "--quiet", "repoquery", "--queryformat=%{name} %{epoch} %{version} %{release} %{arch}"),
                        packages.stream().map(Rpm::name))
                .flatMap(Function.identity());
        CommandResult result = Answer.to(script("run", words).withEnvironment(host.environment()), host);
        return result.succeeded() ? rows(result.stdout()).map(Rpm::parse).toList() : List.of();
    }

    /** Whether an earlier task of a dry run would have given dnf other repositories, packages or files. */
    boolean isBehind() {
        Stream<HostPath> files = Stream.concat(
                        args.confFile().stream(),
                        args.name().stream().filter(name -> name.endsWith(".rpm") && !name.contains("://")))
                .map(HostPath::new);
        return host.read(new Unforeseen())
                || Stream.concat(files, host.list(REPOSITORIES).stream().map(REPOSITORIES::resolve))
                        .anyMatch(file -> Answer.missesPlanned(file, host));
    }

    List<Map<String, String>> list(String what) {
        return switch (what) {
            case "installed", "available" -> packages("--" + what);
            case "updates", "upgrades" -> packages("--upgrades");
            case "repos", "repositories" ->
                Answer.text(ask(List.of("--quiet", "repolist")), "list the repositories")
                        .lines()
                        .dropWhile(line -> !line.startsWith("repo id"))
                        .skip(1)
                        .<Map<String, String>>map(line ->
                                new TreeMap<>(Map.of("repoid", line.replaceFirst(" .*", ""), "state", "enabled")))
                        .toList();
            default ->
                Stream.concat(packages("--installed", what).stream(), packages("--available", what).stream())
                        .toList();
        };
    }

    private List<Map<String, String>> packages(String... selection) {
        List<String> words = new ArrayList<>(List.of(
                "--quiet", "repoquery", "--queryformat=%{name} %{epoch} %{version} %{release} %{arch} %{repoid}"));
        words.addAll(List.of(selection));
        return rows(Answer.text(ask(words), "list the packages"))
                .map(DnfCalls::describe)
                .toList();
    }

    /** Plugins print sentences among the rows. */
    private static Stream<String> rows(String output) {
        return output.lines().filter(line -> line.matches("\\S+ \\d+ \\S+ \\S+ \\w+( \\S+)?"));
    }

    private static Map<String, String> describe(String line) {
        Rpm rpm = Rpm.parse(line);
        String repository = line.substring(line.lastIndexOf(' ') + 1);
        String envra =
                "%s:%s-%s-%s.%s".formatted(rpm.epoch(), rpm.name(), rpm.version(), rpm.release(), rpm.architecture());
        return new TreeMap<>(Map.of(
                "name", rpm.name(),
                "arch", rpm.architecture(),
                "epoch", rpm.epoch(),
                "release", rpm.release(),
                "version", rpm.version(),
                "repo", repository,
                "envra", envra,
                "nevra", envra,
                "yumstate", repository.equals("@System") ? "installed" : "available"));
    }

    static Result failure(String description, CommandResult result) {
        List<String> unknown = UNKNOWN.matcher(result.stdout())
                .results()
                .map(line -> "No package " + line.group(1) + " available.")
                .toList();
        String why = unknown.isEmpty()
                ? result.explanation()
                : String.join(" ", unknown) + " Check the name and the repositories.";
        return Result.OK
                .failing("could not " + description + ": " + why)
                .with("failures", unknown)
                .with("results", List.of())
                .with("rc", 1L);
    }

    private List<String> options(boolean forTheTask) {
        List<String> options = new ArrayList<>(List.of("--setopt=debuglevel=2"));
        args.confFile().ifPresent(file -> options.add("--config=" + file));
        args.releasever().ifPresent(release -> options.add("--releasever=" + release));
        each(options, "--disablerepo=", args.disablerepo());
        each(options, "--enablerepo=", enabled());
        each(options, "--enableplugin=", args.enablePlugin());
        each(options, "--disableplugin=", args.disablePlugin());
        options.addAll(
                args.disableGpgCheck()
                        ? List.of("--nogpgcheck")
                        : List.of("--setopt=gpgcheck=True", "--setopt=localpkg_gpgcheck=True"));
        boolean namesUrl = args.name().stream().anyMatch(name -> name.contains("://"));
        options.add("--setopt=sslverify=" + (args.sslverify() && (args.validateCerts() || !namesUrl)));
        options.add("--setopt=install_weak_deps=" + (forTheTask && args.installWeakDeps()));
        args.disableExcludes().ifPresent(whose -> options.add("--disableexcludes=" + whose));
        if (forTheTask) {
            each(options, "--exclude=", args.exclude());
            options.add("--setopt=clean_requirements_on_remove=" + args.autoremove());
            args.nobest().map(lax -> !lax).or(args::best).ifPresent(best -> options.add("--setopt=best=" + best));
            new TreeMap<>(Map.of(
                            "--refresh", args.updateCache(),
                            "--cacheonly", args.cacheonly(),
                            "--allowerasing", args.allowerasing(),
                            "--setopt=strict=False", args.skipBroken()))
                    .forEach((flag, given) -> options.addAll(given ? List.of(flag) : List.of()));
        }
        return options;
    }

    /** To dnf it is an error to enable a repository that it lacks, and to Ansible it is not. */
    private List<String> enabled() {
        if (args.enablerepo().isEmpty()) {
            return List.of();
        }
        Stream<String> words = Stream.concat(
                args.confFile().stream().map(file -> "--config=" + file), Stream.of("--quiet", "repolist", "--all"));
        List<String> known = Answer.to(script("run", words), host)
                .stdout()
                .lines()
                .map(line -> line.replaceFirst(" .*", ""))
                .toList();
        return Dnf.Args.split(args.enablerepo()).stream()
                .filter(pattern -> known.stream().anyMatch(Wildcard.of(pattern)) || isBehind())
                .toList();
    }

    private static void each(List<String> options, String option, List<String> values) {
        Dnf.Args.split(values).forEach(value -> options.add(option + value));
    }

    private Command script(String verb, Stream<String> words) {
        String[] all = Stream.concat(Stream.of(verb, args.installroot()), words).toArray(String[]::new);
        return Command.script(DnfCalls.class, "dnf.sh", all).within(Duration.ZERO);
    }
}
