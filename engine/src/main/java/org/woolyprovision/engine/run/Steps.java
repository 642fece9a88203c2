package org.woolyprovision.engine.run;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;

/** Walks a play's steps in the order in which they are written. */
final class Steps {
    private Steps() {}

    /** Every step but the blocks themselves. */
    static Stream<Step> of(Play play) {
        return play.sections().stream().flatMap(Steps::within);
    }

    /** With those of the files that its includes' templates look likely to name, and those of its handlers. */
    static Stream<Step> possible(Play play) {
        return Stream.concat(
                        of(play),
                        within(play.handlers().stream().map(Handler::step).toList()))
                .flatMap(Steps::withCandidates);
    }

    static Stream<Step> withCandidates(Step step) {
        return step instanceof Include include
                ? Stream.concat(
                        Stream.of(step),
                        include.inclusion().candidates().stream()
                                .flatMap(candidate -> Stream.concat(
                                        candidate.steps().stream(),
                                        candidate.handlers().stream().map(Handler::step)))
                                .flatMap(inner -> within(List.of(inner))))
                : Stream.of(step);
    }

    /** Whether it is an include of which only the run can tell what it brings. */
    static boolean isOpen(Step step) {
        return step instanceof Include include && include.inclusion().known().isEmpty();
    }

    static Keywords keywords(Step step) {
        if (step instanceof Task task) {
            return task.keywords();
        }
        if (step instanceof Include include) {
            return include.keywords();
        }
        return step instanceof Meta meta ? meta.keywords() : Keywords.NONE;
    }

    static Stream<Step> within(List<Step> steps) {
        return steps.stream().flatMap(step -> {
            if (step instanceof Block block) {
                return Stream.of(block.steps(), block.rescue(), block.always()).flatMap(Steps::within);
            }
            return step instanceof Include include
                    ? Stream.concat(Stream.of(step), within(include.steps()))
                    : Stream.of(step);
        });
    }
}
