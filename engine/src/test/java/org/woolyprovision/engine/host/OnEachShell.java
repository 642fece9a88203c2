package org.woolyprovision.engine.host;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a class's tests through Debian's sh and through Red Hat's. */
@ParameterizedClass(name = "{0}, reading ahead: {1}")
@CsvSource({"dash, true", "bash --posix, false"})
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnEachShell {
    @Parameter(0)
    String shell;

    @Parameter(1)
    boolean readAhead;

    Bench bench;

    @BeforeEach
    void setUpBench(@TempDir Path temporary) throws IOException {
        bench = new Bench(temporary, shell, readAhead);
    }

    @AfterEach
    void closeBench() {
        bench.close();
    }
}
