package org.woolyprovision.wooly.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.wooly.classic.SlurmTexts;

class PartitionUndoTest {
    private static final String NODES = "NodeName=n[1-4]; NodeSet=some Nodes=n1; ";
    private static final PartitionWishes NOTHING = new PartitionWishes(Map.of(), Optional.empty(), false);
    private static final PartitionWishes DEDICATED =
            new PartitionWishes(Map.of("wooly_nodes", "p"), Optional.of(500L), false);

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a new partition goes        | q Nodes=n1                   | Nodes=n[1-2] DefMemPerCPU=500 | p Nodes=n[1-2] DefMemPerCPU=500 |    | absent {} []
            an admin's node keeps it    | q Nodes=n1                   | Nodes=n[1-2]      | p Nodes=n[1-3]              |    | present {Nodes=n3} []
            one node leaves             | q Nodes=n1                   | Nodes=n[1-2]      | p Nodes=n[1-2]              | n2 | present {Nodes=n1} []
            an old member stays         | p Nodes=n1                   | Nodes=n[1-2]      | p Nodes=n[1-2]              | n1 |
            a node set keeps its name   | p Nodes=some                 | Nodes=some,n[2-3] | p Nodes=some,n[2-3]         |    | present {Nodes=some} []
            a new default goes          | p Nodes=n1                   | DefMemPerCPU=500  | p Nodes=n1 DefMemPerCPU=500 |    | present {} [DefMemPerCPU]
            an old default comes back   | p Nodes=n1 DefMemPerCPU=9    | DefMemPerCPU=500  | p Nodes=n1 DefMemPerCPU=500 |    | present {DefMemPerCPU=9} []
            an admin's later value stays | p Nodes=n1                  | DefMemPerCPU=500  | p Nodes=n1 DefMemPerCPU=7   |    | present {DefMemPerCPU=7} []
            what was there is not ours  | p Nodes=n1 DefMemPerCPU=500  | DefMemPerCPU=500  | p Nodes=n1 DefMemPerCPU=500 |    |
            """)
    void whatNoVariableAsksForIsTakenBack(
            String name, String before, String set, String now, String leaving, String expected) {
        PlannedPartition edit = new PlannedPartition(
                "p",
                Stream.of(set.split(" "))
                        .map(pair -> pair.split("="))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])),
                List.of());
        PartitionUndo first = PartitionUndo.of(
                SlurmTexts.conf(NODES + "PartitionName=" + before), Map.of(), List.of(edit), DEDICATED, Set.of());
        assertThat(first.edits()).isEmpty();
        Map<String, PartitionChange> stored = new HashMap<>();
        first.after()
                .forEach((partition, change) -> stored.put(
                        partition, PartitionChange.from((Map<?, ?>) Json.read(Json.write(change.values())))));

        PartitionUndo undo = PartitionUndo.of(
                SlurmTexts.conf(NODES + "PartitionName=" + now),
                stored,
                List.of(),
                leaving == null ? NOTHING : DEDICATED,
                leaving == null ? Set.of() : Set.of(leaving));

        assertThat(undo.edits())
                .extracting(each -> each.get("state") + " " + each.get("set") + " " + each.get("unset"))
                .isEqualTo(Stream.ofNullable(expected).toList());
        assertThat(undo.during()).isEqualTo(stored);
        assertThat(undo.after().isEmpty()).isEqualTo(leaving == null);
    }
}
