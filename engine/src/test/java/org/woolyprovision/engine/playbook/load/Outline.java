package org.woolyprovision.engine.playbook.load;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.playbook.Block;
import org.woolyprovision.engine.playbook.Include;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Loop;
import org.woolyprovision.engine.playbook.Meta;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.playbook.Role;
import org.woolyprovision.engine.playbook.Step;
import org.woolyprovision.engine.playbook.Task;

/** A playbook as text, with one line for each step and only the keywords that are set. */
final class Outline {
    private final StringBuilder text = new StringBuilder();

    static String of(Playbook playbook) {
        Outline outline = new Outline();
        playbook.plays().forEach(outline::play);
        return outline.text.toString();
    }

    private void play(Play play) {
        line(
                0,
                "play " + play.name() + part("defaults", play.roles().defaults()) + part("vars", play.variables())
                        + part("roleVars", play.roles().variables()));
        for (int section = 0; section < play.sections().size(); section++) {
            if (section > 0) {
                line(1, "-");
            }
            steps(1, play.sections().get(section));
        }
        play.handlers()
                .forEach(handler -> line(
                        1,
                        "handler " + handler.qualifiedName() + " " + handler.listen() + keywords(handler.keywords())));
    }

    private void steps(int depth, List<Step> steps) {
        for (Step step : steps) {
            if (step instanceof Task task) {
                line(depth, task.name() + loop(task.loop()) + keywords(task.keywords()));
            } else if (step instanceof Meta meta) {
                line(depth, meta.action() + keywords(meta.keywords()));
            } else if (step instanceof Include include) {
                line(depth, "include " + include.name() + loop(include.loop()) + keywords(include.keywords()));
                steps(depth + 1, include.steps());
            } else if (step instanceof Block block && block.role().isPresent()) {
                steps(depth, block.steps());
            } else if (step instanceof Block block) {
                blockPart(depth, "block", block.steps());
                blockPart(depth, "rescue", block.rescue());
                blockPart(depth, "always", block.always());
            }
        }
    }

    private void blockPart(int depth, String name, List<Step> steps) {
        if (!steps.isEmpty()) {
            line(depth, name);
            steps(depth + 1, steps);
        }
    }

    private static String loop(Optional<Loop> loop) {
        return loop.map(found -> " loop=" + found.control().variable() + " in "
                        + found.lookup().map(kind -> kind.word() + " ").orElse("") + found.items())
                .orElse("");
    }

    private static String keywords(Keywords keywords) {
        return part("when", keywords.when())
                + part("tags", keywords.tags())
                + part("vars", keywords.variables())
                + part("included", keywords.includeVariables())
                + part("environment", keywords.environment())
                + part("settings", keywords.settings())
                + keywords.role().map(Outline::role).orElse("");
    }

    private static String role(Role role) {
        return " role=" + role.name() + part("defaults", role.defaults()) + part("roleVars", role.variables())
                + part("parameters", role.parameters());
    }

    private static String part(String name, Object value) {
        return value.toString().length() == "[]".length() ? "" : " " + name + "=" + value;
    }

    private void line(int depth, String content) {
        text.append("  ".repeat(depth)).append(content).append('\n');
    }
}
