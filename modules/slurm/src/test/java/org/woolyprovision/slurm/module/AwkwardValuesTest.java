package org.woolyprovision.slurm.module;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.testing.AwkwardText;
import org.woolyprovision.slurm.config.SlurmConf;

/** A value is refused, or Slurm's files hold just that value, and nothing else in them means anything new. */
class AwkwardValuesTest {
    private static final ConfFolder START = new ConfFolder(
            Map.of("slurm.conf", "ClusterName=c\nNodeName=a CPUs=1 # rack\nPartitionName=p Nodes=a\n"), "24.11");

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(Stream.concat(AwkwardText.PIECES.stream(), Stream.of("\nWaitTime=1", " Weight=1"))
                        // It parts the items of any value.
                        .filter(piece -> !piece.equals(","))
                        .toList())
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(pieces -> String.join("", pieces));
    }

    @Property(tries = 400, seed = "1")
    void asASetting(@ForAll("awkward") String text) {
        edited("slurm_conf", "{set: {TaskProlog: %s}}", "/" + text).ifPresent(conf -> {
            assertThat(conf.value("TaskProlog")).contains("/" + text);
            assertThat(conf.settings()).containsOnlyKeys("clustername", "taskprolog");
        });
    }

    @Property(tries = 400, seed = "2")
    void asAPartitionsValue(@ForAll("awkward") String text) {
        edited("slurm_partition", "{name: p, set: {AllowAccounts: %s}}", "x" + text)
                .ifPresent(conf -> {
                    assertThat(conf.partitions().get("p").value("AllowAccounts"))
                            .contains("x" + text);
                    assertThat(conf.settings()).containsOnlyKeys("clustername");
                });
    }

    @Property(tries = 400, seed = "3")
    void asAFeature(@ForAll("awkward") String text) {
        edited("slurm_node", "{name: a, features: [%s]}", "x" + text + "x").ifPresent(conf -> {
            assertThat(String.join(",", conf.nodes().get("a").features())).isEqualTo("x" + text + "x");
            assertThat(conf.nodes().get("a").settings()).doesNotContainKey("weight");
            assertThat(conf.settings()).containsOnlyKeys("clustername");
        });
    }

    private static Optional<SlurmConf> edited(String module, String arguments, String text) {
        Optional<ConfFolder> folder;
        try {
            folder = Optional.of(START.edited(module, arguments.formatted("!unsafe " + Json.write(text))));
        } catch (InputException refusal) {
            folder = Optional.empty();
        }
        Statistics.label("accepted").collect(folder.isPresent()).coverage(outcomes -> {
            outcomes.check(true).count(count -> count > 0);
            outcomes.check(false).count(count -> count > 0);
        });
        folder.ifPresent(
                files -> assertThat(files.text("slurm.conf").split("\n").length).isLessThanOrEqualTo(4));
        return folder.map(ConfFolder::meaning);
    }
}
