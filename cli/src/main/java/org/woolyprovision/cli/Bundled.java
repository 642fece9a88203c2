package org.woolyprovision.cli;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.woolyprovision.engine.yaml.VariableFiles;

/** The playbooks and templates that come with the program, in its jar or its folder of classes. */
final class Bundled {
    private static final Path ROOT = locate();

    private Bundled() {}

    static Path root() {
        return ROOT;
    }

    static Path sitePlaybook() {
        return ROOT.resolve("playbooks/site.yml");
    }

    static Path defaultsFile() {
        return ROOT.resolve("playbooks/roles/wooly_common/defaults/main.yml");
    }

    /** None of them is a template. */
    static Map<String, Object> defaults() {
        return VariableFiles.read(defaultsFile());
    }

    /** The jar stays open for as long as the program runs. */
    private static Path locate() {
        try {
            Path code = Path.of(Bundled.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Files.isDirectory(code)
                    ? code.resolve("bundled")
                    : FileSystems.newFileSystem(code).getPath("/bundled");
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("the bundled playbooks cannot be opened", e);
        }
    }
}
