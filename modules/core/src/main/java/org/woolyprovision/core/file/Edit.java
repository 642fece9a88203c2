package org.woolyprovision.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** The arguments that {@code lineinfile}, {@code blockinfile} and {@code replace} share, and how they write. */
record Edit(
        @Doc(Backups.DOC) @Default("false") boolean backup,
        @Doc(Validator.DOC) Optional<Validator> validate,
        @Included FileOptions options) {

    static final String PATH = "The file to edit.";

    Edit {
        WantedMode.refusePreserve(options.mode());
    }

    /** The failure for what is no file, or is missing and may not be, with Ansible's {@code rc}. */
    static Optional<Outcome> refusal(HostPath path, boolean mayBeMissing, String remedy, HostView host) {
        FileState state = host.follow(path);
        if (state.exists() ? state.kind() == Kind.FILE : mayBeMissing) {
            return Optional.empty();
        }
        return Optional.of(Outcome.of(
                state.exists()
                        ? Result.OK
                                .failing(path + " is " + Places.describe(state) + ", not a file. Check the path.")
                                .with("rc", 256L)
                        : Result.OK.failing(path + " does not exist. " + remedy).with("rc", 257L)));
    }

    /**
     * Writes {@code content} if it differs from the file.
     *
     * @param summary says how, in Ansible's words
     * @param backupKey the result's name for the backup
     */
    Outcome save(HostPath path, Content content, Result start, String summary, String backupKey, HostView host) {
        HostPath target = Places.behind(path, host);
        FileState state = host.stat(target);
        List<Change> changes = new ArrayList<>();
        List<String> done = new ArrayList<>();
        Result result = start;
        boolean amended;
        if (host.checksum(path).equals(Optional.of(content.sha256()))) {
            amended = changes.addAll(options.on(target, host));
        } else {
            if (!state.exists()) {
                path.parent().ifPresent(folder -> changes.addAll(Places.makeFolders(folder, Permissions.KEEP, host)));
            }
            Optional<Change.BackUp> kept = backup ? Backups.of(path, host) : Optional.empty();
            if (kept.isPresent()) {
                changes.add(kept.get());
                result = result.with(backupKey, kept.get().copy().text());
            }
            Attributes attributes = options.permissions().missingFrom(state, false, host);
            changes.add(new Change.WriteFile(
                    path, content, attributes, validate.flatMap(Validator::command), options.liberties(false)));
            done.add(summary);
            amended = changes.addAll(options.onNew(target, host)) || departs(attributes, target, host);
        }
        if (amended) {
            done.add("ownership, perms or SE linux context changed");
        }
        return Outcome.of(changes).reporting(result.with("msg", String.join(" and ", done)));
    }

    /** Whether these are not what the file has, or what it would get if it is new. */
    private static boolean departs(Attributes attributes, HostPath target, HostView host) {
        if (attributes.isEmpty() || host.stat(target).exists()) {
            return !attributes.isEmpty();
        }
        List<Change> plain =
                new ArrayList<>(Places.makeFolders(target.parent().orElse(target), Permissions.KEEP, host));
        plain.add(new Change.WriteFile(target, Content.of(""), Attributes.KEEP));
        return host.after(plain)
                .map(later -> !attributes.missingFrom(later.stat(target)).isEmpty())
                .orElse(true);
    }
}
