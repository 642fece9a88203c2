package org.woolyprovision.core.file;

import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** A file that {@code lineinfile} or {@code blockinfile} edits: whether it is there, and the lines being edited. */
record TextFile(boolean exists, TextLines lines) {
    static final String CREATE = "Whether to create the file, and its folders, if it is missing.";
    static final String IF_MISSING = "Check the path, or set \"create: true\".";

    enum State {
        PRESENT,
        ABSENT
    }

    static TextFile read(HostPath path, HostView host) {
        Optional<Content> original = host.content(path);
        byte[] bytes = original.map(Content::bytes).orElse(new byte[0]);
        if (Set.of("fffe", "feff").contains(HexFormat.of().formatHex(bytes, 0, Math.min(2, bytes.length)))) {
            throw new TaskFailure(
                    path + " is in UTF-16, which an edit of lines would garble. Convert it to UTF-8 first, or use"
                            + " \"replace\" with \"encoding\".");
        }
        return new TextFile(original.isPresent(), new TextLines(bytes));
    }
}
