package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.Statement;

/** What each host has, beside what the files promise. */
final class HostRules {

    static final Rule<SeenHost> OTHER_SETTINGS = Rule.error(
            "copies-differ",
            "A host whose slurm.conf has other settings than the controller's.",
            "Jobs fail or behave otherwise there, and Slurm logs that the node's slurm.conf is different.",
            host -> copies(host, false, "this copy has other settings than the controller's"));

    static final Rule<SeenHost> OTHER_BYTES = Rule.warning(
            "copies-differ-in-comments",
            "A copy of slurm.conf that differs only in comments or spacing.",
            "Nothing for users. Slurm compares the files' hashes, and logs that the node's is different.",
            host -> copies(host, true, "this copy differs from the controller's in comments or spacing"));

    static final Rule<SeenHost> MISSING_DEVICE = Rule.error(
            "device-file-missing",
            "A File= in gres.conf that is not on the node.",
            "slurmd exits about 20 seconds after its next start, and the node runs no job.",
            host -> Stream.of(host.parts().missing())
                    .filter(files -> !files.isEmpty())
                    .map(files -> Observation.of(
                                    Hostlist.compress(files) + " is in gres.conf, and not on the node",
                                    Fix.of(
                                            "If the card is there, run \"nvidia-modprobe -c MINOR\", and have nvidia-persistenced start before slurmd. If not, take it out of gres.conf and slurm.conf."))
                            .at(host.gres().stream()
                                    .flatMap(gres -> GresConf.of(gres.tree()).recordsOf(host.name()).stream())
                                    .filter(record -> record.files().contains(files.get(0)))
                                    .map(GresRecord::statement)
                                    .findFirst())
                            .on(host.name())));

    static final Rule<SeenHost> NO_SLURMD = Rule.warning(
            "slurmd-not-running",
            "A node on which slurmd does not run.",
            "It runs no job.",
            host -> Stream.of(host)
                    .filter(same -> host.isNode() && host.slurm().slurmd().isEmpty())
                    .map(same -> Observation.of(
                                    "slurmd is not running",
                                    Fix.of("Start it; \"journalctl -u slurmd\" shows why it stopped."))
                            .on(host.name())));

    static final Rule<Evidence> NO_PROLOG = Rule.error(
            "prolog-missing",
            "A node that lacks the TaskProlog, or where users may not run it.",
            "Every job fails on that node, with no output.",
            evidence -> evidence.hosts().stream()
                    .filter(host -> host.parts().lacksProlog())
                    .map(host -> Observation.of(
                                    evidence.conf().value("TaskProlog").orElse("")
                                            + " is missing, or users may not run it",
                                    Fix.of(
                                            "Install it with mode 0755 on every compute node; apply does so for Wooly's."))
                            .at(evidence.files().line("TaskProlog"))
                            .on(host.name())
                            .unless(host.copies().isEmpty() ? "" : "the node's own slurm.conf names another")));

    static final Rule<Evidence> UNREAD = Rule.warning(
            "files-unread",
            "A file that has changed since a daemon read it.",
            "The edit has no effect yet, and takes effect by surprise at the next restart.",
            evidence -> evidence.hosts().stream()
                    .flatMap(host -> host.unread().entrySet().stream()
                            .filter(daemon -> !daemon.getValue().isEmpty())
                            .map(daemon -> Observation.of(
                                            daemon.getKey() + " has not read the present "
                                                    + daemon.getValue().stream()
                                                            .map(HostPath::name)
                                                            .collect(Collectors.joining(" and ")),
                                            Fix.of(
                                                    SlurmRules.reload(evidence.files()
                                                                    .version())
                                                            + " First make sure that the edit removes no node and changes no count of gpu, which ends the jobs there."))
                                    .at(new Place(daemon.getValue().get(0).text(), 0))
                                    .on(host.name()))));

    static final List<Rule<Evidence>> ALL = Stream.concat(
                    Stream.of(OTHER_SETTINGS, OTHER_BYTES, MISSING_DEVICE, NO_SLURMD)
                            .map(rule -> rule.<Evidence>forEach(evidence -> evidence.hosts().stream())),
                    Stream.of(NO_PROLOG, UNREAD))
            .toList();

    private HostRules() {}

    private static Stream<Observation> copies(SeenHost host, boolean sameSettings, String summary) {
        return host.copies().stream()
                .filter(copy -> settings(copy.own()).equals(settings(copy.controllers())) == sameSettings)
                .map(copy -> {
                    Fix.Patch patch = Fix.Patch.between(
                            copy.own().path(),
                            Set.of(),
                            copy.own().bytes(),
                            copy.controllers().bytes());
                    return Observation.of(
                                    summary,
                                    Fix.of("If the controller's is right, copy it to these hosts only.")
                                            .with(List.of(patch)))
                            .at(new Place(copy.own().path(), firstDifference(copy)))
                            .on(host.name());
                });
    }

    private static List<String> settings(ConfFile file) {
        return file.statements().stream()
                .map(Statement::line)
                .map(line -> line.entries().isEmpty()
                        ? line.withoutComments().raw().strip()
                        : line.entries().stream()
                                .map(entry -> entry.lowerCaseKey() + "=" + entry.value())
                                .collect(Collectors.joining(" ")))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static int firstDifference(SeenHost.Copy copy) {
        List<Statement> theirs = copy.controllers().statements();
        List<Statement> own = copy.own().statements();
        return IntStream.range(0, own.size())
                .filter(i -> i >= theirs.size()
                        || !own.get(i).line().raw().equals(theirs.get(i).line().raw()))
                .map(i -> own.get(i).row())
                .findFirst()
                .orElse(0);
    }
}
