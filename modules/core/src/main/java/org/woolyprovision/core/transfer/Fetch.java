package org.woolyprovision.core.transfer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import org.woolyprovision.core.file.Digests;
import org.woolyprovision.core.file.Permissions;
import org.woolyprovision.core.file.Places;
import org.woolyprovision.engine.local.LocalUser;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.module.Fetching;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("fetch")
@Doc("Copies a file from the host to the control machine.")
public final class Fetch implements Fetching<Fetch.Args> {

    record Args(
            @Doc("The file on the host.") String src,

            @Doc("The folder on the control machine; the file goes to `dest/HOST/src`.")
            String dest,

            @Doc("Whether `dest` is the file itself, or with a final `/` the folder that it goes straight into.")
            @Default("false")
            boolean flat,

            @Doc("Whether to fail if `src` is no file that can be read.") @Default("true")
            boolean failOnMissing,

            @Doc("Has no effect: the copy is always checked.") @Default("true")
            boolean validateChecksum) {
        Args {
            if (src.isEmpty() || dest.isEmpty() || (src + dest).indexOf('\0') >= 0) {
                throw new IllegalArgumentException("a path must not be empty or hold a NUL character");
            }
        }
    }

    @Override
    public Function<HostView, Outcome> collect(Args args, HostView host, String forHost, Path playFolder) {
        HostPath source = new HostPath(args.src().startsWith("~") ? Expansion.expand(args.src(), host) : args.src());
        Path dest = destination(args, source, forHost, playFolder);
        Result named = Result.OK.with("file", source.text());
        Optional<String> obstacle = obstacle(source, host);
        if (obstacle.isPresent()) {
            Result missed = args.failOnMissing()
                    ? Result.OK.failing("cannot fetch " + source + ": " + obstacle.get()
                            + ". Check \"src\", or set \"fail_on_missing: false\".")
                    : named.with("msg", obstacle.get() + ", not transferring, ignored");
            return control -> Outcome.of(missed);
        }
        Content content = RemoteFile.content(source, dest, host);
        return control -> deliver(content, new HostPath(dest.toString()), named, control);
    }

    private static Optional<String> obstacle(HostPath source, HostView host) {
        try {
            FileState state = host.follow(source);
            return switch (state.kind()) {
                case ABSENT -> Optional.of("the remote file does not exist");
                case DIRECTORY -> Optional.of("remote file is a directory, fetch cannot work on directories");
                case FILE ->
                    Optional.of("the remote file cannot be read without \"become\"")
                            .filter(closed -> !state.access().contains(FileState.Access.READ));
                default -> Optional.of("the remote file is a device, socket or pipe");
            };
        } catch (TaskFailure e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private static Path destination(Args args, HostPath source, String forHost, Path playFolder) {
        String home = LocalUser.home();
        Path given = playFolder
                .resolve(args.dest().replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(home)))
                .normalize();
        if (args.flat() && !args.dest().endsWith("/")) {
            return given;
        }
        Path top = args.flat() ? given : Path.of(given + "/" + forHost).normalize();
        Path dest = Path.of(top + "/" + (args.flat() ? source.name() : source.text()))
                .normalize();
        if (!top.startsWith(given) || !dest.startsWith(top)) {
            throw new TaskFailure("fetching " + source + " would write outside \"dest\", to " + dest
                    + ". Write \"src\" without \"..\".");
        }
        return dest;
    }

    private static Outcome deliver(Content content, HostPath dest, Result named, HostView control) {
        if (Places.isFolder(dest, control)) {
            throw new TaskFailure(
                    dest + " is a folder on the control machine. To fetch into it, end \"dest\" with a \"/\".");
        }
        String sha1 = Digests.of(content, Digests.Algorithm.SHA1);
        Result result = named.with("dest", dest.text())
                .with("checksum", sha1)
                .with("md5sum", Digests.of(content, Digests.Algorithm.MD5));
        if (control.checksum(dest).equals(Optional.of(content.sha256()))) {
            return Outcome.of(result);
        }
        List<Change> changes =
                new ArrayList<>(Places.makeFolders(dest.parent().orElseThrow(), Permissions.KEEP, control));
        changes.add(new Change.WriteFile(dest, content, Attributes.KEEP));
        return Outcome.of(changes)
                .reporting(result.with("remote_checksum", sha1).with("remote_md5sum", null));
    }
}
