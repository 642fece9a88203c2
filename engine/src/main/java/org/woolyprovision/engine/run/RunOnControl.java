package org.woolyprovision.engine.run;

import java.nio.file.Path;
import java.util.List;
import org.woolyprovision.engine.lookup.LookupRun;

/** The control machine, as far as this run has got. */
record RunOnControl(RunState run) implements LookupRun {
    @Override
    public boolean runsCommands() {
        return !run.targets.isOffline();
    }

    @Override
    public boolean predicts() {
        return run.predicts();
    }

    @Override
    public List<Path> unwritten() {
        return run.predicts() ? run.localFiles.paths() : List.of();
    }

    @Override
    public boolean mayLackFiles() {
        return run.predicts() && run.localFiles.mayBeAny();
    }

    @Override
    public void warn(String warning) {
        run.warn(warning);
    }
}
