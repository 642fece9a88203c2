package org.woolyprovision.engine.host.view;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** Makes paths absolute. As in Ansible, {@code ~} is the task's user, and a relative path starts where the login does. */
final class Anchors {
    private static final Set<String> OWN_HOME = Set.of("~", "$HOME", "${HOME}");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?[A-Za-z_].*");

    private Anchors() {}

    /** Empty where the host would have to be asked. */
    static Optional<HostPath> withoutAsking(HostPath path, Identity identity) {
        if (path.isAbsolute()) {
            return Optional.of(path);
        }
        String first = first(path);
        if (OWN_HOME.contains(first) && identity.home().startsWith("/")) {
            return Optional.of(replaceFirst(path, identity.home()));
        }
        if (first.startsWith("~") || VARIABLE.matcher(first).matches()) {
            return Optional.empty();
        }
        return Optional.of(Subtrees.ROOT.resolve(identity.folder()).resolve(path.text()));
    }

    static HostPath absolute(HostPath path, Identity identity, HostView host) {
        return withoutAsking(path, identity).orElseGet(() -> {
            String first = first(path);
            if (!OWN_HOME.contains(first) && !first.startsWith("~")) {
                throw new TaskFailure(path + " starts with a variable of the host's shell, and only $HOME is expanded;"
                        + " write the path out");
            }
            String user = OWN_HOME.contains(first) ? identity.user().name() : first.substring(1);
            return host.read(AccountLookup.user(user))
                    .filter(found -> found.home().startsWith("/"))
                    .map(found -> replaceFirst(path, found.home()))
                    .orElseThrow(() -> new TaskFailure(
                            path + " is in the home of " + user + ", and the host has no such user with a home"));
        });
    }

    private static String first(HostPath path) {
        return path.text().split("/", 2)[0];
    }

    private static HostPath replaceFirst(HostPath path, String folder) {
        return new HostPath(folder + path.text().substring(first(path).length()));
    }
}
