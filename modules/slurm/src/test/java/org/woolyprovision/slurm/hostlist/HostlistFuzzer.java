package org.woolyprovision.slurm.hostlist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.InputException;

/** Any text is refused, or gives names that come back from their compressed form. */
public final class HostlistFuzzer {
    private HostlistFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        List<String> names;
        try {
            names = Hostlist.expand(new String(input, UTF_8));
        } catch (InputException refusal) {
            assertThat(refusal.getMessage()).containsAnyOf("is not a hostlist", "too large");
            return;
        }
        List<String> some = names.subList(0, Math.min(names.size(), 300));
        assertThat(Hostlist.expand(Hostlist.compressInOrder(some))).isEqualTo(some);
        assertThat(Set.copyOf(Hostlist.expand(Hostlist.compress(some)))).isEqualTo(Set.copyOf(some));
    }
}
