package org.woolyprovision.engine.module;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostView;

/**
 * Fills in a leading {@code ~} or {@code ~user}, {@code $NAME} and <code>${NAME}</code> as the host would, which
 * Ansible does to every path argument. What the host does not know stays as written.
 */
public final class Expansion {
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)})");
    private static final Pattern HOME = Pattern.compile("^~([^/\\s]*)(?=/|$)");

    private Expansion() {}

    public static boolean appliesTo(String text) {
        return text.startsWith("~") || VARIABLE.matcher(text).find();
    }

    public static String expand(String text, HostView host) {
        String filled = VARIABLE.matcher(text).replaceAll(match -> {
            String name = match.group(1) == null ? match.group(2) : match.group(1);
            return Matcher.quoteReplacement(
                    host.read(new Lookup("variable", name)).orElse(match.group()));
        });
        return HOME.matcher(filled)
                .replaceFirst(match -> Matcher.quoteReplacement(
                        host.read(new Lookup("home", match.group(1))).orElse(match.group())));
    }

    private record Lookup(String kind, String name) implements Fact<Optional<String>> {
        @Override
        public Command command() {
            return Command.script(Expansion.class, "expand.sh", kind, name);
        }

        @Override
        public Optional<String> parse(CommandResult result) {
            return result.succeeded() ? Optional.of(result.stdout().replaceFirst("\n\\z", "")) : Optional.empty();
        }
    }
}
