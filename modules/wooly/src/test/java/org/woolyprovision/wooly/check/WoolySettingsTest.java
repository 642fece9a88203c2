package org.woolyprovision.wooly.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.module.SourceName;
import org.woolyprovision.wooly.client.Libraries;
import org.woolyprovision.wooly.server.ServerImage;

class WoolySettingsTest {
    private static final ServerImage IMAGE = new ServerImage("server", Optional.empty(), Optional.empty());

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', textBlock = """
            CERTIFICATE             | PRIVATE KEY           |
            CERTIFICATE             | EC PRIVATE KEY        |
            CERTIFICATE,PRIVATE KEY |                       |
            CERTIFICATE             |                       | wooly_tls_key_file
            CERTIFICATE             | ENCRYPTED PRIVATE KEY | without a passphrase
            CERTIFICATE REQUEST     | PRIVATE KEY           | wooly_tls_cert_file
            """)
    void tlsNeedsACertificateAndAKeyThatIsNotLocked(String certificate, String key, String remedy) throws IOException {
        WoolySettings.Args args = new WoolySettings.Args(
                Libraries.folder(folder, 62), IMAGE, pem("cert.pem", certificate), pem("key.pem", key));

        if (remedy == null) {
            assertThat(new WoolySettings().plan(args, null).changes()).isEmpty();
        } else {
            assertThatThrownBy(() -> new WoolySettings().plan(args, null))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(remedy);
        }
    }

    private Optional<SourceFile> pem(String name, String labels) throws IOException {
        return labels == null
                ? Optional.empty()
                : Optional.of(new SourceFile(
                        Files.writeString(folder.resolve(name), labels.replaceAll("[^,]+", "-----BEGIN $0-----\r\n")),
                        name));
    }

    @Test
    void allFaultsComeTogether() throws IOException {
        ServerImage image =
                new ServerImage("server", Optional.of(new SourceFile(folder, "image.tar")), Optional.empty());
        WoolySettings.Args args =
                new WoolySettings.Args(Libraries.at(folder), image, pem("cert.pem", "NOTHING"), Optional.empty());

        assertThatThrownBy(() -> new WoolySettings().plan(args, null))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("lacks libpreload.so", "image.tar", "cert.pem");
    }

    @Test
    void aLicenceThatIsUnsetMissingEmptyOrAFolderIsRefused() throws IOException {
        Files.writeString(folder.resolve("empty.json"), " \n");
        for (Optional<SourceName> licence :
                List.of(Optional.<SourceName>empty(), named("lost.json"), named("empty.json"), named("."))) {
            assertThatThrownBy(() -> new WoolyLicense().plan(new WoolyLicense.Args(licence), null))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("set wooly_license_file");
        }
    }

    private Optional<SourceName> named(String name) {
        return Optional.of(new SourceName(name, new SearchPath(List.of(folder))));
    }
}
