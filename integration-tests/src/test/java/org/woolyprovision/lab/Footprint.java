package org.woolyprovision.lab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a running lab occupies on this machine, recorded so that a test can see it go. */
record Footprint(Path state, Path cgroup, List<Long> processes) {

    static Footprint of(Lab lab) throws IOException {
        // The cgroup and the state folder share their name.
        String commands = lab.run("sed", "-n", "s/^0:://p", "/proc/self/cgroup").text();
        Path state = Path.of("/run").resolve(Path.of(commands).getParent().getFileName());
        Path cgroup = Path.of(Files.readString(state.resolve("cgroup")).strip());
        // A cgroup of a short-lived service may vanish during the search.
        List<Long> processes = lab.run("find", cgroup.toString(), "-name", "cgroup.procs", "-exec", "cat", "{}", "+")
                .stdout()
                .lines()
                .map(Long::valueOf)
                .toList();
        return new Footprint(state, cgroup, processes);
    }

    /** Processes that still hold namespaces. One that has ended and waits to be reaped holds none. */
    List<Long> survivors() {
        return processes.stream()
                .filter(process -> Files.exists(Path.of("/proc", process.toString(), "ns", "mnt")))
                .toList();
    }
}
