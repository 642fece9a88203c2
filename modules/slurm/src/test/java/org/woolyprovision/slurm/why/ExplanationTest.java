package org.woolyprovision.slurm.why;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplanationTest {
    private static final String NO_SIZE = "memory=0 totals=cpu=1,mem=62.50G,node=1";

    private final Scene scene = new Scene();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state=RUNNING on=a                                       | NOT_PENDING | RUNNING on a
            reason=Dependency dependency=afterok:7(unfulfilled)      | DEPENDENCY  | afterok:7
            reason=JobHeldUser id=1_[2-5%1]                          | HELD        | [scontrol release 1]
            reason=BeginTime                                         | BEGIN_TIME  | StartTime=now
            reason=QOSMaxGRESPerUser                                 | LIMIT       | QOS normal
            reason=AssocMaxWallDurationPerJobLimit                   | LIMIT       | waiting does not help
            reason=PartitionDown                                     | PARTITION   | main
            reason=Reservation reservation=r                         | RESERVATION | reservation r
            reason=Priority                                          | PRIORITY    | room on a
            reason=Resources                                         | UNKNOWN     | cannot be told
            reason=SomethingNew                                      | UNKNOWN     | SomethingNew
            reason=BadConstraints                                    | HELD        | scontrol release
            reason=BadConstraints gres=gres/gpu:8                    | NEVER_FITS  | no more than gpu:4
            gres=gres:gpu:a100:1                                     | NEVER_FITS  | any gpu:a100
            gres=gres/shard:5                                        | NEVER_FITS  | shard:4 on one GPU
            features=slow                                            | NEVER_FITS  | lacks the features slow
            nodes=3                                                  | NEVER_FITS  | --nodes=2
            required=b                                               | NODES_DOWN  | fans
            nodes=2                                                  | NODES_DOWN  | fans
            """)
    void onAnEmptyNodeBesideADrainedOne(String job, Cause cause, String words) {
        check(scene.why(job), cause, words);
    }

    @Test
    void aJobWithNoSizeIsGivenOneThatFits() {
        scene.node("a", "mixed", 1, 1000, "gpu:h100:0(IDX:N/A),shard:h100:2(2/4,0/4,0/4,0/4)")
                .running("gres=gres/shard:2");

        check(
                scene.why("gres=gres/shard:2 " + NO_SIZE),
                Cause.ALL_MEMORY,
                "--mem=8000",
                "scontrol update JobId=1 MinMemoryNode=8000");
    }

    @Test
    void whereTheRunningJobHasNoSizeASmallerOneIsNotOffered() {
        Explanation why = scene.node("a", "mixed", 1, 64000, "gpu:h100:0(IDX:N/A)")
                .running(NO_SIZE)
                .why("");

        check(why, Cause.ALL_MEMORY, "job 9 (bob)", "DefMemPerCPU=8000");
        assertThat(why.verdict().commands()).isEmpty();
    }

    @Test
    void aSizeForEachCpuIsMultiplied() {
        scene.node("a", "mixed", 1, 50000, "gpu:h100:0(IDX:N/A)");

        check(
                scene.why("cpus=4 memory=4000M totals=cpu=4,mem=16000M,node=1"),
                Cause.RESOURCES,
                "16000 MiB",
                "MinMemoryNode=14000");
        check(scene.why("cpus=4 memory=4000M totals=cpu=4,mem=4000M,node=1"), Cause.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({"May be reserved for other job", "UnavailableNodes:a"})
    void aNamedNodeWithRoomIsAMatterOfPriorityOnlyBehindAnotherJob(String detail) {
        String job = "id=3 required=a reason=ReqNodeNotAvail, " + detail;
        check(scene.why(job), Cause.UNKNOWN, detail);

        scene.job("id=2 required=a cpus=8");
        check(scene.why(job), Cause.PRIORITY, "1 job waits before it");
    }

    @Test
    void aJobAheadDoesNotExplainMaintenanceOrADrainedNode() {
        scene.job("id=2 required=a cpus=8");

        check(scene.why("id=3 required=a reason=ReqNodeNotAvail, Reserved for maintenance"), Cause.UNKNOWN);
        check(scene.why("id=3 required=b reason=ReqNodeNotAvail, UnavailableNodes:b"), Cause.NODES_DOWN, "fans");
    }

    @Test
    void aPartOfAHeterogeneousJobIsExplainedItselfAndWaitsForTheOthers() {
        scene.node("a", "mixed", 1, 100, "gpu:h100:3(IDX:0-2)").running("gres=gres/gpu:3");

        Explanation why = scene.why("id=8+1", "id=8+0 gres=gres/gpu:2");

        assertThat(why.ask().gres()).isEmpty();
        check(why, Cause.RESOURCES, "together with part 8+0", "gpu:1 free");
    }

    @Test
    void aNodeFullOfSmallJobsIsNoCaseOfCopiesThatTakeAll() {
        scene.node("a", "mixed", 2, 200, "gpu:h100:4(IDX:0-3)")
                .running("gres=gres/gpu:2")
                .running("gres=gres/gpu:2 id=8");

        check(scene.why("gres=gres/gpu:4"), Cause.RESOURCES, "Wait");
    }

    @Test
    void copiesThatEachTakeAllGpusAreToldToTakeOneAlsoFurtherBackInTheQueue() {
        scene.node("a", "mixed", 1, 100, "gpu:h100:4(IDX:0-3)")
                .running("gres=gres/gpu:4 time=1:00:00 end=2030-01-01T11:00:00")
                .job("id=2 gres=gres/gpu:4");

        Explanation why = scene.why("id=3 reason=Priority gres=gres/gpu:4");

        check(why, Cause.ALL_GPUS, "--gres=gpu:1", "by 2030-01-01 11:00:00");
        assertThat(why.remarks()).singleElement().asString().startsWith("1 job waits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shard:h100:7(4/4,3/4,0/4,0/4)", "shard:h100:2(IDX:0-1)"})
    void aGpuIsGivenOutWholeOrInShardsAsEitherVersionPrintsIt(String shards) {
        scene.node("a", "mixed", 3, 300, "gpu:h100:2(IDX:2-3)," + shards)
                .running("gres=gres/shard:4")
                .running("gres=gres/shard:3 id=8")
                .running("gres=gres/gpu:2 id=7");

        check(scene.why("gres=gres/gpu:1"), Cause.RESOURCES, "gpu:0 free");
        check(scene.why("gres=gres/shard:2"), Cause.RESOURCES, "Gres=shard:1");
    }

    @Test
    void anExclusivePartitionIsBlamedOnlyWhereTheJobsWouldFitTogether() {
        scene.partition("OverSubscribe=EXCLUSIVE")
                .node("a", "allocated", 8, 100, "gpu:h100:4(IDX:0-3)")
                .running("oversubscribe=NO gres=gres/gpu:2");

        check(scene.why("oversubscribe=NO gres=gres/gpu:2"), Cause.EXCLUSIVE, "PartitionName=main OverSubscribe=NO");
        check(scene.why("oversubscribe=NO gres=gres/gpu:3"), Cause.RESOURCES);
    }

    @Test
    void theJobsOwnWishAndTheSelectPluginAreToldApart() {
        scene.node("a", "mixed", 1, 100, "gpu:h100:0(IDX:N/A)").running("");

        check(scene.why("oversubscribe=NO"), Cause.EXCLUSIVE, "without --exclusive");
        check(scene.config("SelectType", "select/linear").why(""), Cause.EXCLUSIVE, "select/cons_tres");
    }

    @Test
    void aReservationKeepsJobsOffNowOrBeforeItBegins() {
        check(scene.reservation("Nodes=a State=ACTIVE").why(""), Cause.RESERVATION, "reservation r");

        scene.reservation("Nodes=a State=INACTIVE StartTime=2030-01-01T11:00:00");
        check(scene.why("time=2:00:00"), Cause.RESERVATION, "--time=59");
        check(scene.why("time=30:00"), Cause.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --gres=gpu:2 --mem=4G # --gres=gpu:9      | 1 node of main, with 1 CPU, 4096 MiB of RAM, gpu:2
            -G h100:2 -c4 --mem-per-cpu 100           | 1 node of main, with 4 CPUs, 400 MiB of RAM, gpu:h100:2
            -N 2 -n 4 --gpus-per-task=1 --mem-per-gpu=1G | 2 nodes of main, each with 2 CPUs, 2048 MiB of RAM, gpu:2
            --gpus=8 --mem=0                          | 2 nodes of main, each with 1 CPU, all the RAM, gpu:4
            -n 12 -J "a b" -C "fast"                  | 2 nodes of main, each with 6 CPUs, all the RAM, the features fast
            --exclusive --gres=shard:2K --mem=1       | 1 node of main, with 1 CPU, 1 MiB of RAM, shard:2048, no other job beside it
            """)
    void aScriptsOptionsAreReadAsSbatchDoes(String options, String request) {
        assertThat(scene.script(options).ask().describe()).isEqualTo(request);
    }

    @Test
    void aScriptTakesThePartitionsDefaultsAndLimits() {
        scene.partition("DefMemPerCPU=500 JobDefaults=DefMemPerGPU=9 MaxTime=01:00:00");

        assertThat(scene.script("-c 2").ask().memory()).contains(1000L);
        assertThat(scene.script("--gres=gpu:2").ask().memory()).contains(18L);
        check(scene.script("-t 60"), Cause.FITS, "on a");
        check(scene.script("-t 1-0"), Cause.LIMIT, "--time=01:00:00");
    }

    @Test
    void slurmsRefusalIsExplained() {
        check(
                scene.script("--gres=gpus:1", Optional.of("Invalid generic resource (gres) specification")),
                Cause.REFUSED,
                "Write gpu for gpus");
        check(
                scene.script("--gres=gpu:5", Optional.of("Requested node configuration is not available")),
                Cause.REFUSED,
                "no more than gpu:4");
        check(
                scene.script("-w b", Optional.of("Requested node configuration is not available")),
                Cause.NODES_DOWN,
                "fans");
    }

    @Test
    void aDirectiveBelowACommandIsNamedAndTheEnvironmentOutranksTheScript() {
        BatchScript script = BatchScript.parse(
                "#!/bin/sh\r\n#SBATCH -p a\r\ndate\r\n#SBATCH --mem=1\r\n", Map.of("SBATCH_PARTITION", "b"));

        assertThat(script.options()).isEqualTo(Map.of("partition", "b"));
        assertThat(script.remarks()).singleElement().asString().contains("line 4");
    }

    private static void check(Explanation why, Cause cause, String... words) {
        assertThat(why.verdict().cause()).as(why.verdict().toString()).isEqualTo(cause);
        assertThat(words)
                .allSatisfy(word -> assertThat(why.verdict().toString()).contains(word));
    }
}
