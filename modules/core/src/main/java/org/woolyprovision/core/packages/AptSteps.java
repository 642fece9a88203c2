package org.woolyprovision.core.packages;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** Decides what apt has to do for one task. The commands name what the task names, whatever the lists hold today. */
final class AptSteps {
    private final Apt.Args args;
    private final HostView host;
    private final boolean updates;
    private final boolean outdated;
    private final Dpkg dpkg;
    private final List<RunCommand> commands = new ArrayList<>();
    private String summary = "";
    private int marks;

    /**
     * @param updates whether this task updates the lists before its commands
     * @param outdated whether an earlier task of a dry run would have
     */
    AptSteps(Apt.Args args, HostView host, boolean updates, boolean outdated) {
        this.args = args;
        this.host = host;
        this.updates = updates;
        this.outdated = outdated;
        this.dpkg = host.read(new Dpkg.Query());
        if (args.upgrading() != Apt.Upgrade.NO) {
            upgrade();
        } else if (args.deb().isPresent()) {
            installFiles(args.deb().get());
        } else if (args.specs().isEmpty()) {
            tidy();
        } else if (args.state().is("absent")) {
            remove();
        } else if (args.state().is("build-dep")) {
            List<String> names = args.specs().stream().map(AptSpec::word).toList();
            ifNeeded(transaction("install what is needed to build " + String.join(", ", names), "build-dep", names));
        } else {
            install(expanded());
        }
    }

    List<RunCommand> commands() {
        return commands;
    }

    /** What apt expects to do, for the reader of a plan. */
    String summary() {
        return summary;
    }

    boolean onlyMarks() {
        return marks > 0 && marks == commands.size();
    }

    private AptTransaction transaction(String description, String verb, List<String> words) {
        List<String> all = new ArrayList<>(List.of("get"));
        all.addAll(AptOptions.of(args, verb));
        all.add(verb);
        all.addAll(words);
        return new AptTransaction(description, all, args, dpkg, host).foreseen(updates || outdated);
    }

    private void add(AptTransaction transaction, Effect effect) {
        commands.add(transaction.command(effect));
        summary = transaction.summary();
    }

    private void ifNeeded(AptTransaction transaction) {
        if (transaction.changesAnything()) {
            add(transaction, Effect.UNDECLARED);
        } else if (updates) {
            add(transaction, Effect.UNCHECKED);
        } else {
            requireCurrentLists();
        }
    }

    private void requireCurrentLists() {
        if (outdated) {
            throw new UnknownValueException("it depends on the lists that an earlier task updates");
        }
    }

    private void upgrade() {
        AptTransaction upgrade = args.upgrading() == Apt.Upgrade.FULL
                ? transaction("upgrade all packages, and remove those in the way", "dist-upgrade", List.of())
                : transaction("upgrade all packages", "upgrade", List.of("--with-new-pkgs"));
        ifNeeded(updates ? upgrade.withoutUndo() : upgrade);
    }

    private void tidy() {
        if (args.autoclean()) {
            AptTransaction clean = transaction("delete outdated downloads", "autoclean", List.of());
            if (clean.deletesDownloads()) {
                add(clean.withoutUndo(), Effect.DECLARED);
            }
        } else if (args.autoremove()) {
            AptTransaction removal = transaction("remove the packages that nothing needs", "autoremove", List.of());
            if (removal.changesAnything()) {
                add(removal, Effect.UNDECLARED);
            }
        }
    }

    private void installFiles(String list) {
        List<String> files = Stream.of(list.split(",", -1))
                .map(file -> file.contains("://") ? file : Expansion.expand(file, host))
                .toList();
        if (files.stream().anyMatch(file -> !file.matches(".+"))) {
            throw new TaskFailure("\"deb\" has an empty name or a line break; put one comma between two files");
        }
        List<String> words = new ArrayList<>(List.of("deb", String.join("\n", files), AptOptions.forcing(args)));
        words.addAll(AptOptions.of(args, "install"));
        // A URL may hold a password or a token.
        String names =
                files.stream().map(file -> file.replaceAll("[?#].*|.*/", "")).collect(Collectors.joining(", "));
        AptTransaction install = new AptTransaction("install " + names, words, args, dpkg, host);
        if (list.contains("://")) {
            add(install.withoutUndo(), Effect.UNCHECKED);
        } else if (files.stream().anyMatch(file -> Answer.missesPlanned(new HostPath(file), host))) {
            add(install, Effect.UNDECLARED);
        } else if (install.foreseen(updates || outdated).changesAnything()) {
            add(install, Effect.UNDECLARED);
        }
    }

    private List<AptSpec> expanded() {
        return args.specs().stream()
                .map(spec -> spec.named(dpkg.shortName(spec.name())))
                .flatMap(spec -> Wildcard.occursIn(spec.name()) ? matches(spec) : Stream.of(spec))
                .distinct()
                .toList();
    }

    private Stream<AptSpec> matches(AptSpec pattern) {
        String architecture = pattern.name().replaceFirst("^[^:]*", "");
        Stream<String> offered = Answer.text(
                        Dpkg.query("pkgnames", "--", pattern.name().replaceFirst("[*?\\[:].*", "")),
                        "read apt's lists",
                        host)
                .lines()
                .map(name -> name + architecture);
        List<String> names = Stream.concat(offered, dpkg.packages().keySet().stream())
                .filter(name -> name.contains(":") != architecture.isEmpty())
                .filter(Wildcard.of(pattern.name()))
                .distinct()
                .sorted()
                .toList();
        if (names.isEmpty() && !updates && !outdated) {
            throw new TaskFailure("No package(s) matching '" + pattern.name() + "' available. Check the pattern.");
        }
        // As in Ansible, a version counts only after a plain name.
        return (names.isEmpty() ? Stream.of(pattern.name()) : names.stream()).map(name -> new AptSpec(name, "", ""));
    }

    private void remove() {
        List<String> names = expanded().stream()
                .filter(spec -> dpkg.version(spec.name())
                                .filter(version -> spec.accepts(version, host))
                                .isPresent()
                        || (args.purge() && dpkg.packages().containsKey(spec.name())))
                .map(AptSpec::name)
                .toList();
        if (!names.isEmpty()) {
            String description = (args.purge() ? "purge " : "remove ") + String.join(", ", names);
            add(transaction(description, "remove", names).removing(names), Effect.UNDECLARED);
        }
    }

    private void install(List<AptSpec> specs) {
        boolean latest = args.state().is("latest");
        List<AptSpec> open = specs.stream()
                .filter(spec -> latest
                        || !spec.relation().isEmpty()
                        || dpkg.version(spec.name()).isEmpty())
                .toList();
        Map<String, AptOffer> offers = AptOffer.of(
                open.stream()
                        .flatMap(spec -> Stream.concat(Stream.of(spec.name()), dpkg.provider(spec.name()).stream()))
                        .toList(),
                args.defaultRelease(),
                host);
        Map<AptSpec, String> needed = new LinkedHashMap<>();
        List<AptSpec> mayRise = new ArrayList<>();
        for (AptSpec named : open) {
            boolean virtual =
                    offers.getOrDefault(named.name(), AptOffer.NONE).versions().isEmpty();
            AptSpec spec = dpkg.provider(named.name())
                    .filter(name -> virtual)
                    .map(named::named)
                    .orElse(named);
            Optional<String> now = dpkg.version(spec.name());
            Optional<String> best = spec.best(offers.getOrDefault(spec.name(), AptOffer.NONE), host);
            boolean fits = now.filter(version -> spec.accepts(version, host)).isPresent();
            boolean follows = spec.isPinned() ? Wildcard.occursIn(spec.version()) : latest;
            if (now.isEmpty() && args.onlyUpgrade()) {
                continue;
            }
            if (!fits && now.isPresent() && best.isEmpty() && !updates && !outdated) {
                throw new TaskFailure("no available installation candidate for " + spec + ". Check the version.");
            }
            if (!fits || (follows && best.isPresent() && !best.equals(now))) {
                needed.put(spec, best.orElse(spec.version()));
            } else if (follows) {
                mayRise.add(spec);
            }
        }
        boolean certain = !needed.isEmpty();
        if (!mayRise.isEmpty() && !updates) {
            if (!certain) {
                requireCurrentLists();
            }
        } else {
            mayRise.forEach(spec -> needed.put(spec, dpkg.version(spec.name()).orElseThrow()));
        }
        Dpkg marked = mark(specs.stream().map(AptSpec::name).toList());
        if (!needed.isEmpty()) {
            String names = needed.keySet().stream().map(AptSpec::toString).collect(Collectors.joining(", "));
            List<String> words = needed.keySet().stream().map(AptSpec::word).toList();
            add(
                    transaction((latest ? "install the latest " : "install ") + names, "install", words)
                            .installing(needed, marked),
                    certain ? Effect.UNDECLARED : Effect.UNCHECKED);
        }
    }

    /** A package that a task names must survive {@code autoremove}, though it first came with another. */
    private Dpkg mark(List<String> names) {
        List<String> automatic = names.stream()
                .filter(name ->
                        dpkg.version(name).isPresent() && dpkg.automatic().contains(name))
                .toList();
        Dpkg marked = dpkg.marking(automatic, false);
        if (!automatic.isEmpty()) {
            Function<String, Command> as =
                    mark -> Command.of(Stream.concat(Stream.of("apt-mark", mark), automatic.stream())
                            .toList());
            commands.add(new RunCommand(
                            "keep " + String.join(", ", automatic) + " from autoremove",
                            as.apply("manual"),
                            Effect.DECLARED)
                    .undoneBy(as.apply("auto"))
                    .setting(new Dpkg.Query(), marked));
            marks++;
        }
        return marked;
    }
}
