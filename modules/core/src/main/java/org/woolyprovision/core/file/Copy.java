package org.woolyprovision.core.file;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SourceName;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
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

            @Doc("Whether `src` is on the host.") @Default("false")
            boolean remoteSrc,

            @Doc("Whether links in a source folder are followed; left out, they are unless `remote_src` is set.")
            Optional<Boolean> localFollow,

            @Doc("Whether a source that is a vault is decrypted.") @Default("true")
            boolean decrypt,

            @Included Delivery delivery) {
        Args {
            if (src.filter(name -> !name.written().isEmpty()).isPresent() == content.isPresent()) {
                throw new IllegalArgumentException("give either \"src\" or \"content\"");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        if (args.content().isPresent()) {
            return text(args.content().get(), args, host);
        }
        SourceName name = args.src().orElseThrow();
        if (args.remoteSrc()) {
            return remote(WrittenPath.parse(Expansion.expand(name.written(), host)), args, host);
        }
        Path source = name.find().path();
        if (Files.isDirectory(source)) {
            return new LocalTree(
                            source,
                            name.written().endsWith("/"),
                            args.localFollow().orElse(true),
                            args.decrypt())
                    .copyTo(args.dest(), args.delivery(), host);
        }
        Payload payload = new Payload.Local(LocalFiles.content(source, args.decrypt()), Optional.of(source));
        return args.delivery()
                .one(
                        payload,
                        String.valueOf(source.getFileName()),
                        args.dest(),
                        Result.OK.with("src", source.toString()),
                        host);
    }

    private static Outcome text(Object content, Args args, HostView host) {
        Destination dest = args.dest();
        if (dest.folder() || Places.isFolder(dest.path(), host)) {
            throw new TaskFailure(
                    dest.path() + " is a folder, and \"content\" has no name. Name the file in \"dest\".");
        }
        String text = content instanceof List || content instanceof Map ? Json.write(content) : Values.text(content);
        return args.delivery()
                .one(
                        new Payload.Local(Content.of(text), Optional.empty()),
                        dest.path().name(),
                        dest,
                        Result.OK,
                        host);
    }

    private static Outcome remote(WrittenPath source, Args args, HostView host) {
        FileState state = source.place().map(host::follow).orElse(FileState.ABSENT);
        if (state.kind() == Kind.DIRECTORY) {
            return new RemoteTree(source, args.localFollow().orElse(false), args.delivery(), host).copyTo(args.dest());
        }
        if (state.kind() != Kind.FILE) {
            throw new TaskFailure("the source " + source.shown() + " is " + Places.describe(state)
                    + " on the host. With \"remote_src\" it must be a file or a folder there.");
        }
        return args.delivery()
                .one(
                        new Payload.Remote(source.path()),
                        source.path().name(),
                        args.dest(),
                        Result.OK.with("src", source.shown()),
                        host);
    }
}
