package org.woolyprovision.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.init.CensusReport;
import org.woolyprovision.cli.init.SiteFiles;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.Reasons;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.wooly.survey.Census;
import org.woolyprovision.wooly.survey.Tour;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Ask a cluster for its nodes and GPUs, and write a site folder for it.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class InitCommand implements Subcommand {
    /** What the flags set that the site should keep. Passwords are never written. */
    private static final List<String> KEPT = List.of(
            "ansible_user",
            "ansible_private_key_file",
            "ansible_ssh_common_args",
            "ansible_ssh_extra_args",
            "ansible_timeout");

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The folder to write in; by default the current one.")
    private @Nullable String folder;

    @Option(
            names = "--controller",
            paramLabel = "HOST",
            required = true,
            order = 1,
            description = "The host that runs slurmctld; localhost for this machine.")
    private String controller = "";

    @Mixin
    private HostFlags flags = new HostFlags();

    @Override
    public int perform(Invocation invocation) {
        if (flags.hasLimit() || !flags.inventory(invocation.folder()).isEmpty()) {
            throw new InputException(
                    "init writes an inventory of the whole cluster", "leave out --inventory and --limit");
        }
        Optional<String> named = FlagValues.given("DIR", folder);
        Path site =
                named.map(name -> UserPaths.resolve(invocation.folder(), name)).orElse(invocation.folder());
        refuseToOverwrite(site);
        ControllerRoute way = ControllerRoute.of(controller, flags, invocation);
        return ClusterLook.perform(invocation, () -> {
            ControllerRoute.Route route = way.toNodes();
            try (Tour tour = route.tour()) {
                SiteFiles files = new SiteFiles(
                        Census.take(tour, route.live(), route.hosts()),
                        tour.setup(tour.controller()).pool(),
                        (int) tour.setup(tour.controller()).number("wooly_unified_percent"),
                        route.inventory(),
                        login(way, tour));
                return () -> finish(invocation, site, named, files);
            }
        });
    }

    private static Map<String, String> login(ControllerRoute way, Tour tour) {
        Map<String, String> login = new TreeMap<>();
        KEPT.forEach(name -> way.flag(name).ifPresent(value -> login.put(name, value)));
        Stream.concat(
                        KEPT.stream(),
                        Stream.of(
                                "ansible_port",
                                "ansible_ssh_private_key_file",
                                "wooly_slurm_conf",
                                "wooly_slurm_bin_dir",
                                "wooly_gres_name"))
                .filter(way.options().extraVariables()::containsKey)
                .forEach(name -> login.put(name, tour.setup(tour.controller()).text(name)));
        return login;
    }

    /** A second inventory file would be read with the first, so an inventory of any name counts. */
    private static void refuseToOverwrite(Path site) {
        List<String> taken = SiteFiles.paths().stream()
                .map(path -> path.replaceFirst("/.*", ""))
                .distinct()
                .filter(name -> Files.exists(site.resolve(name), LinkOption.NOFOLLOW_LINKS))
                .toList();
        if (!taken.isEmpty()) {
            throw new InputException(
                    site.toAbsolutePath().normalize() + " already has " + String.join(", ", taken)
                            + ", and init overwrites nothing",
                    "name a new folder, as in: init new-site --controller HOST");
        }
        if (Files.exists(site) && !Files.isDirectory(site)) {
            throw new InputException(site + " is not a folder", "name a folder, or a path that does not exist yet");
        }
    }

    private static int finish(Invocation invocation, Path site, Optional<String> named, SiteFiles files) {
        invocation.show(CensusReport.lines(files.census(), files.pool()));
        files.texts().forEach((path, text) -> write(site.resolve(path), text));
        List<Line> lines = new ArrayList<>(files.advice().stream().map(Line::of).toList());
        lines.add(Line.of(Style.GOOD, "Wrote ")
                .then(String.join(", ", SiteFiles.paths())
                        + named.map(name -> " in " + name).orElse("") + "."));
        lines.add(Line.of("Next: name the licence and the client libraries in inventory/group_vars/all.yml, and run \""
                + Program.NAME + " plan\" in that folder."));
        invocation.show(lines);
        return invocation.end(
                files.census().nodes().stream().anyMatch(Census.Member::missed) ? Ending.INCOMPLETE : Ending.OK,
                Map.of(
                        "init",
                        CensusReport.fields(files.census(), files.pool())
                                .with("files", SiteFiles.paths())
                                .with("advice", files.advice())
                                .toMap()));
    }

    private static void write(Path file, String text) {
        try {
            AtomicFile.makeFolders(Folders.holding(file));
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new InputException(
                    file + " cannot be written: " + Reasons.of(e), "name a folder that you may write in");
        }
    }
}
