package org.woolyprovision.slurm.host;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;

/**
 * The controllers as one host finds them now.
 *
 * @param names as {@code SlurmctldHost} has them, the primary first
 * @param inCharge the first that answers, since a controller takes over from all that come after it
 * @param own this host's name among them
 * @param answer what {@code scontrol ping} gave
 */
public record Controllers(List<String> names, Optional<String> inCharge, Optional<String> own, String answer) {
    private static final Pattern LINE = Pattern.compile("(?m)^Slurmctld\\S* at (\\S+) is (UP|DOWN)$");
    private static final Pattern HOST = Pattern.compile("\\Ahost (.*)\n");

    public static Fact<Controllers> seenFrom(SlurmHost slurm) {
        return new Ping(slurm, false);
    }

    /** Asks the controllers only if this host's munge is out of order. Otherwise the answer {@link #wereNotAsked}. */
    public static Fact<Controllers> seenIfMungeFails(SlurmHost slurm) {
        return new Ping(slurm, true);
    }

    public boolean wereNotAsked() {
        return answer.endsWith("not asked");
    }

    /** A controller behind a floating name has no name of its own, and runs only while it is in charge. */
    public boolean standsBy() {
        return own.isPresent() && inCharge.isPresent() && names.indexOf(inCharge.get()) < names.indexOf(own.get());
    }

    public boolean isBackup() {
        return own.filter(name -> names.indexOf(name) > 0).isPresent();
    }

    static Controllers parse(CommandResult result) {
        List<MatchResult> lines = LINE.matcher(result.stdout()).results().toList();
        List<String> names = lines.stream().map(line -> line.group(1)).toList();
        String host = HOST.matcher(result.stdout())
                .results()
                .findFirst()
                .map(line -> line.group(1))
                .orElse("");
        return new Controllers(
                names,
                lines.stream()
                        .filter(line -> line.group(2).equals("UP"))
                        .map(line -> line.group(1))
                        .findFirst(),
                names.stream()
                        .filter(name -> shortened(name).equals(shortened(host)))
                        .findFirst(),
                result.explanation()
                        .replaceAll("(?m)^(\\*|host ).*$", "")
                        .strip()
                        .replaceAll("\\s*\n\\s*", "; "));
    }

    private static String shortened(String name) {
        return name.replaceFirst("\\..*", "");
    }

    private record Ping(SlurmHost slurm, boolean onlyIfMungeFails) implements Fact<Controllers> {
        /** Each controller whose machine is off takes a {@code MessageTimeout} or two. */
        @Override
        public Command command() {
            return slurm.configured(Command.script(
                            Controllers.class,
                            "ping.sh",
                            slurm.program("scontrol"),
                            Boolean.toString(onlyIfMungeFails)))
                    .within(Duration.ofSeconds(45));
        }

        @Override
        public Controllers parse(CommandResult result) {
            return Controllers.parse(result);
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
