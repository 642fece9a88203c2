package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.ModuleSpec;

class DocCommandTest {
    private final SiteFolder site = new SiteFolder(Path.of(""));

    @Test
    void markdownIsTheReferencePage() {
        assertThat(Path.of("../docs/modules.md"))
                .as("run scripts/reference")
                .content(UTF_8)
                .isEqualTo(site.run("doc", "--markdown").out());
    }

    @Test
    void everyModuleIsListedAndDescribed() {
        assertThat(site.run("doc").out()).contains("\ncopy ", "\nslurm_conf ");
        for (ModuleSpec module : ModuleRegistry.load().all()) {
            String shown = site.run("doc", module.name()).out().replaceAll("\\s+", " ");
            assertThat(shown).contains(module.doc().strip().replaceAll("\\s+", " "));
            module.arguments().forEach(argument -> assertThat(shown).contains(" " + argument.name() + " ("));
        }
    }

    @Test
    void aModuleIsFoundByItsFullNameAndComesAsJson() {
        Ran ran = site.run("doc", "ansible.builtin.copy", "--format", "json");
        assertThat(ran.json("modules.0.name")).isEqualTo("copy");
        assertThat(ran.json("modules.0.arguments")).asString().contains("name=dest", "required=true");
    }
}
