package org.woolyprovision.engine.transport;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.text.Resource;

/** The text that starts one shell, and the random mark by which its answers are told from anything else. */
record StartScript(String mark, Optional<Become> become, boolean terminal) {
    private static final String START = load("start.sh", "\n");
    private static final String ELEVATED = load("elevated.sh", " ");

    static StartScript of(Optional<Become> become, boolean terminal) {
        return new StartScript("wooly-" + UUID.randomUUID(), become, terminal);
    }

    /** What sudo prints when it wants the password. */
    String prompt() {
        return "[" + mark + " password]";
    }

    String text() {
        List<String> call = new ArrayList<>(List.of("start_shell", mark));
        become.ifPresent(target -> call.addAll(List.of(
                target.user(),
                sudo(target),
                terminal ? "terminal" : "plain",
                target.sudo().program().get(0),
                target.sudo().folder().orElse(""))));
        return START + "\n" + ShellWords.join(call) + "\n";
    }

    /** Whatever the flags, sudo reads a password from its input, and waits for none unless we have one. */
    private String sudo(Become target) {
        List<String> words = new ArrayList<>(target.sudo().program());
        target.sudo().flags().stream()
                .map(flag -> flag.replaceFirst("^(-[AEHKPSbiks]*)n", "$1"))
                .filter(flag -> !List.of("-", "-S", "--non-interactive").contains(flag))
                .forEach(words::add);
        words.add("-S");
        words.addAll(target.password().isPresent() ? List.of("-p", prompt()) : List.of("-n"));
        words.addAll(List.of("-u", target.user(), "/bin/sh", "-c", ELEVATED, "sh", mark));
        return ShellWords.join(words);
    }

    private static String load(String name, String separator) {
        return Resource.text(StartScript.class, name)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .collect(Collectors.joining(separator));
    }
}
