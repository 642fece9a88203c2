package org.woolyprovision.wooly.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.slurm.doctor.Evidence;
import org.woolyprovision.slurm.doctor.Finding;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.slurm.doctor.SeenHost;
import org.woolyprovision.slurm.doctor.SlurmFiles;
import org.woolyprovision.slurm.doctor.SlurmRules;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.version.SlurmVersion;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.survey.GpuMachine;
import org.woolyprovision.wooly.survey.Setup;

/** The rules for situations that the lab cannot stage. What the nodes answer here is invented. */
class NodeRulesTest {
    private static final String POOL = "woolyai_vram:161070";
    private static final Setup SETUP = new Setup(Map.of(
            "wooly_gres_name",
            "woolyai_vram",
            "wooly_reserve_mib",
            2048L,
            "wooly_feature_prefix",
            "count_",
            "wooly_injection",
            "task_prolog",
            "wooly_server_image",
            "server:cuda13.1.1-latest",
            "wooly_minimum_drivers",
            Map.of("13", "580"),
            "wooly_shipped_drivers",
            Map.of("13.1.1", "590.48.01"))::get);

    private final Map<String, String> facts = new HashMap<>(Map.of(
            "root", "yes", "client", "yes", "client_GPUS", "0,1", "container", "running", "ram_kib", "127600640"));
    private List<Gpu> cards = cards(2, Optional.of(81559L), "590.48.01", false);
    private String gresConf = "";
    private String prolog = "";

    @Test
    void aSoundNodeDrawsNothing() {
        assertThat(found(POOL + " Feature=count_1,count_2")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fabric     | In Progress | fabric-not-ready
            fabric     | Completed   |
            cdi        | empty       | containers-lack-gpus
            in_job     | yes         | login-in-a-job
            adopts     | yes         | login-needs-a-job
            strippable | yes         | server-can-lose-gpus
            container  | restarting  | server-down
            """)
    void whatTheNodeSaysOfItself(String fact, String value, String expected) {
        facts.put(fact, value);

        assertThat(found(POOL)).isEqualTo(Stream.ofNullable(expected).toList());
    }

    @Test
    void aLoginInAJobIsNotTakenToHaveLostCards() {
        facts.put("in_job", "yes");
        cards = cards.subList(0, 1);

        assertThat(found(POOL + " Feature=count_1,count_2")).containsExactly("login-in-a-job");
    }

    @Test
    void aFirewallRuleOrAControllerQuietensAnOpenPort() {
        facts.putAll(Map.of("open", "yes", "port", "443"));
        assertThat(found(POOL)).containsExactly("server-port-open");

        facts.put("filtered", "yes");
        assertThat(found(POOL)).isEmpty();
    }

    @Test
    void theDriverIsComparedWithTheImage() {
        cards = cards(2, Optional.of(81559L), "550.54.15", false);
        assertThat(found(POOL)).containsExactly("driver-too-old");

        cards = cards(2, Optional.of(81559L), "580.95.05", false);
        assertThat(found(POOL)).containsExactly("driver-older-than-image");
    }

    @Test
    void thePoolIsComparedWithTheCards() {
        assertThat(found("woolyai_vram:163118")).containsExactly("pool-too-large");
        assertThat(found(POOL + ",gpu:2")).containsExactly("pool-overlaps-gpus");
        assertThat(found(POOL + " Feature=count_2")).containsExactly("gpu-count-features-wrong");

        cards = cards(2, Optional.of(81559L), "590.48.01", true);
        assertThat(found(POOL)).containsExactly("mig-in-pool");

        cards = cards(1, Optional.empty(), "590.48.01", false);
        assertThat(found("woolyai_vram:120000 RealMemory=124610")).containsExactly("memory-counted-twice");
        assertThat(found("woolyai_vram:100000 RealMemory=20000")).isEmpty();
    }

    @Test
    void slurmsGpusAreComparedWithTheCards() {
        assertThat(found("gpu:2")).isEmpty();
        assertThat(found("gpu:4")).containsExactly("gpus-missing");
        assertThat(found("gpu:1")).containsExactly("gpus-unused");
        assertThat(found("nic:1")).containsExactly("gpus-not-declared");
    }

    @ParameterizedTest
    @CsvSource({
        "a100,true",
        "l40s,true",
        "nvidia_h200,true",
        "h100,false",
        "H100_80GB,false",
        "nvidia_h100_80gb_hbm3,false",
        "hopper,false",
        "big80g,false"
    })
    void aTypeMisleadsOnlyIfItNamesAnotherModel(String type, boolean misleads) {
        gresConf = "Name=gpu Type=" + type + " File=/dev/nvidia[0-1]\n";

        assertThat(found("gpu:2").contains("gpu-type-misleads")).isEqualTo(misleads);
    }

    @Test
    void aSitesOwnPrologIsReadOnlyIfItIsForWooly() {
        prolog = "echo oops >&2\necho export LD_PRELOAD=/opt/x.so\n";
        assertThat(found(POOL)).isEmpty();

        prolog += "[ \"$USE_WOOLY\" = 1 ]\n";
        assertThat(found(POOL)).containsExactly("prolog-hides-errors", "prolog-replaces-preload");
    }

    private static List<Gpu> cards(int count, Optional<Long> memory, String driver, boolean mig) {
        return IntStream.range(0, count)
                .mapToObj(index -> new Gpu(index, "GPU-" + index, "NVIDIA H100 80GB HBM3", memory, driver, mig))
                .toList();
    }

    private List<String> found(String gres) {
        Map<String, String> texts =
                Map.of("slurm.conf", "TaskProlog=/p.sh\nNodeName=n1 Gres=" + gres + "\n", "gres.conf", gresConf);
        SlurmFiles files = SlurmFiles.read("slurm.conf", new ConfSource() {
            @Override
            public Optional<byte[]> read(String path) {
                return Optional.ofNullable(texts.get(path)).map(text -> text.getBytes(UTF_8));
            }

            @Override
            public Optional<SlurmVersion> version() {
                return SlurmVersion.find("24.11");
            }
        });
        SlurmHost slurm = new SlurmHost(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Distribution.LOCAL,
                Optional.empty(),
                Optional.empty(),
                Optional.of("n1"));
        SeenHost seen = new SeenHost(
                "n1",
                "n1",
                true,
                slurm,
                Optional.of(files.gres()),
                List.of(),
                Map.of(),
                new SeenHost.Parts(Set.of(), List.of(), List.of(), false));
        GpuNode node = new GpuNode(
                files,
                seen,
                SETUP,
                new GpuMachine(new Gpus(cards, Optional.empty()), facts),
                Optional.empty(),
                Map.of("/dev/nvidia0", cards.get(0).name()),
                prolog,
                List.of(),
                true,
                true,
                Set.of());
        List<String> ofSlurm = SlurmRules.all("").stream().map(Rule::id).toList();
        return Doctor.examine(new WholeCluster(Evidence.of(files), SETUP, List.of(node))).stream()
                .map(Finding::id)
                .filter(id -> !ofSlurm.contains(id))
                .toList();
    }
}
