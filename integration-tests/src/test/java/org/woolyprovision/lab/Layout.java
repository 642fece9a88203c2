package org.woolyprovision.lab;

import java.util.Locale;

/** Where a lab's hosts have Slurm's files; see docs/lab.md. */
public enum Layout {
    COPIED,
    SHARED,
    CONFIGLESS,
    HYPERPOD;

    /** The folder of the controller's files. */
    public String folder() {
        return this == HYPERPOD ? "/opt/slurm/etc" : "/etc/slurm";
    }

    /** Slurm's name for one of the inventory's compute hosts. */
    public String nodeName(String host) {
        return this != HYPERPOD ? host : "ip-192-0-2-" + (host.startsWith("gpu") ? "1" : "2") + host.charAt(4);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
