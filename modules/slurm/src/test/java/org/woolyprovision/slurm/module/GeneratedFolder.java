package org.woolyprovision.slurm.module;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Makes a cluster's files from a seed, mixing every form that Slurm reads. */
public final class GeneratedFolder {
    /** Without a final newline, whether Slurm reads such a file depends on its memory. */
    private static final Pattern ENDS_IN_INCLUDE = Pattern.compile("(?i)include\\s\\S+\\s*\\z");

    private final Random random;
    private final String release;
    private final Map<String, StringBuilder> files = new TreeMap<>();
    private final List<String> hostlists = new ArrayList<>();
    private Cards inherited = Cards.NONE;
    private int addresses = 20;

    /** A node's {@code Gres}, and the records of {@code gres.conf} that go with it. */
    private enum Cards {
        NONE("\"\""),
        COUNTED("nic:1K", "Name=nic Count=1K"),
        PLAIN("gpu:2", "Name=gpu File=/dev/nvidia[0-1] Count=2"),
        HYPERPOD("gpu:2,file=/dev/nvidia-[0-1]", "Name=gpu File=/dev/nvidia0,/dev/nvidia1"),
        ONE_BY_ONE("\"gpu:2,nic\"", "Name=gpu File=/dev/nvidia0", "Name=GPU File=/dev/nvidia1", "Name=nic"),
        TYPED("gpu:H100:4,\\\nnic:no_consume:2", "Name=gpu Type=h100 File=/dev/nvidia[0-3]"),
        MIXED("gpu:a100:1,gpu:l40s:1", "Name=gpu Type=a100 File=/dev/nvidia0", "Name=gpu Type=l40s File=/dev/nvidia1"),
        SHARDS("gpu:2,shard:12", "Name=gpu File=/dev/nvidia[0-1]", "Name=shard Count=12");

        private final String gres;
        private final String records;

        Cards(String gres, String... records) {
            this.gres = gres;
            this.records = String.join("\n", records);
        }
    }

    private GeneratedFolder(long seed, String release) {
        // Close seeds give Random close first values.
        this.random = new Random(new Random(seed).nextLong());
        this.release = release;
    }

    public static ConfFolder of(long seed, String release) {
        return new GeneratedFolder(seed, release).folder();
    }

    private ConfFolder folder() {
        line("slurm.conf", "ClusterName=Big");
        line("slurm.conf", "SelectType=select/cons_tres");
        if (random.nextBoolean()) {
            line("slurm.conf", "GresTypes=old");
        }
        line(
                somewhere("slurm.conf"),
                pick("GresTypes=gpu,nic,shard", "GresTypes=\"gpu,shard,nic\"", "GresTypes+=gpu,\\\nnic,shard"));
        for (int rack = 1 + random.nextInt(4); rack > 0; rack--) {
            rack(somewhere("slurm.conf"), somewhere("gres.conf"), rack);
        }
        partitions(somewhere("slurm.conf"));
        Map<String, String> texts = new TreeMap<>();
        files.forEach((name, text) -> texts.put(
                name,
                (random.nextInt(4) == 0 && !ENDS_IN_INCLUDE.matcher(text).find()
                                ? text.toString().stripTrailing()
                                : text.toString())
                        .replace("\n", pick("\n", "\r\n"))));
        return new ConfFolder(texts, release);
    }

    /** The main file, or a new one that it includes here. */
    private String somewhere(String main) {
        String name = "part" + files.size() + "-"
                + files.getOrDefault(main, new StringBuilder()).length() + ".conf";
        switch (random.nextInt(main.equals("gres.conf") ? 4 : 6)) {
            case 2 ->
                file(main).append(pick("Include ", "include\t")).append(name).append(pick("\n", " # more\n"));
            case 3 -> file(main).append("INCLUDE /etc/slurm/").append(name).append('\n');
            case 4 -> {
                file(main).append("Include %c-").append(name).append('\n');
                name = "big-" + name;
            }
            case 5 -> {
                file(main).append("Include more/outer-").append(name).append('\n');
                file("more/outer-" + name).append("Include ").append(name).append('\n');
                name = release.equals("22.05") ? "more/" + name : name;
            }
            default -> name = main;
        }
        file(name);
        return name;
    }

    private void rack(String file, String gresFile, int rack) {
        int first = 1 + random.nextInt(9);
        String width = pick("%d", "%02d", "%03d");
        for (int lines = 1 + random.nextInt(3); lines > 0; lines--) {
            file(file).append(pick("", "", "", "\n", "# Zürich \\\n"));
            if (random.nextInt(3) == 0) {
                boolean cards = random.nextBoolean();
                inherited = cards ? someCards() : inherited;
                line(
                        file,
                        pick("NodeName=DEFAULT", "NodeName=default"),
                        cards ? "Gres=" + inherited.gres : "",
                        pick("", "Feature=ib", "Features=eth,a"),
                        pick("RealMemory=4k", "CPUs=8", "Procs=6"));
            }
            int size = 1 + random.nextInt(5);
            String range = width.formatted(first) + "-" + width.formatted(first + size - 1);
            String hostlist = pick(
                    "r" + rack + "n[" + range + "]",
                    "r" + rack + "n[" + range + "]",
                    "r" + rack + "n[" + (first + 100) + "," + range + "],login" + rack + "-" + first,
                    "r" + rack + "c[1-2]s[0-1]n[" + range + "]",
                    "r" + rack + "n[" + range + "]" + (release.equals("22.05") ? "" : "-ib"));
            nodes(file, gresFile, hostlist);
            first += size;
        }
    }

    private void nodes(String file, String gresFile, String hostlist) {
        int size = Hostlist.expand(hostlist).size();
        boolean own = random.nextBoolean();
        Cards cards = own ? someCards() : inherited;
        String numbers = "[" + addresses + "-" + (addresses + size - 1) + "]";
        line(
                file,
                "NodeName=" + hostlist,
                pick("", "CPUs=2", "Procs=4", "CPUs=1 CPUs=2"),
                own ? "Gres=" + cards.gres : "",
                pick("", "", "Feature=a", "Features=a,b", "Features=c Feature=d", "Feature=x\\#1"),
                pick("", "", "NodeAddr=127.0." + hostlists.size() + ".[1-" + size + "]", "NodeHostname=host" + numbers),
                pick(
                        "",
                        "",
                        "",
                        "BcastAddr=127.1." + hostlists.size() + ".[1-" + size + "]",
                        "Port=" + (7000 + addresses) + "-" + (6999 + addresses + size)),
                pick("", "", "State=DRAIN Reason=\"bad fan \\#2\""));
        cards.records.lines().forEach(record -> line(gresFile, ("NodeName=" + hostlist + " " + record).split(" ")));
        addresses += size;
        hostlists.add(hostlist);
    }

    private void partitions(String file) {
        line(file, "NodeSet=fast", "Feature=a", pick("", "Nodes=" + hostlists.get(0)));
        for (int i = random.nextInt(3); i >= 0; i--) {
            if (random.nextBoolean()) {
                line(
                        file,
                        "PartitionName=DEFAULT",
                        pick("MaxTime=1-00:00:00", "OverSubscribe=EXCLUSIVE", "State=DOWN"));
            }
            line(
                    file,
                    "PartitionName=p" + i,
                    "Nodes=" + pick("ALL", "fast", "fast," + hostlists.get(random.nextInt(hostlists.size()))),
                    pick("", "Shared=FORCE:2", "OverSubscribe=NO", "DefMemPerCPU=1"));
        }
    }

    /** Writes entries with some letter case, spacing, continuations and comments. */
    private void line(String file, String... entries) {
        StringBuilder text = file(file).append(pick("", "", "", " "));
        for (int i = 0; i < entries.length; i++) {
            if (!entries[i].isEmpty()) {
                String[] halves = entries[i].split("=", 2);
                String key = halves[0];
                text.append(i == 0 ? "" : pick(" ", " ", "\t", "   ", " \\\n  ", " \\ # more\n "))
                        .append(pick(key, key, key.toLowerCase(Locale.ROOT), key.toUpperCase(Locale.ROOT)))
                        .append(key.endsWith("+") ? "=" : pick("=", "=", "=", " = "))
                        .append(halves[1]);
            }
        }
        text.append(pick("\n", "\n", "\n", "  \n", " # note " + text.length() + "\n"));
    }

    private StringBuilder file(String name) {
        return files.computeIfAbsent(name, key -> new StringBuilder());
    }

    private Cards someCards() {
        return Cards.values()[random.nextInt(Cards.values().length)];
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
