package org.woolyprovision.wooly.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.module.SourceName;
import org.woolyprovision.wooly.client.Libraries;
import org.woolyprovision.wooly.pool.ClassicGpus;
import org.woolyprovision.wooly.server.Port;
import org.woolyprovision.wooly.server.ServerImage;

class WoolySettingsTest {
    private static final ServerImage IMAGE = new ServerImage("server", Optional.empty(), Optional.empty());

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} {1}")
    @CsvFileSource(resources = "settings.csv", delimiter = '|')
    void aValueThatCannotBeWrittenSafelyIsRefusedByItsVariablesName(String kind, String value, String remedy)
            throws IOException {
        Function<String, Map<String, String>> of =
                wanted -> kind.equals(wanted) ? Collections.singletonMap("wooly_x", value) : Map.of();
        WoolySettings.Args args = new WoolySettings.Args(
                Optional.of(Libraries.folder(folder, 62)),
                Optional.of(IMAGE),
                new Port(1),
                ClassicGpus.STOP,
                of.apply("path"),
                of.apply("name"),
                new HashMap<>(of.apply("number")));

        if (remedy == null) {
            assertThat(new WoolySettings().plan(args, null).changes()).isEmpty();
        } else {
            assertThatThrownBy(() -> new WoolySettings().plan(args, null))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("wooly_x", value, remedy);
        }
    }

    @Test
    void allFaultsComeTogether() throws IOException {
        ServerImage image =
                new ServerImage("server", Optional.of(new SourceFile(folder, "image.tar")), Optional.empty());
        WoolySettings.Args args = new WoolySettings.Args(
                Optional.of(Libraries.at(folder)),
                Optional.of(image),
                new Port(1),
                ClassicGpus.STOP,
                Map.of("wooly_x", "x"),
                Map.of(),
                Map.of());

        assertThatThrownBy(() -> new WoolySettings().plan(args, null))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("lacks libpreload.so", "image.tar", "wooly_x");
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
