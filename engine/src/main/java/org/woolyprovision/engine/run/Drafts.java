package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/**
 * What a play's tasks would have written to files that are someone else's to write, such as another host's through a
 * shared folder. A draft is no change, in a dry run or a real one, and only tasks that set the variable see it.
 */
final class Drafts {
    private static final String VARIABLE = "provision_draft";

    private final Map<String, Map<HostPath, Content>> byHost = new ConcurrentHashMap<>();

    /** Plans one call, and keeps back the writes that the variable names. */
    Outcome plan(Scope scope, HostView host, Function<HostView, Outcome> planner) {
        if (!scope.has(VARIABLE)) {
            return planner.apply(host);
        }
        Predicate<HostPath> isDrafted = drafted(scope, host);
        Map<HostPath, Content> drafts = byHost.computeIfAbsent(host.name(), name -> new ConcurrentHashMap<>());
        Outcome outcome = planner.apply(new View(host, drafts));
        List<Change> rest = new ArrayList<>();
        for (Change change : outcome.changes()) {
            if (change instanceof Change.WriteFile write && isDrafted.test(host.resolve(write.path()))) {
                drafts.put(host.resolve(write.path()), write.content());
            } else {
                rest.add(change);
            }
        }
        return new Outcome(rest, outcome.known(), outcome.conclusion());
    }

    private static Predicate<HostPath> drafted(Scope scope, HostView host) {
        Object value = scope.get(VARIABLE);
        if (Boolean.TRUE.equals(value)) {
            return path -> true;
        }
        if (value instanceof List<?> paths
                && paths.stream().allMatch(path -> path instanceof String text && text.startsWith("/"))) {
            return path -> paths.stream()
                    .anyMatch(
                            each -> host.resolve(new HostPath(each.toString())).equals(path));
        }
        throw new InputException(VARIABLE + " cannot be " + value, "set it to true, or to a list of absolute paths");
    }

    private record View(HostView real, Map<HostPath, Content> drafts) implements ForwardingView {
        private Optional<Content> draft(HostPath path) {
            return drafts.isEmpty() ? Optional.empty() : Optional.ofNullable(drafts.get(real.resolve(path)));
        }

        @Override
        public Optional<String> checksum(HostPath path) {
            return draft(path).map(Content::sha256).or(() -> real.checksum(path));
        }

        @Override
        public Optional<Content> content(HostPath path) {
            return draft(path).or(() -> real.content(path));
        }
    }
}
