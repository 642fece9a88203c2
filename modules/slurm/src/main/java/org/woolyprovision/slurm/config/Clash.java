package org.woolyprovision.slurm.config;

import java.util.Collections;
import java.util.List;
import org.woolyprovision.slurm.syntax.ConfSource;

/** Settings that parse, but with which {@code slurmctld} does not start. */
public enum Clash {
    SHARDS_WITHOUT_CONS_TRES(
            "GresTypes",
            "with shard or mps and another SelectType than select/cons_tres",
            "change SelectType first, at a time when no job runs"),
    SHARDS_WITHOUT_GPU("GresTypes", "with shard or mps in GresTypes and no gpu", "have gpu there too"),
    TRES_WITHOUT_SLURMDBD(
            "AccountingStorageTRES",
            "with a GRES in AccountingStorageTRES and no slurmdbd",
            "leave it out, or set AccountingStorageType=accounting_storage/slurmdbd"),
    CONS_RES("SelectType", "with select/cons_res, which 23.11 dropped", "use select/cons_tres"),
    NO_CLUSTER_NAME("ClusterName", "without ClusterName", "keep it"),
    NO_CONTROLLER("SlurmctldHost", "without SlurmctldHost", "keep it");

    private final String key;
    private final String circumstance;
    private final String remedy;

    Clash(String key, String circumstance, String remedy) {
        this.key = key;
        this.circumstance = circumstance;
        this.remedy = remedy;
    }

    public String key() {
        return key;
    }

    public String circumstance() {
        return circumstance;
    }

    public String remedy() {
        return remedy;
    }

    /** Whether it is only a missing setting, as in any fragment. */
    public boolean isGap() {
        return this == NO_CLUSTER_NAME || this == NO_CONTROLLER;
    }

    public boolean isIn(SlurmConf conf, ConfSource source) {
        boolean shared = !Collections.disjoint(conf.items("GresTypes"), List.of("shard", "mps"));
        return switch (this) {
            case SHARDS_WITHOUT_CONS_TRES ->
                shared
                        && conf.selectType(source::version)
                                .filter(type -> !type.endsWith("cons_tres"))
                                .isPresent();
            case SHARDS_WITHOUT_GPU -> shared && !conf.items("GresTypes").contains("gpu");
            case TRES_WITHOUT_SLURMDBD ->
                conf.items("AccountingStorageTRES").stream().anyMatch(item -> item.startsWith("gres/"))
                        && !conf.value("AccountingStorageType").orElse("").endsWith("slurmdbd");
            case CONS_RES ->
                conf.value("SelectType").filter("select/cons_res"::equals).isPresent()
                        && source.version()
                                .filter(version -> version.isAtLeast(23, 11))
                                .isPresent();
            case NO_CLUSTER_NAME -> conf.value("ClusterName").isEmpty();
            case NO_CONTROLLER ->
                conf.value("SlurmctldHost")
                        .or(() -> conf.value("ControlMachine"))
                        .isEmpty();
        };
    }
}
