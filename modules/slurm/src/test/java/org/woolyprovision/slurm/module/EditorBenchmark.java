package org.woolyprovision.slurm.module;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** What {@code scripts/bench-editor} runs: one module call on a file that this JVM has not seen. */
public final class EditorBenchmark {
    private static final int WARM_RUNS = 7;

    private EditorBenchmark() {}

    private enum Shape {
        NODE_LINES("slurm.conf", "CPUs=64 RealMemory=512000 Gres=gpu:h100:8 Features=ib", 1),
        NODE_RANGES("slurm.conf", "CPUs=64 RealMemory=512000 Gres=gpu:h100:8 Features=ib", 50),
        ONE_NODE_RANGE("slurm.conf", "CPUs=64 RealMemory=512000 Gres=gpu:h100:8 Features=ib", Integer.MAX_VALUE),
        GRES_LINES("gres.conf", "Name=pool Count=80000 Flags=CountOnly", 1),
        GRES_RANGES("gres.conf", "Name=pool Count=80000 Flags=CountOnly", 50),
        ONE_GRES_RANGE("gres.conf", "Name=pool Count=80000 Flags=CountOnly", Integer.MAX_VALUE);

        private final String file;
        private final String settings;
        private final int nodesPerLine;

        Shape(String file, String settings, int nodesPerLine) {
            this.file = file;
            this.settings = settings;
            this.nodesPerLine = nodesPerLine;
        }
    }

    /** Takes a shape and a number of nodes, and prints the first run and the median of the later ones. */
    public static void main(String[] arguments) {
        Shape shape = Shape.valueOf(arguments[0].toUpperCase(Locale.ROOT).replace('-', '_'));
        int nodes = Integer.parseInt(arguments[1]);
        // Finding the modules belongs to the program's start, and not to an edit.
        measure(shape, 2, -1);
        long[] first = measure(shape, nodes, 0);
        List<long[]> later = IntStream.rangeClosed(1, WARM_RUNS)
                .mapToObj(run -> measure(shape, nodes, run))
                .toList();
        System.out.printf(
                "%-15s %6d %10d %10d %10d %10d%n",
                arguments[0], nodes, first[0], first[1], median(later, 0), median(later, 1));
    }

    /** Edits every second node, which splits every range, and gives the wall and CPU time in milliseconds. */
    private static long[] measure(Shape shape, int nodes, int run) {
        StringBuilder text = new StringBuilder("# run " + run + "\n");
        for (long first = 1; first <= nodes; first += shape.nodesPerLine) {
            long last = Math.min(nodes, first + shape.nodesPerLine - 1);
            String names = first == last ? Long.toString(first) : "[" + first + "-" + last + "]";
            text.append("NodeName=n" + names + (shape.file.equals("slurm.conf") ? " NodeAddr=ib" + names : "") + " "
                    + shape.settings + "\n");
        }
        text.append(shape.file.equals("slurm.conf") ? "PartitionName=all Nodes=ALL\n" : "");
        String chosen = Hostlist.compress(IntStream.rangeClosed(1, nodes / 2)
                .mapToObj(half -> "n" + 2 * half)
                .toList());
        ConfFolder folder = new ConfFolder(Map.of(shape.file, text.toString()), "24.11");

        long wall = System.nanoTime();
        long processor = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        ConfFolder edited = shape.file.equals("slurm.conf")
                ? folder.edited("slurm_node", "{name: '" + chosen + "', gres: {pool: 1}, features: pooled}")
                : folder.edited("slurm_gres", "{nodes: '" + chosen + "', name: pool, count: 1}");
        processor = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - processor;
        wall = System.nanoTime() - wall;

        if (edited.equals(folder)) {
            throw new IllegalStateException("the edit changed nothing");
        }
        return new long[] {wall / 1_000_000, processor / 1_000_000};
    }

    private static long median(List<long[]> runs, int column) {
        return runs.stream().mapToLong(run -> run[column]).sorted().toArray()[runs.size() / 2];
    }
}
