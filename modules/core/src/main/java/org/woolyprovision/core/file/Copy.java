package org.woolyprovision.core.file;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SourceName;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("copy")
@Doc("Puts a file, a folder or some text on the host.")
public final class Copy implements TaskModule<Copy.Args> {

    record Args(
            @Doc("The file or folder to copy; a folder with a final `/` gives only what it holds.")
            Optional<SourceName> src,

            @Doc("The text to write, in place of `src`; a list or mapping is written as JSON.")
            Optional<Object> content,

            @Doc("Where it goes; with a final `/`, a folder that is made if need be.")
            Destination dest,

            @Doc("Whether `src` is a file on the host.") @Default("false")
            boolean remoteSrc,

            @Doc(Delivery.FORCE) @Default("true") boolean force,
            @Doc(Delivery.FOLLOW) @Default("true") boolean follow,
            @Doc(Validator.DOC) Optional<Validator> validate,

            @Doc(Permissions.MODE + " `preserve` takes the source's.")
            Optional<WantedMode> mode,

            @Doc("Permissions of the folders that it makes or copies.")
            Optional<WantedMode> directoryMode,

            @Doc(Permissions.OWNER) Optional<String> owner,
            @Doc(Permissions.GROUP) Optional<String> group) {
        Args {
            if (src.isPresent() == content.isPresent()) {
                throw new IllegalArgumentException("give either \"src\" or \"content\"");
            }
            if (content.isPresent()) {
                WantedMode.refusePreserve(mode);
            }
            WantedMode.refusePreserve(directoryMode);
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Permissions permissions = new Permissions(args.mode(), args.owner(), args.group());
        Delivery delivery =
                new Delivery(permissions, args.directoryMode(), args.force(), args.follow(), args.validate());
        if (args.content().isPresent()) {
            return text(args.content().get(), args.dest(), delivery, host);
        }
        SourceName name = args.src().orElseThrow();
        if (args.remoteSrc()) {
            return remote(new HostPath(Expansion.expand(name.written(), host)), args.dest(), delivery, host);
        }
        Path source = name.find().path();
        String last = String.valueOf(source.getFileName());
        if (Files.isDirectory(source)) {
            HostPath dest = args.dest().path();
            return folder(source, name.written().endsWith("/") ? dest : dest.resolve(last), delivery, host)
                    .reporting(Result.OK.with("dest", dest + "/").with("src", source.toString()));
        }
        return delivery.from(() -> LocalFiles.mode(source)).one(LocalFiles.content(source), last, args.dest(), host);
    }

    private static Outcome text(Object content, Destination dest, Delivery delivery, HostView host) {
        if (dest.folder() || Places.isFolder(dest.path(), host)) {
            throw new TaskFailure(
                    dest.path() + " is a folder, and \"content\" has no name. Name the file in \"dest\".");
        }
        String text = content instanceof List || content instanceof Map ? Json.write(content) : Values.text(content);
        return delivery.one(Content.of(text), dest.path().name(), dest, host);
    }

    private static Outcome remote(HostPath source, Destination dest, Delivery delivery, HostView host) {
        FileState state = host.follow(source);
        Content content = Optional.of(source)
                .filter(path -> state.kind() == Kind.FILE)
                .flatMap(host::content)
                .orElseThrow(() -> new TaskFailure("the source " + source + " is " + Places.describe(state)
                        + " on the host. With \"remote_src\" it must be a file there."));
        return delivery.from(state::mode).one(content, source.name(), dest, host);
    }

    private static Outcome folder(Path source, HostPath dest, Delivery delivery, HostView host) {
        List<Change> changes = new ArrayList<>(Places.makeFolders(dest, delivery.ofFolders(), host));
        for (Path entry : LocalFiles.below(source)) {
            HostPath path = dest.resolve(source.relativize(entry).toString());
            if (!Files.isDirectory(entry)) {
                changes.addAll(
                        delivery.from(() -> LocalFiles.mode(entry)).write(LocalFiles.content(entry), path, host));
            } else if (Places.isFolder(path, host)) {
                changes.addAll(delivery.ofFolders().on(Places.behind(path, host), host));
            } else {
                // Its parents are planned already.
                List<Change> made = Places.makeFolders(path, delivery.ofFolders(), host);
                changes.add(made.get(made.size() - 1));
            }
        }
        return Outcome.of(changes);
    }
}
