package org.woolyprovision.wooly.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_running")
@Doc(
        "Looks for what only a restart of the server mends: a crash loop, a closed port, another image, files that it has not read. Tells `drift`, and registers `stale`.")
public final class WoolyRunning implements TaskModule<WoolyRunning.Args> {
    private static final int CRASHES_IN_A_LOOP = 3;

    public record Args(
            @Doc("The name of the server's unit and container.")
            String name,

            @Doc("The server's port.") Port port,

            @Doc("The image that it must run on; empty for any.")
            String imageId,

            @Doc("The unit's file.") HostPath unit,

            @Doc("Where the unit notes the checksums of `files` at each start.")
            HostPath checksums,

            @Doc("The files that it must have read.") List<HostPath> files,

            @Doc("Seconds that it may take to open its port.") @Default("300")
            int timeout) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        ServerState server = host.readRecent(new ServerState.Query(args.name(), args.checksums()));
        // A site's own template for the unit may note nothing.
        boolean noted = host.content(args.unit())
                .filter(unit -> unit.text().contains(args.checksums().text()))
                .isPresent();
        List<HostPath> unread = args.files().stream()
                .filter(file -> noted && !server.checksumAtStart(file).equals(host.checksum(file)))
                .toList();
        List<Note.Fault> faults = faults(
                args,
                server,
                unread,
                () -> host.readRecent(Listener.on(args.port())).isPresent());
        return Outcome.of(Result.OK
                .with("stale", !faults.isEmpty())
                .saying(faults.stream().map(Note.Fault::message).collect(Collectors.joining("\n")))
                .noting(faults));
    }

    static List<Note.Fault> faults(Args args, ServerState server, List<HostPath> unread, BooleanSupplier listening) {
        String log = " \"journalctl -u " + args.name() + "\" has its log.";
        // Between two tries the systemd module plans a step of this name. With one subject, they are one finding.
        String restart = "restart " + args.name() + ".service";
        Note.Fault crashing = fault(restart, "the server keeps crashing, and systemd keeps starting it again." + log);
        if (!server.active()) {
            return server.waitsToRestart() ? List.of(crashing) : List.of();
        }
        // It may have been started with another port, by files that are changed or about to be.
        boolean deaf = !args.files().isEmpty() && unread.isEmpty() && !listening.getAsBoolean();
        if (server.automaticStarts() >= (deaf ? 1 : CRASHES_IN_A_LOOP)) {
            return List.of(crashing);
        }
        List<Note.Fault> faults = new ArrayList<>();
        if (deaf && server.activeFor().toSeconds() > args.timeout()) {
            faults.add(fault(
                    "the server's port", "the server runs, and nothing listens on port " + args.port() + "." + log));
        }
        server.imageId()
                .filter(id -> !args.imageId().isEmpty() && !id.equals(args.imageId()))
                .ifPresent(id -> faults.add(fault(
                        "the server's image",
                        "the container runs on image " + shortened(id) + ", and the pinned one is "
                                + shortened(args.imageId()) + ".")));
        if (!unread.isEmpty()) {
            faults.add(fault(
                    "the server's loaded files",
                    "the server has not read the present "
                            + unread.stream().map(HostPath::text).collect(Collectors.joining(", ")) + "."));
        }
        return faults;
    }

    private static String shortened(String id) {
        return id.replaceFirst("^sha256:(.{12}).*", "$1");
    }

    private static Note.Fault fault(String subject, String message) {
        return new Note.Fault(Optional.empty(), subject, message, true);
    }
}
