package org.woolyprovision.core.file;

import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.plan.Result;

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
@Included Delivery delivery) {}

@Override
public Outcome plan(Args args, HostView host) {
Path source = args.src().path();
Payload payload = new Payload.Local(Content.of(args.src().text()), Optional.of(source));
return args.delivery().one(payload, String.valueOf(source.getFileName()), args.dest(), Result.OK.with("src", source.toString()), host);
}
}
