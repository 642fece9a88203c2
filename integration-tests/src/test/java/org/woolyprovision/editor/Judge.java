package org.woolyprovision.editor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.slurm.module.ConfFolder;

/** Shows folders to a private {@code slurmctld} and {@code slurmd} on a lab node, all in one visit. */
final class Judge {
    private static final Pattern CONTROLLERS = Pattern.compile(
            "(?im)^(?=[ \\t]*(Slurmctld(Host|Addr)|Control(Machine|Addr)|Backup(Controller|Addr))\\s*=)");
    private static final Pattern FOREIGN_ADDRESS = Pattern.compile(
            "(?<=[=,\"\\s])(?!192\\.0\\.2\\.)[0-9]{1,3}(?=(\\.([0-9]{1,3}|\\[[-,0-9]+])){2}\\.[0-9\\[])");
    private static final String RESOURCES = "integration-tests/src/test/resources/org/woolyprovision/editor/";

    private final Lab lab;
    private final List<Consumer<Verdict>> receivers = new ArrayList<>();

    Judge(Lab lab) {
        this.lab = lab;
    }

    /**
     * Lays a folder out, without its controllers and with its addresses moved to the loopback network.
     *
     * @param names those that must resolve, since Slurm hides a node that has no address
     * @param asked the nodes for which {@code slurmd} is to read {@code gres.conf}
     * @return the verdict, once {@link #hear} has run
     */
    Supplier<Verdict> submit(ConfFolder folder, Collection<String> names, Collection<String> asked) {
        Path place = lab.site().resolve("cases/" + receivers.size());
        folder.files().forEach((name, text) -> write(place.resolve("etc/" + name), harmless(text)));
        write(
                place.resolve("hosts"),
                names.stream()
                        .filter(name -> !name.equals("ctl") && !name.matches("[0-9.]+"))
                        .map(name -> "127.0.0.1 " + name + "\n")
                        .collect(Collectors.joining("", "192.0.2.10 ctl\n127.0.0.1 localhost\n", "")));
        write(place.resolve("ask"), asked.stream().map(node -> node + "\n").collect(Collectors.joining()));
        List<Verdict> answer = new ArrayList<>();
        receivers.add(answer::add);
        return () -> answer.get(0);
    }

    void hear() {
        hear("judge.sh");
    }

    /** {@code register.sh} has the first of the asked nodes run a job, and gives its outcome as the verdict's log. */
    void hear(String script) {
        lab.run(
                        "tar",
                        "-cf",
                        "cases.tar",
                        "cases",
                        "-C",
                        Lab.CHECKOUT.resolve(RESOURCES).toString(),
                        script,
                        "judge.conf")
                .expectExit(0);
        lab.upload(Path.of("cases.tar"), "ctl", "/tmp/cases.tar");
        lab.exec("ctl", "tar", "-xf", "/tmp/cases.tar", "-C", "/tmp").expectExit(0);
        String output = lab.exec("ctl", "bash", "/tmp/" + script, "/tmp/cases").text();
        Stream.of(output.split("(?m)^=== "))
                .skip(1)
                .forEach(text -> receivers
                        .get(Integer.parseInt(text.lines().findFirst().orElseThrow()))
                        .accept(Verdict.parse(text)));
    }

    static String harmless(String text) {
        return FOREIGN_ADDRESS
                .matcher(CONTROLLERS.matcher(text).replaceAll("#"))
                .replaceAll("127");
    }

    private static void write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
