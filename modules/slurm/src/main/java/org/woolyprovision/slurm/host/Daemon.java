package org.woolyprovision.slurm.host;

import java.util.Optional;

/**
 * A running {@code slurmd} or {@code slurmctld}.
 *
 * @param unit the systemd service whose main process it is
 * @param killsChildren whether stopping that service also ends the processes that the daemon started
 * @param hasConfServer whether it was told to fetch its files, which a slurmd beside the controller may be too
 */
public record Daemon(String name, long pid, Optional<String> unit, boolean killsChildren, boolean hasConfServer) {}
