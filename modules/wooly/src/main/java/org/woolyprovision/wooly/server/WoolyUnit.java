package org.woolyprovision.wooly.server;

import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.RenderedTemplate;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_unit")
@Doc(
        "Before the server's unit is written: registers in `daemon_reload` whether systemd will have to read its unit files again.")
public final class WoolyUnit implements TaskModule<WoolyUnit.Args> {
    public record Args(
            @Doc("The name of the server's unit and container.")
            String name,

            @Doc("The unit's file.") HostPath unit,
            @Doc("What that file is to hold.") RenderedTemplate template,

            @Doc("Where the unit notes its files' checksums at each start.")
            HostPath checksums,

            @Doc("The file of the unit that watches the server.")
            HostPath watchUnit,

            @Doc("What that is to hold; without it, it is to go.")
            Optional<RenderedTemplate> watchTemplate) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        ServerState server = host.readRecent(new ServerState.Query(args.name(), args.checksums()));
        boolean written = host.content(args.unit())
                .map(Content::text)
                .equals(Optional.of(args.template().text()));
        // systemd goes by the file's time, and so misses one that has come back from a rollback.
        boolean startedWithAnother = server.checksumAtStart(args.unit())
                .filter(checksum -> !host.checksum(args.unit()).equals(Optional.of(checksum)))
                .isPresent();
        return Outcome.of(Result.OK.with(
                "daemon_reload",
                !written || startedWithAnother || !server.isLoadedAndEnabled() || changesWatch(args, host)));
    }

    private static boolean changesWatch(Args args, HostView host) {
        HostPath link = new HostPath(args.watchUnit().text().replaceFirst("[^/]*$", "multi-user.target.wants/$0"));
        return !host.content(args.watchUnit())
                        .map(Content::text)
                        .equals(args.watchTemplate().map(RenderedTemplate::text))
                || host.stat(link).exists() != args.watchTemplate().isPresent();
    }
}
