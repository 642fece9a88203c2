package org.woolyprovision.engine.playbook.load;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;

/** Keeps a role from running twice in one play, as Ansible does. */
final class RoleRuns {
    private record Run(Context context, SourceRange source) {}

    private final Map<List<Object>, Run> first = new HashMap<>();

    /**
     * Whether this use of a role runs. Ansible runs the first use that a host does not skip. We decide at load, and so
     * refuse where that depends on the host or on the tags chosen.
     *
     * @param identity the role with its parameters and its own conditions and tags
     */
    boolean runs(List<Object> identity, String name, Context context, SourceRange source) {
        Run earlier = first.get(identity);
        if (earlier != null && covers(earlier.context(), context)) {
            return false;
        }
        if (earlier == null && context.gates().stream().noneMatch(gate -> gate.kind() == Context.Gate.Kind.LOOP)) {
            first.put(identity, new Run(context, source));
            return true;
        }
        String again = earlier == null ? "in a loop" : "under other conditions or tags at " + earlier.source();
        context.problems()
                .add(Diagnostic.of("role \"" + name + "\" runs once in a play, and is also needed " + again)
                        .at(source)
                        .withRemedy("list it once under the play's \"roles\" in place of the dependencies,"
                                + " or set \"allow_duplicates: true\" in its meta/main.yml"));
        return false;
    }

    /** Whether every host that reaches the later place has been through the earlier one. */
    private static boolean covers(Context earlier, Context later) {
        return conditions(later).containsAll(conditions(earlier))
                && earlier.keywords().tags().equals(later.keywords().tags())
                && earlier.gates().stream()
                        .allMatch(gate -> gate.kind() == Context.Gate.Kind.PLAIN_INCLUDE
                                || later.gates().contains(gate));
    }

    private static List<String> conditions(Context context) {
        return context.keywords().when().stream().map(Expression::source).toList();
    }
}
