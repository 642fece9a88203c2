package org.woolyprovision.core.system;

import java.util.List;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("read_ahead")
@Doc("Names what later tasks will read, so that it comes along with the host's next answer. It changes no result.")
public final class ReadAhead implements TaskModule<ReadAhead.Args> {

    record Args(
            @Doc("Paths that will be looked at or compared.") @Default("[]")
            List<HostPath> paths,

            @Doc("Files whose content will be read.") @Default("[]")
            List<HostPath> files,

            @Doc("Folders that will be listed.") @Default("[]")
            List<HostPath> folders,

            @Doc("The system's units that `systemd` will look at.") @Default("[]")
            List<UnitName> units) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<Fact<?>> units = args.units().stream()
                .<Fact<?>>map(name -> new Unit.Query(name.text(), Manager.SYSTEM))
                .toList();
        host.lookAhead(new Lookahead(args.paths(), args.files(), args.folders(), units));
        return Outcome.of(Result.OK);
    }
}
