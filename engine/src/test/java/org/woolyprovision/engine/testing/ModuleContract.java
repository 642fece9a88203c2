package org.woolyprovision.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.report.ChangeReport;

/** What every module must do, whatever it manages. */
public final class ModuleContract {
    private ModuleContract() {}

    /**
     * Checks that planning writes nothing, that applying does what the dry run showed, that planning again finds
     * nothing, and that undoing from the journal restores the start. The tree under {@code root} ends as it began.
     *
     * @return what the real run did
     */
    public static <A extends Record> Applied check(Path root, TaskModule<A> module, A args) {
        HostPath top = new HostPath(root.toAbsolutePath().toString());
        Map<String, String> start = Tree.of(root);
        Map<String, String> untouched = Tree.withTimes(root);
        try (LocalHost host = new LocalHost()) {
            HostRun dry = host.start(true);
            List<Change> changes = dry.plan(module, args).changes();
            Applied planned = dry.task(module, args);
            if (changes.stream().allMatch(ModuleContract::isForeseeable)) {
                assertThat(remaining(dry.plan(module, args)))
                        .as("planning again, over the dry run's own changes")
                        .isEmpty();
            }
            assertThat(Tree.withTimes(root)).as("the tree after a dry run").isEqualTo(untouched);
            assertThat(Path.of(host.state().path().text()))
                    .as("the state folder after a dry run")
                    .doesNotExist();
            Optional<Map<String, String>> foreseen = changes.stream().allMatch(Change.OfPath.class::isInstance)
                    ? Optional.of(Tree.seenBy(dry.view(), top))
                    : Optional.empty();

            HostRun real = host.start(false);
            Applied applied = real.task(module, args);
            assertThat(applied.result().verdict())
                    .as(applied.result().message())
                    .isEqualTo(Result.Verdict.OK);
            requireAsPlanned(applied.reports(), planned.reports());
            foreseen.ifPresent(tree -> assertThat(Tree.seenBy(host.view(), top))
                    .as("the tree after applying, against the one that the dry run foresaw")
                    .isEqualTo(tree));
            assertThat(remaining(real.plan(module, args)))
                    .as("planning again in the same run")
                    .isEmpty();
            real.close();
            assertThat(remaining(host.plan(module, args)))
                    .as("planning again in a new run")
                    .isEmpty();

            host.undo(real);
            assertThat(Tree.of(root)).as("the tree after undoing").isEqualTo(start);
            return applied;
        }
    }

    private static void requireAsPlanned(List<ChangeReport> applied, List<ChangeReport> planned) {
        List<ChangeReport> certain =
                planned.stream().takeWhile(report -> !report.provisional()).toList();
        assertThat(
                        certain.equals(planned)
                                ? applied
                                : applied.stream().limit(certain.size()).toList())
                .as("what was applied, against what the dry run reported")
                .isEqualTo(certain);
    }

    private static boolean isForeseeable(Change change) {
        return !(change instanceof Change.RunCommand command)
                || (command.touches().isEmpty()
                        && (command.effect() == Change.Effect.NONE || command.effect() == Change.Effect.DECLARED));
    }

    private static List<Change> remaining(Outcome outcome) {
        return outcome.changes().stream()
                .filter(change ->
                        !(change instanceof Change.RunCommand command && command.effect() == Change.Effect.NONE))
                .toList();
    }
}
