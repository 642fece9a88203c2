package org.woolyprovision.slurm.module;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.layout.SeenFile;
import org.woolyprovision.slurm.module.SlurmLayoutModule.Seen;

class SlurmLayoutModuleTest {

    @ParameterizedTest
    @CsvSource({"same, '', b, false", "other, '', b, true", "other, backup, b, false", "other, '', c, false"})
    void aGresConfIsAHostsOwnIfItDiffersAndServesNoOther(String content, String name, String volume, boolean own) {
        Map<String, Object> layout =
                compare(seen("ctl", "ctl", "same", "a", true), seen("n1", name, content, volume, true));

        assertThat(layout.get("hosts"))
                .extracting("n1", InstanceOfAssertFactories.MAP)
                .containsEntry("own_gres", own);
    }

    @ParameterizedTest
    @CsvSource({"true, a, false, true", "false, a, true, false", "true, b, false, false", "true, c, false, true"})
    void onlyTheWriterOfAFileMustBeAbleToWrite(boolean controller, String volume, boolean node, boolean writable) {
        assertThat(compare(seen("ctl", "ctl", "same", "a", controller), seen("n1", "", "same", volume, node)))
                .containsEntry("writable", writable);
    }

    private static Map<String, Object> compare(Seen controller, Seen host) {
        List<Seen> hosts = List.of(host, seen("n2", "", "other", "c", true));
        return SlurmLayoutModule.compare(new SlurmLayoutModule.Args(controller, hosts, List.of("ctl")))
                .values();
    }

    private static Seen seen(String host, String controllerName, String content, String volume, boolean writable) {
        SeenFile file = new SeenFile(
                "/etc/slurm/gres.conf", content, "", false, writable, "ext4", volume, "1", List.of("5", "5"));
        return new Seen(host, Distribution.LOCAL, controllerName, List.of(file));
    }
}
