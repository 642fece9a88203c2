package org.woolyprovision.core.file;

import java.nio.file.Path;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.RenderedTemplate;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("template")
@Doc("Fills in a template with the host's variables, and puts the result on the host.")
public final class TemplateModule implements TaskModule<TemplateModule.Args> {

    /** The engine reads the arguments about syntax itself, when it fills in {@code src}. */
    record Args(
            @Doc("The template: FreeMarker if its name ends in `.ftl`, otherwise Jinja.")
            RenderedTemplate src,

            @Doc("Where the result goes.") Destination dest,

            @Doc("The encoding that the result is written in.") @Default("utf-8")
            Encoding outputEncoding,

            @Doc("Whether the line end after a block tag is dropped.") @Default("true")
            boolean trimBlocks,

            @Doc("Whether the blanks before a block tag are dropped.") @Default("false")
            boolean lstripBlocks,

            @Doc("What ends a line: `\\n`, which is usual, `\\r` or `\\r\\n`.")
            Optional<String> newlineSequence,

            @Doc("What opens a block tag, in place of `{%`.")
            Optional<String> blockStartString,

            @Doc("What closes a block tag, in place of `%}`.")
            Optional<String> blockEndString,

            @Doc("What opens a value, in place of `{{`.") Optional<String> variableStartString,
            @Doc("What closes a value, in place of `}}`.") Optional<String> variableEndString,
            @Doc("What opens a comment, in place of `{#`.") Optional<String> commentStartString,
            @Doc("What closes a comment, in place of `#}`.") Optional<String> commentEndString,
            @Included Delivery delivery) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Path source = args.src().path();
        Payload payload =
                new Payload.Local(args.outputEncoding().encode(args.src().text()), Optional.of(source));
        return args.delivery()
                .one(
                        payload,
                        String.valueOf(source.getFileName()),
                        args.dest(),
                        Result.OK.with("src", source.toString()),
                        host);
    }
}
