package org.woolyprovision.wooly.check;

import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.wooly.client.ClientSource;
import org.woolyprovision.wooly.server.ServerImage;

@Named("wooly_settings")
@Doc("Checks the local files that the bundled playbook's variables name for a Wooly node. It contacts nothing.")
public final class WoolySettings implements TaskModule<WoolySettings.Args> {

    public record Args(
            @Doc("Where the client libraries come from.") ClientSource client,
            @Doc("The server's image.") ServerImage image,
            @Doc("The server's certificate.") Optional<SourceFile> certificate,
            @Doc("Its key, if that is in another file.") Optional<SourceFile> key) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Diagnostics faults = new Diagnostics();
        if (args.client().path().isPresent()) {
            faults.attempt(args.client()::libraries);
        }
        faults.attempt(args.image()::pinned);
        args.certificate().ifPresent(certificate -> {
            requirePem(certificate, "CERTIFICATE", "give wooly_tls_cert_file a certificate in PEM form", faults);
            requirePem(
                    args.key().orElse(certificate),
                    "(?!ENCRYPTED)[A-Z ]*PRIVATE KEY",
                    "give wooly_tls_key_file the certificate's key in PEM form, without a passphrase",
                    faults);
        });
        faults.throwIfAny();
        return Outcome.of(Result.OK);
    }

    private static void requirePem(SourceFile file, String label, String remedy, Diagnostics faults) {
        String text = Files.isRegularFile(file.path()) ? Content.of(file.path()).text() : "";
        if (!text.contains("$ANSIBLE_VAULT;")
                && !Pattern.compile("-----BEGIN " + label + "-----")
                        .matcher(text)
                        .find()) {
            faults.add(Diagnostic.of(file.written() + " lacks what the server needs for TLS")
                    .withRemedy(remedy));
        }
    }
}
