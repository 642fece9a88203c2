package org.woolyprovision.engine.testing;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Text that a shell, systemd, Slurm, Jinja, a terminal or a browser would take for more than text. */
public final class AwkwardText {
    /** What a piece makes if it is run. */
    public static final String TRACE = "was-run";

    public static final List<String> PIECES = List.of(
            "'",
            "\"",
            "\\",
            "\n",
            "\r",
            "\t",
            " ",
            "-",
            "--help",
            "#",
            ";",
            "|",
            "&",
            "*",
            "?",
            "[a]",
            "~",
            "=",
            ",",
            "!",
            "$(touch " + TRACE + ")",
            "`touch " + TRACE + "`",
            "; touch " + TRACE,
            "$HOME",
            "${HOME}",
            "$$",
            "$1",
            "\\n",
            "%",
            "%s",
            "%n",
            "%h",
            "%j",
            "{{ 7 * 7 }}",
            "{% if",
            "<img src=x>",
            "&amp;",
            "\033[31m",
            "\u202e",
            "\u2028",
            "é",
            "中",
            "\uD83D\uDE80",
            "a");

    private AwkwardText() {}

    /** Each piece alone, and then {@code mixes} texts of several. They are the same in every run. */
    public static List<String> samples(int mixes) {
        Random random = new Random(1);
        return Stream.concat(
                        PIECES.stream(),
                        Stream.generate(() -> random.ints(2 + random.nextInt(4), 0, PIECES.size())
                                        .mapToObj(PIECES::get)
                                        .collect(Collectors.joining()))
                                .limit(mixes))
                .toList();
    }
}
