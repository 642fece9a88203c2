package org.woolyprovision.wooly.prolog;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_keep_prolog")
@Doc(
        "As a handler: does nothing in an apply, and stops a rollback that would remove a task prolog which `slurm.conf` still names.")
public final class WoolyKeepProlog implements Rereading<WoolyKeepProlog.Args> {
    public record Args(
            @Doc("The task prolog, and our `Prolog` and `Epilog`.")
            List<HostPath> paths,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(Result.OK);
    }

    @Override
    public Optional<String> objection(Args args, HostView host, Prospect prospect) {
        return args.paths().stream()
                .filter(path -> prospect.removes().contains(host.resolve(path)))
                .flatMap(path -> objection(path, args, host, prospect).stream())
                .findFirst();
    }

    private static Optional<String> objection(HostPath path, Args args, HostView host, Prospect prospect) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        // What is planned on the controller does not show in a file that comes from there.
        boolean canTell = prospect.imminent() || slurm.distribution() == Distribution.LOCAL;
        return slurm.conf()
                .filter(conf -> canTell
                        && ScriptKey.valuesIn(HostFiles.of(host, slurm).meaningOf(conf))
                                .contains(path.text()))
                .map(conf -> conf + " still names " + path + ", and without that file every job here would fail.\n"
                        + "First roll back the run that named it, on the controller too.");
    }
}
