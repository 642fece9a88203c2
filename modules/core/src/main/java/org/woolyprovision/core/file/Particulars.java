package org.woolyprovision.core.file;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;

/**
 * What {@code file} and {@code lsattr} say of a path, where the host has them, as values of {@code stat}.
 *
 * @param planned the content of a file that a dry run has only planned
 */
record Particulars(HostPath path, boolean mime, boolean flags, Optional<Content> planned)
        implements Fact<Map<String, @Nullable Object>> {
    private static final long LARGEST_PLANNED = 2 << 20;
    private static final Pattern MIME = Pattern.compile("(?m)^mime (\\S+/\\S+); charset=(\\S+)$");
    private static final Pattern FLAGS = Pattern.compile("(?m)^flags (\\d+) +([-A-Za-z]+) ");
    private static final String LETTERS = "AacCdDeEhiIjNsStTuXZ";
    private static final List<String> WORDS =
            List.of(("noatime append compressed nocow nodump dirsync extents encrypted blocksize"
                            + " immutable indexed journalled inline zero synchronous notail blockroot undelete compressedraw compresseddirty")
                    .split(" "));

    static void lookAhead(HostPath path, boolean mime, boolean flags, HostView host) {
        if ((mime || flags) && !host.stat(path).inode().isPlanned()) {
            host.lookAhead(Lookahead.ofFacts(new Particulars(path, mime, flags, Optional.empty())));
        }
    }

    static Map<String, @Nullable Object> of(HostPath path, boolean mime, boolean flags, HostView host) {
        FileState state = host.stat(path);
        boolean planned = state.inode().isPlanned();
        boolean readable = mime && planned && state.kind() == Kind.FILE && state.size() <= LARGEST_PLANNED;
        Map<String, @Nullable Object> values = new LinkedHashMap<>(
                host.read(new Particulars(path, mime, flags, readable ? host.content(path) : Optional.empty())));
        if (mime && planned && (state.kind() != Kind.FILE || state.size() == 0)) {
            values.put(
                    "mimetype",
                    "inode/"
                            + switch (state.kind()) {
                                case DIRECTORY -> "directory";
                                case LINK -> "symlink";
                                default -> "x-empty";
                            });
            values.put("charset", "binary");
        }
        return values;
    }

    @Override
    public boolean isGlance() {
        return true;
    }

    @Override
    public Command command() {
        String subject = planned.isPresent() ? "-" : path.text();
        Command command =
                Command.script(Particulars.class, "particulars.sh", mime ? subject : "", flags ? path.text() : "");
        return planned.map(command::withInput).orElse(command);
    }

    @Override
    public Map<String, @Nullable Object> parse(CommandResult result) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (mime) {
            Matcher type = MIME.matcher(result.stdout());
            boolean known = type.find();
            values.put("mimetype", known ? type.group(1) : "unknown");
            values.put("charset", known ? type.group(2) : "unknown");
        }
        if (flags) {
            Matcher listed = FLAGS.matcher(result.stdout());
            boolean known = listed.find();
            String letters = known ? listed.group(2).replace("-", "") : "";
            values.put("version", known ? listed.group(1) : null);
            values.put(
                    "attributes",
                    letters.chars()
                            .map(LETTERS::indexOf)
                            .filter(index -> index >= 0)
                            .mapToObj(WORDS::get)
                            .toList());
            values.put("attr_flags", letters);
        }
        return values;
    }
}
