package org.woolyprovision.slurm.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** How much RAM a job gets that names no size. */
public final class DefaultMemory {
    private DefaultMemory() {}

    /** With no parameters, cons_tres schedules cores and memory. */
    public static boolean counts(List<String> selectParameters) {
        return selectParameters.isEmpty()
                || selectParameters.stream()
                        .anyMatch(
                                parameter -> parameter.toLowerCase(Locale.ROOT).endsWith("_memory"));
    }

    /** Whether such a job leaves room for another, whatever it asks of the GPUs. */
    public static boolean leavesRoom(SlurmConf conf, String partition) {
        return !counts(conf.items("SelectTypeParameters")) || isSet(conf, partition, false);
    }

    /** Whether it is less than all. {@code DefMemPerGPU} counts for whole GPUs only. To Slurm, 0 and UNLIMITED mean the whole node. */
    public static boolean isSet(SlurmConf conf, String partition, boolean wholeGpusOnly) {
        Function<String, Optional<String>> own =
                key -> Optional.ofNullable(conf.partitions().get(partition)).flatMap(found -> found.value(key));
        Optional<String> perGpu = own.apply("DefMemPerGPU").or(() -> conf.value("DefMemPerGPU"));
        Optional<String> general = own.apply("DefMemPerNode")
                .or(() -> own.apply("DefMemPerCPU"))
                .or(() -> conf.value("DefMemPerNode"))
                .or(() -> conf.value("DefMemPerCPU"));
        return Stream.concat(perGpu.filter(size -> wholeGpusOnly).stream(), general.stream())
                .flatMap(size -> GresCount.find(size).stream())
                .anyMatch(size -> size.value() > 0);
    }
}
