package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** A file that {@code lineinfile} or {@code blockinfile} edits: its content now, and the lines being edited. */
record TextFile(HostPath path, Optional<Content> original, TextLines lines) {
    static final String PATH = "The file to edit.";
    static final String CREATE = "Whether to create the file, and its folders, if it is missing.";

    enum State {
        PRESENT,
        ABSENT
    }

    static TextFile read(HostPath path, HostView host) {
        FileState state = host.follow(path);
        if (state.exists() && state.kind() != Kind.FILE) {
            throw new TaskFailure(path + " is " + Places.describe(state) + ", not a file. Check the path.");
        }
        Optional<Content> original = state.exists() ? host.content(path) : Optional.empty();
        byte[] bytes = original.map(Content::bytes).orElse(new byte[0]);
        if (Set.of("fffe", "feff").contains(HexFormat.of().formatHex(bytes, 0, Math.min(2, bytes.length)))) {
            throw new TaskFailure(path + " is in UTF-16, which an edit would garble. Convert it to UTF-8 first.");
        }
        return new TextFile(path, original, new TextLines(bytes));
    }

    boolean exists() {
        return original.isPresent();
    }

    void require(boolean create) {
        if (!exists() && !create) {
            throw new TaskFailure(path + " does not exist. Check the path, or set \"create: true\".");
        }
    }

    boolean edited() {
        return !original.equals(Optional.of(lines.content()));
    }

    /** Writes the lines if they differ from the file. {@code summary} says how, in Ansible's words. */
    Outcome save(Permissions permissions, Optional<Validator> validator, Result result, String summary, HostView host) {
        HostPath target = Places.behind(path, host);
        Attributes attributes = permissions.missingFrom(host.stat(target), false, host);
        List<Change> changes = new ArrayList<>();
        List<String> done = new ArrayList<>();
        if (edited()) {
            if (!exists()) {
                path.parent().ifPresent(folder -> changes.addAll(Places.makeFolders(folder, Permissions.KEEP, host)));
            }
            changes.add(new Change.WriteFile(path, lines.content(), attributes, validator.map(Validator::command)));
            done.add(summary);
        } else {
            changes.addAll(permissions.on(target, host));
        }
        if (!attributes.isEmpty()) {
            done.add("ownership, perms or SE linux context changed");
        }
        return Outcome.of(changes).reporting(result.with("msg", String.join(" and ", done)));
    }
}
