package org.woolyprovision.wooly.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.wooly.classic.SlurmTexts;

class WoolyGpuLinesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Name=gpu File=/dev/nvidia1",
                "NodeName=n[1-2] Name=gpu File=/dev/nvidia1\r\nNodeName=n1 Name=shard Count=4\r"
            })
    void aNodeGetsEveryKeyBackAndItsNeighbourKeepsWhatItHas(String now) {
        List<String> lines = GpusBefore.linesOf(
                "n1",
                GresConf.of(tree("Name=gpu Type=a File=/dev/nvidia[0-1] Cores=0-3 Links=-1,2; Name=nic Count=1")));
        FileTree tree = tree(now);

        FileTree edited = tree.reread(WoolyGpuLines.edited(tree, Set.of("n1"), lines, () -> Set.of("n1", "n2")));

        assertThat(GpusBefore.linesOf("n1", GresConf.of(edited)))
                .containsExactly("Name=gpu Type=a File=/dev/nvidia[0-1] Cores=0-3 Links=-1,2");
        assertThat(GpusBefore.linesOf("n2", GresConf.of(edited)))
                .isEqualTo(GpusBefore.linesOf("n2", GresConf.of(tree)));
        assertThat(WoolyGpuLines.edited(edited, Set.of("n1"), lines, Set::of)).isEmpty();
    }

    private static FileTree tree(String lines) {
        return FileTree.load(Grammar.GRES_CONF, "/gres.conf", new SlurmTexts(lines));
    }
}
