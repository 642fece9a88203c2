package org.woolyprovision.wooly.classic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.hostlist.Hostlist;

class NodeGpusTest {
    private static final Map<String, String> MODELS = Map.of(
            "H",
            "NVIDIA H100 80GB HBM3",
            "L",
            "NVIDIA L40S",
            "A",
            "NVIDIA A100-SXM4-40GB",
            "B",
            "NVIDIA A100-SXM4-80GB");

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "offers.csv", delimiter = '|')
    void whatWorksIsKeptAndTheRestIsWritten(
            String name,
            String cards,
            String declared,
            String records,
            String detected,
            String type,
            Long shards,
            String gres,
            String written,
            boolean guarded) {
        NodeGpus node = node(cards, declared, records, detected);

        Offer offer = node.offer(Optional.ofNullable(type), Optional.ofNullable(shards));

        assertThat(offer.gres()).isEqualTo(Gres.byType(Gres.parseList(gres)));
        assertThat(offer.editsRecords() ? brief(offer) : null).isEqualTo(written);
        assertThat(node.isRearrangedBy(offer)).isEqualTo(guarded);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "HL | | | big | | several models",
                "HH | gpu:2,mps:200 | | | 4 | only one of mps and shard",
                "H | gpu:1,shard:4 | Name=shard File=/dev/nvidia1 Count=4 | | | gives shard the files /dev/nvidia1"
            })
    void whatCannotWorkIsRefused(
            String cards, String declared, String records, String type, Long shards, String words) {
        assertThatThrownBy(() -> node(cards, declared, records, null)
                        .offer(Optional.ofNullable(type), Optional.ofNullable(shards)))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource({
        "NVIDIA H100 80GB HBM3, h100",
        "Tesla V100-SXM2-32GB, v100",
        "NVIDIA GeForce RTX 4090, rtx_4090",
        "NVIDIA RTX PRO 6000 Blackwell Server Edition, rtx_pro_6000",
        "NVIDIA A10G, a10g",
        "NVIDIA TITAN RTX, titan_rtx",
        "GeForce 940MX, geforce_940mx"
    })
    void aNewTypeIsPartOfTheNameThatAutodetectGives(String model, String type) {
        Card card = new Card("/dev/nvidia0", model);

        assertThat(card.shortType()).isEqualTo(type);
        assertThat(card.detectedType()).contains(type);
    }

    private static NodeGpus node(String cards, String declared, String records, String detected) {
        List<Card> list = IntStream.range(0, cards.length())
                .mapToObj(minor -> new Card("/dev/nvidia" + minor, MODELS.get(cards.substring(minor, minor + 1))))
                .toList();
        return new NodeGpus(
                list,
                Gres.byType(Gres.parseList(Objects.toString(declared, ""))),
                SlurmTexts.gres(records).recordsOf("gpu01"),
                Set.copyOf(Hostlist.expand(Objects.toString(detected, ""))));
    }

    private static String brief(Offer offer) {
        return offer.devices().stream()
                        .map(group -> group.file().replace("/dev/nvidia", "")
                                + group.type().map(type -> "=" + type).orElse(""))
                        .collect(Collectors.joining(" "))
                + (offer.clearsShards() ? " clear" : "")
                + offer.shards().map(count -> " shard=" + count).orElse("");
    }
}
