package org.woolyprovision.wooly.guide;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.template.TemplateFiles;
import org.woolyprovision.engine.yaml.VariableFiles;
import org.woolyprovision.wooly.classic.SlurmTexts;

class WoolyGuideTest {
    private static final String CLUSTER =
            "ClusterName=c; NodeName=a[1-2] RealMemory=9000 Gres=woolyai_vram:30000,gpu:1 Feature=f1; NodeName=b Gres=woolyai_vram:90000 Feature=f1,f2,ib RealMemory=9000;"
                    + " NodeName=cpu; PartitionName=cpus Nodes=cpu Default=YES; PartitionName=secret Nodes=b Hidden=YES; PartitionName=short Nodes=a[1-2] MaxTime=30 OverSubscribe=EXCLUSIVE;"
                    + " PartitionName=long Nodes=a1,b MaxTime=2-00:00:00 DefMemPerCPU=100; TaskPlugin=task/affinity,task/cgroup";

    @Test
    void itHasThePartitionsWithPoolsAndAnExampleThatFitsThem() {
        assertThat(guide("", "spank"))
                .contains(
                        "| long | a1 | 1 | 30000 | 2-00:00:00 |\n| long | b | 2 | 90000 | 2-00:00:00 |\n| short | a[1-2] | 1 | 30000 | 30 minutes |\n")
                .contains(
                        "--partition=long\n#SBATCH --gres=woolyai_vram:15000\n#SBATCH --mem=4500M\n#SBATCH --wooly\n",
                        "In short each job gets whole nodes")
                .doesNotContain("cpus", "secret", "always give");
        assertThat(guide("", "module")).contains("module load woolyai || exit").doesNotContain("USE_WOOLY");
    }

    @Test
    void itTellsWhetherSlurmHidesTheCards() {
        assertThat(guide("ConstrainDevices=yes\r\n", "none"))
                .contains("Any job on b can open", "On a[1-2], `--gres=gpu:N`");
        assertThat(guide("#ConstrainDevices=yes\n", "none")).contains("no device cgroups");
    }

    private static String guide(String cgroup, String injection) {
        Path checkout = Path.of("../..").toAbsolutePath().normalize();
        Map<String, Object> variables =
                new HashMap<>(VariableFiles.read(checkout.resolve("playbooks/roles/wooly_common/defaults/main.yml")));
        WoolyGuide.Args args =
                new WoolyGuide.Args("woolyai_vram", "f", Optional.of("long"), Optional.empty(), Optional.empty());
        variables.put(
                "wooly_guide_facts",
                WoolyGuide.describe(args, SlurmTexts.conf(CLUSTER), cgroup).values());
        variables.put("wooly_injection", injection);
        variables.put("wooly_on", Map.of("apptainer", false, "watch", true));
        return TemplateFiles.render(checkout.resolve("templates/users-guide.md.ftl"), Scope.of(variables));
    }
}
