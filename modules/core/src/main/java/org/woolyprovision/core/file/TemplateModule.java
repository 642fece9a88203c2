package org.woolyprovision.core.file;

import java.nio.file.Path;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.RenderedTemplate;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

@Named("template")
@Doc("Fills in a template with the host's variables, and puts the result on the host.")
public final class TemplateModule implements TaskModule<TemplateModule.Args> {

    record Args(
            @Doc("The template: FreeMarker if its name ends in `.ftl`, otherwise Jinja.")
            RenderedTemplate src,

            @Doc("Where the result goes.") Destination dest,
            @Doc(Delivery.FORCE) @Default("true") boolean force,
            @Doc(Delivery.FOLLOW) @Default("true") boolean follow,
            @Doc(Validator.DOC) Optional<Validator> validate,

            @Doc(Permissions.MODE + " `preserve` takes the template's.")
            Optional<WantedMode> mode,

            @Doc(Permissions.OWNER) Optional<String> owner,
            @Doc(Permissions.GROUP) Optional<String> group) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Path source = args.src().path();
        Permissions permissions = new Permissions(args.mode(), args.owner(), args.group());
        return new Delivery(permissions, Optional.empty(), args.force(), args.follow(), args.validate())
                .from(() -> LocalFiles.mode(source))
                .one(Content.of(args.src().text()), String.valueOf(source.getFileName()), args.dest(), host);
    }
}
