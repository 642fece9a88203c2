package org.woolyprovision.core;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.WrittenTask;

/** What the modules for packages, accounts and services refuse before any host is asked. The lab tests the rest. */
class SystemArgumentsTest {
    private static final ModuleRegistry REGISTRY = ModuleRegistry.load();

    @ParameterizedTest(name = "{0}: {1}")
    @CsvFileSource(resources = "system-refusals.txt", delimiter = '|', quoteCharacter = '`')
    void aBadCallIsRefusedAtLoad(String module, String arguments, String words) {
        assertThatThrownBy(() -> WrittenTask.of(REGISTRY, module, arguments))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("hunter2");
    }
}
