package org.woolyprovision.slurm.why;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two nodes of 8 CPUs and 64000 MiB in the partition "main", in the words of {@code snapshot.sh}. */
final class Scene {
    private static final List<String> JOB_FIELDS = List.of(
            ("id=1 user=ann state=PENDING reason=Resources partition=main nodes=1 tasks=1 cpus=1 memory=100M perGpu=N/A"
                            + " totals=cpu=1,mem=100M,node=1 gres=N/A perSocket=N/A perTask=N/A perJob=N/A features=(null) required= oversubscribe=OK time=UNLIMITED"
                            + " reservation=(null) dependency=(null) qos=normal account=lab priority=1 on= end=NONE")
                    .split(" "));

    private final Map<String, String> lines = new LinkedHashMap<>();

    Scene() {
        config("SelectTypeParameters", "CR_CORE_MEMORY")
                .config("GresTypes", "gpu,shard")
                .config("Now", "2030-01-01T10:00:00")
                .partition("");
        node("a", "idle", 0, 0, "gpu:h100:0(IDX:N/A)").node("b", "idle+drain", 0, 0, "gpu:h100:0(IDX:N/A)");
    }

    Scene config(String key, String value) {
        return line(key, "config\t" + key + "\t" + value);
    }

    Scene partition(String settings) {
        return line(
                "main",
                "partition\tPartitionName=main " + settings + " Default=YES Nodes=a,b State=UP MaxTime=UNLIMITED");
    }

    Scene reservation(String settings) {
        return line("reservation", "reservation\tReservationName=r " + settings);
    }

    Scene node(String name, String state, int cpusUsed, int memoryUsed, String gresUsed) {
        return line(
                name,
                String.join(
                        "\t",
                        "node",
                        name,
                        name,
                        state,
                        cpusUsed + "/0/0/8",
                        "64000",
                        String.valueOf(memoryUsed),
                        "gpu:h100:4,shard:h100:16",
                        gresUsed,
                        "fast",
                        state.contains("drain") ? "fans" : "none"));
    }

    Scene running(String fields) {
        return job("id=9 user=bob state=RUNNING on=a " + fields);
    }

    Scene job(String fields) {
        return line("job " + fields, "job\t" + row(fields));
    }

    /** Asked for one part of a heterogeneous job, squeue lists the others too. */
    Explanation why(String fields, String... otherParts) {
        List<String> parts =
                Stream.concat(Stream.of(otherParts), Stream.of(fields)).toList();
        parts.forEach(this::job);
        line("asked", parts.stream().map(part -> "asked\t" + row(part)).collect(Collectors.joining("\n")));
        Snapshot cluster = snapshot();
        return Explanation.of(cluster.meant(row(fields).split("\t")[0]).orElseThrow(), cluster);
    }

    Explanation script(String options) {
        return script(options, Optional.empty());
    }

    Explanation script(String options, Optional<String> refusal) {
        return Explanation.of(
                BatchScript.parse("#!/bin/sh\n#SBATCH " + options + "\ntrue\n", Map.of()), refusal, snapshot());
    }

    private Snapshot snapshot() {
        return Snapshot.parse(String.join("\n", lines.values()));
    }

    private Scene line(String key, String text) {
        lines.put(key, text);
        return this;
    }

    private static String row(String changes) {
        Map<String, String> fields = new LinkedHashMap<>();
        Stream.concat(JOB_FIELDS.stream(), Stream.of(changes.strip().split(" +(?=\\w+=)")))
                .filter(field -> !field.isEmpty())
                .map(field -> field.split("=", 2))
                .forEach(field -> fields.put(field[0], field[1]));
        return String.join("\t", fields.values());
    }
}
