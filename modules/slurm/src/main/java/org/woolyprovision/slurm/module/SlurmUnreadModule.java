package org.woolyprovision.slurm.module;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.reload.Unread;
import org.woolyprovision.slurm.reload.Upheavals;

@Named("slurm_unread")
@Doc(
        "Registers in `files` those that changed after a daemon read them, and in `checksums` those of all its files. `dropped` names the nodes and partitions that slurmctld would lose by reading them, and `altered` what else would end jobs: a node's CPUs, or `SelectType`. `reconfigured` says that an older Slurm's controller, and so every slurmd, has read them without a restart.")
public final class SlurmUnreadModule implements TaskModule<SlurmUnreadModule.Args> {

    public enum Reader {
        SLURMCTLD,
        SLURMD
    }

    public record Args(
            @Doc("The daemon. One that does not run has nothing unread.")
            Reader daemon,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,
            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Unread unread =
                args.daemon() == Reader.SLURMD ? Unread.bySlurmd(host, slurm) : Unread.byController(host, slurm);
        boolean controllerHasUnread =
                args.daemon() == Reader.SLURMCTLD && !unread.files().isEmpty();
        return Outcome.of(Result.OK
                .with("files", unread.files().stream().map(HostPath::text).toList())
                .with("dropped", controllerHasUnread ? Unread.dropped(host, slurm) : List.of())
                .with("altered", controllerHasUnread ? Upheavals.on(host, slurm) : List.of())
                .with("reconfigured", unread.reconfigured())
                .with(
                        "checksums",
                        Unread.allFiles(host, slurm).stream()
                                .flatMap(file -> host.checksum(file).stream())
                                .toList()));
    }
}
