package org.woolyprovision.wooly.pool;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_accounting")
@Doc(
        "On the controller: registers what to `add` to `AccountingStorageTRES` and what to `remove`. Without slurmdbd, both are empty.")
public final class WoolyAccounting implements TaskModule<WoolyAccounting.Args> {

    public record Args(
            @Doc("The pool's GRES name.") String gres,
            @Doc("Whether it is to be accounted.") boolean wanted,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
        String item = "gres/" + args.gres();
        Result nothing = Result.OK.with("add", List.of()).with("remove", List.of());
        if (!conf.value("AccountingStorageType").orElse("").endsWith("slurmdbd")) {
            return Outcome.of(nothing);
        }
        if (!args.wanted()) {
            return Outcome.of(nothing.with("remove", List.of(item)));
        }
        // slurmctld exits as it starts if it cannot get an id for a new TRES.
        return Outcome.of(
                conf.items("AccountingStorageTRES").contains(item) || host.read(new DatabaseAnswers(slurm))
                        ? nothing.with("add", List.of(item))
                        : nothing.deferring("slurmdbd does not answer, so " + item
                                + " was not added to accounting. Apply again once \"sacctmgr show tres\" works."));
    }

    private record DatabaseAnswers(SlurmHost slurm) implements Fact<Boolean> {

        @Override
        public Command command() {
            return slurm.command("sacctmgr", "--noheader", "show", "tres").within(Duration.ofSeconds(30));
        }

        @Override
        public Boolean parse(CommandResult result) {
            return result.succeeded() && !result.stdout().isBlank();
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
