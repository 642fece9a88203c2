package org.woolyprovision.engine.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ini.IniFile;
import org.woolyprovision.engine.yaml.SourceText;

/** Any text is read or refused, as an inventory and as a file of Python's configparser. */
public final class IniFuzzer {
    private IniFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        SourceText source = SourceText.of(new String(input, UTF_8), "hosts");
        HostGraph graph = new HostGraph();
        new IniInventory(graph, new Diagnostics(), source).read();
        graph.finish();
        assertThat(graph.hosts().values()).allMatch(host -> !host.groups().isEmpty());

        try {
            IniFile.parse(
                    source,
                    input.length % 2 == 0
                            ? IniFile.Rules.ANSIBLE_CONFIG
                            : new IniFile.Rules(false, true, true, Optional.of("first")));
        } catch (InputException refusal) {
            assertThat(refusal.diagnostics()).allMatch(fault -> fault.source().isPresent());
        }
    }
}
