package org.woolyprovision.slurm.module;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.layout.SeenFile;
import org.woolyprovision.slurm.layout.Sharing;
import org.woolyprovision.slurm.layout.Sharing.Sight;

@Named("slurm_layout")
@Doc(
        "Compares what the hosts see of Slurm's files. Registers in `hosts`, for each, its `distribution`, the paths that it `writes`, those that it only `reads`, and in `own_gres` whether it has a `gres.conf` for itself alone. `writable` says whether each writer may write. It contacts nothing.")
public final class SlurmLayoutModule implements TaskModule<SlurmLayoutModule.Args> {

    /** @param controllerName its name in {@code SlurmctldHost}, if it has one */
    public record Seen(String host, Distribution distribution, String controllerName, List<SeenFile> files) {}

    public record Args(
            @Doc("The `seen` that `slurm_facts` registered on the controller in charge.")
            Seen controller,

            @Doc("That of each host, with or without the controller.")
            List<Seen> hosts,

            @Doc("The `controllers` that `slurm_facts` registered.")
            List<String> controllers) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(compare(args));
    }

    static Result compare(Args args) {
        String controller = args.controller().host();
        List<Seen> hosts = Stream.concat(
                        Stream.of(args.controller()),
                        args.hosts().stream().filter(seen -> !seen.host().equals(controller)))
                .toList();
        Set<Sight> written = new HashSet<>();
        Set<Sight> shared = new HashSet<>();
        for (Sharing group :
                Sharing.find(hosts.stream().flatMap(SlurmLayoutModule::sights).toList())) {
            written.add(group.writer(controller));
            if (group.sights().stream().map(Sight::host).distinct().count() > 1) {
                shared.addAll(group.sights());
            }
        }
        Map<String, Object> values = new LinkedHashMap<>();
        hosts.forEach(seen -> values.put(seen.host(), values(seen, args.controller(), written, shared)));
        boolean allShared = sights(args.controller()).allMatch(shared::contains);
        return Result.OK
                .with("hosts", values)
                .with(
                        "writable",
                        written.stream().allMatch(sight -> sight.file().writable()))
                .warning(allShared ? List.of() : missedControllers(args, hosts));
    }

    private static Stream<Sight> sights(Seen seen) {
        return seen.files().stream().map(file -> new Sight(seen.host(), file));
    }

    private static Map<String, Object> values(Seen seen, Seen controller, Set<Sight> written, Set<Sight> shared) {
        List<String> writes = new ArrayList<>();
        List<String> reads = new ArrayList<>();
        sights(seen)
                .forEach(sight -> (written.contains(sight) || !(sight.file().cached() || shared.contains(sight))
                                ? writes
                                : reads)
                        .add(sight.file().path()));
        Distribution distribution =
                sights(seen).limit(1).anyMatch(shared::contains) ? Distribution.SHARED : seen.distribution();
        return Map.of(
                "distribution",
                distribution.name().toLowerCase(Locale.ROOT),
                "writes",
                writes,
                "reads",
                reads,
                "own_gres",
                hasOwnGres(seen, controller, shared));
    }

    /** A backup controller's is for all nodes, on the day that it is in charge. */
    private static boolean hasOwnGres(Seen seen, Seen controller, Set<Sight> shared) {
        return seen.controllerName().isEmpty()
                && gresFiles(seen).noneMatch(sight -> sight.file().cached() || shared.contains(sight))
                && !gresChecksums(seen).equals(gresChecksums(controller));
    }

    private static List<String> gresChecksums(Seen seen) {
        return gresFiles(seen).map(sight -> sight.file().checksum()).toList();
    }

    private static Stream<Sight> gresFiles(Seen seen) {
        return sights(seen).dropWhile(sight -> !sight.file().path().endsWith("/gres.conf"));
    }

    private static List<String> missedControllers(Args args, List<Seen> hosts) {
        Set<String> missed = new LinkedHashSet<>(args.controllers());
        hosts.forEach(seen -> missed.remove(seen.controllerName()));
        return missed.isEmpty() || args.controllers().size() < 2
                ? List.of()
                : List.of(String.join(", ", missed) + ": slurm.conf names this controller, and the run does not reach"
                        + " it. If it has its own copy of Slurm's files, it would take over with the old ones. List it"
                        + " in slurm_controller, and apply to it before it is in charge.");
    }
}
