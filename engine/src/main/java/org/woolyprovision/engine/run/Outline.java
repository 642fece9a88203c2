package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.secret.Secrets;

/** One play as the limit and the tags leave it. As in Ansible, an include is one task, and a rescue is not shown. */
public record Outline(String name, List<String> hosts, List<Entry> tasks) {
    public Outline {
        name = Secrets.mask(name);
    }

    public record Entry(String name, Set<String> tags) {
        public Entry {
            name = Secrets.mask(name);
        }
    }

    static Outline of(Play play, RunState run) {
        Scope scope = run.variables.scope(play);
        return new Outline(
                PlayState.label(play.name(), scope),
                run.choose(PlayRun.pattern(play, scope)),
                play.sections().stream()
                        .flatMap(Outline::shown)
                        .filter(step -> run.tags.selects(Steps.keywords(step)))
                        .map(step -> entry(step, scope))
                        .toList());
    }

    private static Stream<Step> shown(List<Step> steps) {
        return steps.stream()
                .flatMap(step -> step instanceof Block block
                        ? Stream.concat(shown(block.steps()), shown(block.always()))
                        : Stream.of(step));
    }

    private static Entry entry(Step step, Scope scope) {
        Keywords keywords = Steps.keywords(step);
        String name = step instanceof Task task
                ? PlayState.label(task, scope)
                : keywords.role().map(role -> role.name() + " : ").orElse("")
                        + (step instanceof Include include ? PlayState.label(include.name(), scope) : "meta");
        return new Entry(name, new TreeSet<>(keywords.tags()));
    }
}
