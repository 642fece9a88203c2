package org.woolyprovision.engine.run;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;

/** What later tasks may assume after one call of a module: the variables that it set, and what it leaves unknown. */
final class Aftermath {
    private final RunState run;
    private final HostTask hostTask;
    private final Task task;
    private final Position position;
    private final StepSettings settings;
    private final Learned learned = new Learned();

    Aftermath(RunState run, HostTask hostTask, Position position, StepSettings settings) {
        this.run = run;
        this.hostTask = hostTask;
        this.task = hostTask.task();
        this.position = position;
        this.settings = settings;
    }

    void handOver(DelegatedFacts facts) {
        facts.add(settings, learned);
    }

    void learn(Consumer<Learned> lesson) {
        lesson.accept(position.unpublished());
        lesson.accept(learned);
    }

    // Each doubt is asked about every name that a later task looks up.
    void doubt(Predicate<String> names, Undecided why) {
        if (task.call().maySetAny()) {
            learn(into -> into.doubt(names, why));
        }
    }

    /** Keeps later tasks from relying on what this one, which could not be planned, may set or write. */
    void doubtAllEffects(Undecided why, boolean hasItem, Supplier<Origin> origin) {
        doubt(ModuleTraits.maySet(task, settings.scope(), task.loop().isEmpty() || hasItem), why);
        if (ModuleTraits.onlyReads(task)) {
            return;
        }
        try {
            String target = settings.delegate().orElse(hostTask.host());
            Scope own = run.variables.connectionScope(target, position);
            notRunOn(own);
            if (!run.targets.isOffline() && ModuleTraits.writesItsPaths(task)) {
                List<HostPath> paths = task.call().knownPaths(settings.scope());
                Change unknown = new RunCommand(hostTask.name(), Command.of("true"), Effect.DECLARED).touching(paths);
                run.targets
                        .session(target, position.play(), own, settings)
                        .ifPresent(on -> on.perform(origin.get(), List.of(unknown), Visibility.NOTHING, false));
            }
        } catch (InputException | UnknownValueException e) {
            // Not even the host is known, so it may be the control machine.
            run.localFiles.anyMayBeMade();
        }
    }

    /** A task that is not run may be the one to make a file that a later one reads on the control machine. */
    void notRunOn(Scope target) {
        if (ModuleTraits.fetches(task) || run.targets.isLocal(target, settings)) {
            run.localFiles.mayBeMade(
                    ModuleTraits.writesItsPaths(task) ? task.call().knownPaths(settings.scope()) : List.of());
        }
    }
}
