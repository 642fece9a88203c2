package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Clash;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.GeneratedHeader;
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.syntax.Key;
import org.woolyprovision.slurm.syntax.Rewrite;
import org.woolyprovision.slurm.syntax.Section;
import org.woolyprovision.slurm.syntax.Statement;

/** Cluster-wide settings that do not go together, or do not say what they seem to. */
final class SettingRules {
    private static final String FATAL = "slurmctld does not start, or exits at the next reload.";

    static final Rule<SlurmFiles> MISSING = Rule.error(
            "setting-missing",
            "No ClusterName, or no SlurmctldHost.",
            FATAL,
            files -> Stream.of(Clash.NO_CLUSTER_NAME, Clash.NO_CONTROLLER)
                    .filter(gap -> files.doubt().isEmpty()
                            && gap.isIn(files.conf(), files.main().tree().source()))
                    .map(gap -> Observation.of(gap.key() + " is not set", Fix.of("Set it."))
                            .at(new Place(files.main().tree().main().path(), 0))));

    static final Rule<SlurmFiles> SHARD_PLUGIN = Rule.error(
            "shard-needs-cons-tres",
            "shard or mps with another select plugin than cons_tres.",
            FATAL,
            files -> clash(files, Clash.SHARDS_WITHOUT_CONS_TRES, () -> SharingRules.toConsTres(files)));

    static final Rule<SlurmFiles> SHARD_GPU = Rule.error(
            "shard-needs-gpu",
            "shard or mps in GresTypes without gpu.",
            FATAL,
            files -> clash(
                    files,
                    Clash.SHARDS_WITHOUT_GPU,
                    () -> Fix.of("Add gpu to GresTypes.").with(files.adding("GresTypes", List.of("gpu")))));

    static final Rule<SlurmFiles> ACCOUNTING = Rule.error(
            "tres-needs-slurmdbd",
            "A GRES in AccountingStorageTRES without slurmdbd.",
            FATAL,
            files -> clash(
                    files,
                    Clash.TRES_WITHOUT_SLURMDBD,
                    () -> Fix.of("Take it out, or set up slurmdbd first.")
                            .with(files.editing(new SettingsEdit(
                                    Map.of(), List.of("AccountingStorageTRES"), Map.of(), Map.of())::applyTo))));

    static final Rule<SlurmFiles> CONS_RES = Rule.error(
            "select-cons-res",
            "select/cons_res, which Slurm 23.11 dropped.",
            "slurmctld from 23.11 on does not start. An older one refuses --gpus and its like.",
            files -> files.conf().value("SelectType").filter("select/cons_res"::equals).stream()
                    .map(type -> Observation.of(
                                    "slurmctld does not start with select/cons_res", SharingRules.toConsTres(files))
                            .at(files.line("SelectType")))
                    .map(seen -> Clash.CONS_RES.isIn(
                                    files.conf(), files.main().tree().source())
                            ? seen
                            : seen.unless("it is older than 23.11")));

    static final Rule<SlurmFiles> REPEATED = Rule.warning(
            "setting-repeated",
            "A setting that is given twice with different values.",
            "Only the last line counts. A second GresTypes drops the types of the first, also with +=.",
            files -> files.conf().settings().values().stream()
                    .filter(lines -> lines.stream()
                                    .map(statement -> statement.line().subject())
                                    .distinct()
                                    .count()
                            > 1)
                    .flatMap(lines -> repeated(files, lines)));

    static final Rule<SlurmFiles> UNSENT = Rule.warning(
            "include-not-sent",
            "In a configless cluster, an Include with a slash in its path.",
            "The controller does not send that file, so slurmd does not start on a node that lacks it.",
            files -> files.main().tree().files().stream()
                    .filter(file -> files.conf().isConfigless())
                    .flatMap(file -> file.statements().stream())
                    .filter(statement -> statement.line().raw().matches("(?is)include\\s+[^\\s#]*/.*"))
                    .map(statement -> Observation.of(
                                    "this Include is not sent to the nodes",
                                    Fix.of(
                                            "Put the file beside slurm.conf and name it without a folder, or keep it where every node can read it."))
                            .at(Place.of(statement))));

    static final Rule<SlurmFiles> GENERATED = Rule.note(
            "file-generated",
            "A slurm.conf whose header says that another tool writes it.",
            "An edit by hand is lost at that tool's next run.",
            files -> GeneratedHeader.of(files.main().tree().main()).stream()
                    .map(claim -> Observation.of(
                                    "its header says: " + claim, Fix.of("Make each edit in that tool's template."))
                            .at(new Place(files.main().tree().main().path(), 0))));

    static final List<Rule<SlurmFiles>> ALL =
            List.of(MISSING, SHARD_PLUGIN, SHARD_GPU, ACCOUNTING, CONS_RES, REPEATED, UNSENT, GENERATED);

    private SettingRules() {}

    private static Stream<Observation> clash(SlurmFiles files, Clash clash, Supplier<Fix> fix) {
        return Stream.of(clash)
                .filter(each -> each.isIn(files.conf(), files.main().tree().source()))
                .map(each -> Observation.of("slurmctld does not start " + each.circumstance(), fix.get())
                        .at(files.line(each.key()))
                        .unless(files.doubt()));
    }

    private static Stream<Observation> repeated(SlurmFiles files, List<Statement> lines) {
        Statement last = lines.get(lines.size() - 1);
        String key = last.line().entries().get(0).key();
        if (Section.CLUSTER
                .find(key)
                .filter(known -> known.kind() != Key.Kind.REPEATED)
                .isEmpty()) {
            return Stream.empty();
        }
        String merged = key.equalsIgnoreCase("GresTypes")
                ? lines.stream()
                        .flatMap(statement -> CommaList.split(statement.line().subject()).stream())
                        .distinct()
                        .collect(Collectors.joining(","))
                : last.line().subject();
        Fix fix = Fix.of("Keep one line.").with(files.editing(tree -> {
            Rewrite rewrite = new Rewrite(tree);
            lines.forEach(rewrite::delete);
            rewrite.replace(last, List.of(last.line().with(key, merged)));
            return rewrite.contents();
        }));
        return Stream.of(Observation.of(
                        key + " is set again here, which overrules "
                                + lines.get(0).place(),
                        fix)
                .at(Place.of(last)));
    }
}
