package org.woolyprovision.engine.host;

import java.util.Optional;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.change.Diffs;
import org.woolyprovision.engine.host.change.Observations;
import org.woolyprovision.engine.host.change.Preflight;
import org.woolyprovision.engine.host.change.Reports;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.report.ChangeReport;

/** Lays changes over the view, and writes nothing. */
final class DryPerformer implements Performer {
    private final MachineView host;
    private final Observations observations;
    private final Reports reports;
    private final Visibility visibility;

    DryPerformer(MachineView host, Observations observations, Diffs diffs, Visibility visibility) {
        this.host = host;
        this.observations = observations;
        this.reports = new Reports(host, diffs);
        this.visibility = visibility;
    }

    @Override
    public Optional<ChangeReport> change(Change.OfPath change) {
        try {
            return new Preflight(host, observations).check(change).map(planned -> {
                ChangeReport report = reports.of(planned, visibility == Visibility.FULL);
                planned.layOver(host.overlay());
                observations.forget(planned.path());
                return report;
            });
        } catch (UnknownValueException e) {
            ChangeReport report = Reports.ofUnknown(change, mayExist(change.path()));
            obscure(change.path(), change.goesThroughLink());
            return Optional.of(report);
        }
    }

    private boolean mayExist(HostPath path) {
        try {
            return host.stat(path).exists();
        } catch (UnknownValueException e) {
            return true;
        }
    }

    @Override
    public ChangeReport describe(Change.RunCommand command) {
        return reports.of(command);
    }

    @Override
    public Optional<CommandResult> run(Change.RunCommand command) {
        for (HostPath path : command.touches()) {
            obscure(path, true);
            obscure(path, false);
        }
        host.overlay().skip(command);
        return Optional.empty();
    }

    private void obscure(HostPath path, boolean throughLast) {
        host.overlay().obscure(host.placeOf(path, throughLast));
    }
}
