package org.woolyprovision.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.DoctorDocument;
import org.woolyprovision.cli.manual.RulesPage;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Sifted;
import org.woolyprovision.cli.text.DoctorText;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.slurm.doctor.Folder;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.slurm.doctor.Severity;
import org.woolyprovision.slurm.version.SlurmVersion;
import org.woolyprovision.wooly.doctor.Diagnosis;
import org.woolyprovision.wooly.doctor.Doctor;
import org.woolyprovision.wooly.survey.Tour;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Find what is wrong with a cluster's GPU setup, or with a folder of Slurm's files.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = "%nWith no inventory and no --controller, it examines what this machine has of Slurm.")
final class DoctorCommand implements Subcommand {
    @Option(
            names = "--conf",
            paramLabel = "DIR",
            order = 1,
            description = "Examine the files in this folder, or this slurm.conf, and contact no host.")
    private @Nullable String conf;

    @Option(
            names = "--slurm-version",
            paramLabel = "VERSION",
            order = 2,
            description = "With --conf: the Slurm that reads them, such as 24.11.")
    private @Nullable String version;

    @Option(
            names = "--silence",
            paramLabel = "ID",
            order = 3,
            split = ",",
            description = "Leave out the findings with this id. May be repeated.")
    private List<String> silenced = new ArrayList<>();

    @Option(names = "--rules", order = 4, description = "List the rules, as docs/doctor-rules.md does.")
    private boolean rules;

    @Mixin
    private ClusterFlags flags = new ClusterFlags();

    @Override
    public int perform(Invocation invocation) {
        if (rules) {
            invocation.show(RulesPage.of(Doctor.rules()));
            return invocation.end(Ending.OK, Map.of("rules", DoctorDocument.rules(Doctor.rules())));
        }
        List<Silence> silences = silences(invocation);
        Optional<String> folder = FlagValues.given("--conf", conf);
        if (folder.isPresent()) {
            return finish(invocation, ofFolder(invocation, folder.get()), silences);
        }
        if (version != null) {
            throw new InputException(
                    "--slurm-version is for --conf; a cluster is asked for its version", "leave it out");
        }
        return ClusterLook.perform(invocation, () -> {
            try (Tour tour = flags.tour(invocation, true)) {
                Diagnosis diagnosis = Doctor.ofCluster(tour);
                return () -> finish(invocation, diagnosis, silences);
            }
        });
    }

    private Diagnosis ofFolder(Invocation invocation, String given) {
        if (flags.leadElsewhere(invocation) || flags.limits()) {
            throw new InputException(
                    "--conf contacts no host", "leave out --controller, --inventory, --limit and --playbook");
        }
        Path path = UserPaths.resolve(invocation.folder(), given);
        Path main = Files.isDirectory(path)
                ? path.resolve("slurm.conf")
                : path.endsWith("gres.conf") ? path.resolveSibling("slurm.conf") : path;
        if (!Files.exists(path)
                || !(Files.isRegularFile(main) || Files.isRegularFile(main.resolveSibling("gres.conf")))) {
            throw new InputException(
                    Files.exists(path) ? given + " holds neither slurm.conf nor gres.conf" : given + " does not exist",
                    "name the folder with Slurm's files, or a main file that has another name");
        }
        Path current = invocation.folder().toAbsolutePath();
        Path absolute = main.toAbsolutePath().normalize();
        Path shown =
                Path.of(given).isAbsolute() || !absolute.startsWith(current) ? absolute : current.relativize(absolute);
        return Doctor.ofFiles(
                shown.toString(),
                new Folder(Folders.holding(absolute), slurmVersion(), current),
                flags.setup(invocation));
    }

    private Optional<SlurmVersion> slurmVersion() {
        return FlagValues.given("--slurm-version", version)
                .map(text -> SlurmVersion.find(text)
                        .orElseThrow(() -> new InputException(
                                "\"" + text + "\" is not a Slurm version", "write it as 22.05 or 24.11.5")));
    }

    private List<Silence> silences(Invocation invocation) {
        List<String> ids = Doctor.rules().stream().map(Rule::id).toList();
        LocalDate today = LocalDate.now(ZoneId.systemDefault());
        List<Silence> silences = new ArrayList<>();
        for (String id : silenced) {
            if (!ids.contains(id)) {
                throw new InputException(Diagnostic.of("doctor has no rule \"" + id + "\"")
                        .suggesting(id, ids, "doctor --rules lists them"));
            }
            silences.add(new Silence(Optional.of(id), List.of(), today, ""));
        }
        invocation.settings(invocation.folder(), flags.playbook(invocation.folder())).ruleSilences().stream()
                .filter(silence -> !silence.until().isBefore(today))
                .forEach(silences::add);
        return silences;
    }

    private static int finish(Invocation invocation, Diagnosis diagnosis, List<Silence> silences) {
        Sifted findings = Sifted.of(diagnosis.findings(), silences);
        Ending ofHosts = ClusterLook.ending(diagnosis.missed());
        Ending ending = ofHosts != Ending.FAILED && findings.count(Severity.ERROR) > 0 ? Ending.FAULTS : ofHosts;
        invocation.show(DoctorText.of(diagnosis, findings));
        return invocation.end(ending, Map.of("doctor", DoctorDocument.of(diagnosis, findings)));
    }
}
